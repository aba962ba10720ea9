"""Text as the domain classifiers see it: sentences of terms, the same however they were typed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from spacy_ro_components.linguistics.letters import modernize, plain, strip_diacritics
from spacy_ro_components.linguistics.prose import tidy

_TERM = re.compile(r"[^\W\d_]{1,40}|\d{1,40}|\.{3}|[^\w\s]")
_LETTER = re.compile(r"[^\W\d_]")
_SIGNS = dict.fromkeys("„”“«»‘’'", '"') | dict.fromkeys("–—―‑•", "-") | {"…": "..."}
_YEAR_DIGITS = 4
_BOUNDARY = re.compile(
    r"""\n\s*
    | (?<=[.!?…])
      (?<!\b[A-Z]\.) (?<!\b[A-Z][a-z]\.) (?<!^\d\.) (?<!^\d\d\.)  # Not I. Pop, Dr. Pop or 1. Item
      ["”»]?\s+ (?=(?:[-–—„"«]\s?)?[A-ZĂÂÎȘȚŞŢ])""",
    re.MULTILINE | re.VERBOSE,
)


def terms(text: str) -> list[str]:
    """Words and punctuation: "— Țara, în 1918…" -> ["tara", ",", "in", "0000", "..."]."""
    found = list(map(_fold, _TERM.findall(plain(text))))
    # An opening dash is layout: laws, novels and chats all have it.
    return found[1:] if found[:1] == ["-"] else found


def has_words(text: str) -> bool:
    return _LETTER.search(text) is not None


def sentence_starts(text: str) -> list[int]:
    """Offsets at which sentences start, by punctuation and line ends alone."""
    prose = tidy(text)
    return [0, *map(prose.source_offset, _starts(prose.text))]


def split_sentences(text: str) -> Iterator[str]:
    """The sentences of the tidied text."""
    text = tidy(text).text
    pieces = (text[start:end] for start, end in pairwise([0, *_starts(text), len(text)]))
    return filter(None, map(str.strip, pieces))


def _starts(text: str) -> Iterator[int]:
    return (found.end() for found in _BOUNDARY.finditer(text) if found.end() < len(text))


@lru_cache(maxsize=1 << 17)
def _fold(term: str) -> str:
    if term.isdigit():
        return "0" * min(len(term), _YEAR_DIGITS)
    return _SIGNS.get(term) or strip_diacritics(modernize(term.lower()))
