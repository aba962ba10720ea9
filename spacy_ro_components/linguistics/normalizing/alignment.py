"""Share the readings of a text out among its tokens, however it was split."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

from spacy_ro_components.linguistics.normalizing.characters import is_reading
from spacy_ro_components.linguistics.normalizing.clean_text import CleanText
from spacy_ro_components.linguistics.normalizing.scanner import scan
from spacy_ro_components.linguistics.normalizing.text import (
    STRESS_MARK,
    Analysis,
    Found,
    Text,
    pattern,
)

# Between two numbers, a tab parts columns and not thousands.
_TAB_AS_SPACE = pattern(r"\t(?:(?<!\d\t)|(?!\d))")


def read_tokens(
    words: Sequence[str],
    spaces: Sequence[bool],
    analyze: Callable[[int], Analysis] = lambda index: Analysis(),
) -> list[str]:
    """Return each token as it is read: ["2", "km", "."] -> ["doi", "kilometri", "."].

    `spaces` tells which tokens a space follows. `analyze` is asked about few of the tokens.
    """
    spaced = [word + " " if space else word for word, space in zip(words, spaces, strict=True)]
    given, starts = "".join(spaced), [0, *accumulate(map(len, spaced))]
    clean = CleanText(given)
    forms = words
    if clean.text != given:
        starts = _clean_starts(words, starts, clean)
        forms = [clean.text[start:end].rstrip() for start, end in pairwise(starts)]
    text = Text(
        _TAB_AS_SPACE.sub(" ", clean.text),
        lambda at: analyze(bisect_right(starts, at, hi=len(words)) - 1),
    )

    spoken = list(forms)
    for index, edits in _edits_by_token(scan(text), forms, starts).items():
        form, parts, done = forms[index], [], 0
        for start, end, reading in edits:
            parts += [(form[done:start], False), (reading, True)]
            done = end
        spoken[index] = _join([*parts, (form[done:], False)])
    if forms is words:
        return spoken
    # Whitespace stays as it is, unless it lay inside a word.
    return [
        word if word.isspace() and (start < end or text.before(start, 1) in " \n") else said
        for word, said, (start, end) in zip(words, spoken, pairwise(starts), strict=True)
    ]


def join_spoken(words: Sequence[str], spaces: Sequence[bool], spoken: Sequence[str]) -> str:
    """Return the tokens' readings as one line, without the stress marks that they added."""
    parts: list[tuple[str, bool]] = []
    for word, space, reading in zip(words, spaces, spoken, strict=True):
        if word.isspace():
            parts += [(" ", False)] * (bool(reading) and parts[-1:] != [(" ", False)])
        elif not is_reading(word, reading):
            parts.append((reading, False))
        else:
            if not reading and parts and parts[-1][0] == " " and parts[-2:][0][1]:
                parts.pop()
            parts.append((reading.replace(STRESS_MARK, ""), True))
        if space:
            parts.append((" ", False))
    return " ".join(_join(parts).split())


def _clean_starts(words: Sequence[str], starts: Sequence[int], clean: CleanText) -> list[int]:
    """Where each token starts. The first half of a word split between lines takes in the rest."""
    places = list(map(clean.place, starts))
    for index, word in enumerate(words[1:-1], start=1):
        is_inside_word = word.isspace() and places[index] == places[index + 1] > 0
        if is_inside_word and clean.text[places[index] - 1 : places[index] + 1].isalpha():
            first = index - (places[index - 1] == places[index])  # The hyphen.
            places[first : index + 2] = [places[index + 2]] * (index + 2 - first)
    return places


def _edits_by_token(
    findings: Iterable[Found], forms: Sequence[str], starts: Sequence[int]
) -> dict[int, list[tuple[int, int, str]]]:
    """Give each reading to the first of its tokens with a letter or digit, and "" to the rest."""
    edits = defaultdict(list)
    for start, end, item in findings:
        covered = range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
        bearer = next((i for i in covered if any(map(str.isalnum, forms[i][:9]))), covered[0])
        for index in covered:
            reading = item.say() if index == bearer else ""
            edits[index].append((max(0, start - starts[index]), end - starts[index], reading))
    return edits


def _join(parts: Iterable[tuple[str, bool]]) -> str:
    """Join pieces of text, each marked as a reading or not, so that no reading touches a word."""
    joined: list[str] = []
    at_reading = False
    for part, is_new in parts:
        at_reading |= is_new
        if part:
            if at_reading and joined and _needs_space(joined[-1][-1], part[0]):
                joined.append(" ")
            joined.append(part)
            at_reading = is_new
    return "".join(joined)


def _needs_space(left: str, right: str) -> bool:
    return right.isalnum() and (left.isalnum() or left in f",.;:){STRESS_MARK}")
