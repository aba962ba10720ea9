"""Cutting a long text into passages, so that speech starts soon and memory stays flat."""

import re
from collections.abc import Iterator

from spacy_ro_components.linguistics.tokens import split_tokens

_FIRST_LENGTH, _LONGEST_FIRST = 600, 900
_LENGTH = 4000
# From the safest place to cut to the least. A word of six letters is seldom an abbreviation.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"\n\n",
        r"(?:[?!…]|[a-zăâîșțşţ]{6}\.)\s+(?=[A-ZĂÂÎȘȚŞŢ„—])",
        r"[.?!…]\n",
        r"[.?!…]\s",
        r"\n",
        r"[,;:]\s",
        r"\s",
    )
]
_SAFE_CUTS = 2
_CLAUSE_CUTS = _CUTS[4:6]
_FULL_STOP = re.compile(r"\.\s+")
# "2." may open a list's item, and "I." may be an initial.
_LABEL = re.compile(r"(?:^|\n)\s*\d+\Z|\b[A-ZĂÂÎȘȚ]\Z")
_CONTEXT = 40


def passages(text: str) -> Iterator[tuple[int, str]]:
    """Yield each passage with its offset. Together they are the whole text."""
    start = 0
    while start < len(text):
        end = (
            (start == 0 and _first_cut(text))
            or _cut(text, start, _LENGTH, _CUTS)
            or start + _LENGTH
        )
        yield start, text[start:end]
        start = end


def is_full_stop(text: str, dot: int, following: str = "1") -> bool:
    """Whether the dot at this offset is no abbreviation's, if that character comes next.

    Before a digit, every word that may be an abbreviation is taken for one.
    """
    before = text[max(dot - _CONTEXT, 0) : dot]
    tokens, _ = split_tokens(f"{before}. {following}")
    return not tokens[-2].strip(".") and not _LABEL.search(before)


def _first_cut(text: str) -> int | None:
    """The listener waits while the first passage is analysed, so it is a short one."""
    stops = _FULL_STOP.finditer(text, _FIRST_LENGTH // 4, _LONGEST_FIRST)
    return (
        _cut(text, 0, _FIRST_LENGTH, _CUTS[:_SAFE_CUTS])
        or next((stop.end() for stop in stops if is_full_stop(text, stop.start())), None)
        or _cut(text, 0, _LONGEST_FIRST, _CLAUSE_CUTS)
    )


def _cut(text: str, start: int, length: int, patterns: list[re.Pattern[str]]) -> int | None:
    if len(text) - start <= length:
        return len(text)
    for pattern in patterns:
        if found := list(pattern.finditer(text, start + length // 4, start + length)):
            return found[-1].end()
    return None
