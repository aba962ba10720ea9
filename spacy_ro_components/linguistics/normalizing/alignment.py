"""Share the readings of a text out among its tokens, however it was split."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from spacy_ro_components.linguistics.letters import standardize
from spacy_ro_components.linguistics.normalizing.scanner import scan
from spacy_ro_components.linguistics.normalizing.text import (
    STRESS_MARK,
    Analysis,
    Found,
    Text,
    pattern,
)

_NONSTANDARD = pattern(
    r"[şţŞŢ\u0300-\u036f\t\xa0\u2000-\u200b\u202f\u2010\u2011\ufb00-\ufb06\ufeff]|[^\D0-9]"
    r"|[\U0001d400-\U0001d7cb]"  # Letters from an equation editor.
)
# Composing takes time in the square of the marks on one letter.
_PILED_MARKS = pattern(r"([\u0300-\u036f]{8})[\u0300-\u036f]+")


def read_tokens(
    words: Sequence[str],
    spaces: Sequence[bool],
    analyze: Callable[[int], Analysis] = lambda index: Analysis(),
) -> list[str]:
    """Return each token as it is read: ["2", "km", "."] -> ["doi", "kilometri", "."].

    `spaces` tells which tokens a space follows. `analyze` is asked about few of the tokens.
    """
    forms = [_standard(word) for word in words] if _NONSTANDARD.search("".join(words)) else words
    spaced = [form + " " if space else form for form, space in zip(forms, spaces, strict=True)]
    starts = [0, *accumulate(map(len, spaced))]
    text = Text("".join(spaced), lambda at: analyze(bisect_right(starts, at, hi=len(words)) - 1))

    spoken = list(words)
    for index, edits in _edits_by_token(scan(text), forms, starts).items():
        form, parts, done = forms[index], [], 0
        for start, end, reading in edits:
            parts += [(form[done:start], False), (reading, True)]
            done = end
        spoken[index] = _join([*parts, (form[done:], False)])
    return spoken


def join_spoken(words: Sequence[str], spaces: Sequence[bool], spoken: Sequence[str]) -> str:
    """Return the tokens' readings as one line, without the stress marks that they added."""
    parts: list[tuple[str, bool]] = []
    for word, space, reading in zip(words, spaces, spoken, strict=True):
        if reading == word:
            parts.append((word, False))
        else:
            if not reading and parts and parts[-1][0] == " " and parts[-2][1]:
                parts.pop()
            parts.append((reading.replace(STRESS_MARK, ""), True))
        if space:
            parts.append((" ", False))
    return " ".join(_join(parts).split())


def _standard(word: str) -> str:
    return _NONSTANDARD.sub(_plain_character, standardize(_PILED_MARKS.sub(r"\1", word)))


def _plain_character(match: re.Match[str]) -> str:
    character = match[0]
    if character.isdecimal():
        return str(int(character))
    if character.isspace() or character in "\ufeff\u200b":
        return " "
    return "-" if character in "\u2010\u2011" else unicodedata.normalize("NFKC", character)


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
    for part, is_reading in parts:
        at_reading |= is_reading
        if part:
            if at_reading and joined and _needs_space(joined[-1][-1], part[0]):
                joined.append(" ")
            joined.append(part)
            at_reading = is_reading
    return "".join(joined)


def _needs_space(left: str, right: str) -> bool:
    return right.isalnum() and (left.isalnum() or left in f",.;:){STRESS_MARK}")
