"""Finding hard-wrapped lines, so that "dl.\\nPop" and "fru-\\nmoasă" are read as on one line."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise

from spacy_ro_components.linguistics.tokens import split_tokens

# A line that stops short of this may have been ended by its writer, not by wrapping.
LONG_LINE = 50
# What `str.splitlines` cuts at.
LINE_END = r"\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]"
ITEM = re.compile(r"(?:[-–*•·▪]|\(?(?:\d{1,3}|[a-z])[.)])\s")

_TURN = re.compile(r"[-–—―]\s*[A-ZĂÂÎȘȚŞŢ]")
_NARROWEST_COLUMN, _WIDEST_COLUMN = 28, 132
# The share of the column that a line and the next word fill, where that word did not fit. A
# capital may instead open the text under a title, so it needs more.
_FULL, _FULL_BEFORE_CAPITAL = 0.7, 0.9
_NEAR_MARGIN, _MOST = 0.85, 0.65
# No title or sentence ends in one of these.
_LEADS_ON = frozenset(
    {"de", "la", "cu", "în", "din", "pe", "și", "sau", "lui", "al", "ale", "pentru", "prin", "că"}
    | {"in", "si", "dl.", "dna.", "dr.", "prof.", "str.", "nr.", "art.", "alin."}
)
_INNER_PUNCTUATION = re.compile(r"[.,;:?!…)”»\"] ")
_SYLLABLE = re.compile(r"[^\Waeiouăâî]+[aeiouăâî]")
# None of these pairs makes a word without its hyphen, as "ca-se" and "de-și" do.
_WITH_PRONOUN = re.compile(r"(?i)(?:nu|să|că|ce|dă|fă|și)-(?:[șțm]i|mă)\b")
_SOFT_HYPHEN = "\u00ad"
_HYPHENS = f"-‐{_SOFT_HYPHEN}"
_LONGEST_WORD = 50


def stands_apart(line: str) -> bool:
    """A list item or a speaker's turn never continues the line above it."""
    return bool(ITEM.match(line) or _TURN.match(line))


def joints(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each wrapped line's end starts and stops, and the " " or "" that it stands for."""
    if len(lines := text.splitlines(keepends=True)) < 2:
        return
    bare = [line.rstrip() for line in lines]
    starts = [0, *accumulate(map(len, lines))]
    for number, is_wrapped in enumerate(_wraps(bare)):
        if is_wrapped:
            following = bare[number + 1].lstrip()
            kept, joint = rejoin(bare[number], following)
            indent = len(bare[number + 1]) - len(following)
            yield starts[number] + len(kept), starts[number + 1] + indent, joint


def rejoin(line: str, following: str) -> tuple[str, str]:
    """The line without a hyphen that only splits a word, and what joins it to the next."""
    if line[-1] not in _HYPHENS or not line[-2:-1].isalnum():
        return line, " "
    head, tail = line[-_LONGEST_WORD:-1].split()[-1], following[:_LONGEST_WORD].split()[0]
    # The "se" of "frumoa-se" only looks like a clitic; the "o" of "într-o" is one.
    has_clitic = bool(_WITH_PRONOUN.match(f"{head}-{tail}")) or (
        not _SYLLABLE.match(tail) and _count_tokens(f"{head}-{tail}") > _count_tokens(head + tail)
    )
    is_one_word = head[-1].islower() and tail[0].islower() and not has_clitic
    return (line[:-1] if is_one_word or line[-1] == _SOFT_HYPHEN else line), ""


def _wraps(lines: list[str]) -> Iterator[bool]:
    """For each line, whether it ends only because the column does."""
    paragraphs = [list(group) for _, group in groupby(lines, key=bool)]
    widths = [max(map(len, paragraph)) for paragraph in paragraphs]
    are_wrapped = list(map(_is_wrapped, paragraphs, widths))
    column = 0
    for paragraph, width, is_wrapped in zip(paragraphs, widths, are_wrapped, strict=True):
        column = width if is_wrapped and width <= _WIDEST_COLUMN else column
        # A paragraph that shows nothing by itself is taken to be set as the last one was.
        fits_column = column and width <= column / _FULL_BEFORE_CAPITAL
        is_list = sum(_is_row(line) or stands_apart(line.lstrip()) for line in paragraph) > 1
        for line, following in pairwise(paragraph):
            if is_wrapped:
                # A lone dash or "300." that did not fit opens no item.
                overflows = not is_list and line[-1].isalnum() and _reach(line, following) > width
                yield (overflows and width <= _WIDEST_COLUMN) or _is_full(line, following, width)
            elif fits_column and line and _reach(line, following) > column:
                yield _is_full(line, following, column)
            else:
                yield line.endswith(_SOFT_HYPHEN)
        yield False


def _is_wrapped(lines: list[str], width: int) -> bool:
    # Short lines in small letters may as well be a list, which has no final punctuation.
    if width < LONG_LINE and (width < _NARROWEST_COLUMN or lines[-1][-1].isalnum()):
        return False
    cuts = [pair for pair in pairwise(lines) if _is_mid_sentence(*pair, width)]
    if not any(_is_full(*pair, width) for pair in cuts):
        return False
    # Verses, or sentences on a line each, may happen to be about as long. Unless punctuation
    # inside a line shows running prose, no line may have had room for another word.
    if not any(_INNER_PUNCTUATION.search(line) for line in lines):
        return all(_reach(*pair) > width for pair in cuts)
    # A transcript with a sentence to a line stops in mid-sentence too, but its margin is ragged.
    margin = sorted(len(line) for line, _ in cuts)[len(cuts) * 3 // 4]
    return sum(_reach(*pair) > _NEAR_MARGIN * margin for pair in cuts) >= _MOST * len(cuts)


def _is_mid_sentence(line: str, following: str, width: int) -> bool:
    if stands_apart(following.lstrip()) or _is_row(line) or " " not in line.lstrip():
        return False
    if line[-1] not in ".?!…:;" and following.lstrip()[0].islower():
        return True
    return width <= _WIDEST_COLUMN and line.rsplit(maxsplit=1)[-1] in _LEADS_ON


def _is_full(line: str, following: str, width: int) -> bool:
    opening = following.lstrip()
    if _is_row(line) or _is_row(following) or following[0] == "\t" or stands_apart(opening):
        return False
    if opening[0].isupper():
        return _reach(line, following) > _FULL_BEFORE_CAPITAL * width
    return len(line) >= LONG_LINE or _reach(line, following) > _FULL * width


def _is_row(line: str) -> bool:
    """Of a table. Justified prose has narrower gaps."""
    line = line.lstrip()
    return "\t" in line or "     " in line or " | " in line


def _reach(line: str, following: str) -> int:
    """How long the line would be with one more word."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _count_tokens(text: str) -> int:
    return len(split_tokens(text)[0])
