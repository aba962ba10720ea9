"""What a model can read off one word, and the rows that those features have in its tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import repeat
from typing import Self
from zlib import crc32

import numpy as np

from spacy_ro_components.linguistics.letters import UNSEEN, modernize, plain
from spacy_ro_components.linguistics.wrapping import rejoin

UNKNOWN = 0

_BLANK = re.compile(rf"(?:\s|{UNSEEN.pattern})*+")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"}  # Text copied from a PDF has them.
_PLAIN = str.maketrans({"’": "'", "‐": "-", "‑": "-"} | _LIGATURES)
_ELIDED_IN = re.compile(r"-(?=n[^\W\d_]{3}|m[pb])", re.IGNORECASE)
_LONG_RUN = re.compile(r"(.)\1\1+")


def clean(word: str) -> str:
    """Standard letters in today's spelling, and no invisible characters or line ends."""
    if not word.isalpha() and len(lines := word.splitlines()) > 1 and all(map(str.strip, lines)):
        word = reduce(_rejoined, map(str.strip, lines))
    return (
        word if word.isascii() and word.isprintable() else modernize(plain(word)).translate(_PLAIN)
    )


def _rejoined(head: str, tail: str) -> str:
    return rejoin(head, tail)[0] + tail


def is_blank(word: str) -> bool:
    return _BLANK.fullmatch(word) is not None


def unbound(word: str) -> str:
    """The word as it is written apart from its neighbour: "-ntoarce" -> "întoarce"."""
    if "-" not in word or not word.strip("-")[:1].isalpha():
        return word
    return "î" + word[1:] if _ELIDED_IN.match(word) else word.strip("-")


def shape(word: str) -> str:
    """Kinds of character, with runs cut short: "Ana-2020" -> "Xxx-dd"."""
    if word.isalpha() and (word.islower() or word.istitle()):
        return "xx"[: len(word)] if word.islower() else "Xx"[: len(word)]
    return _LONG_RUN.sub(r"\1\1", "".join(map(_kind, word[:24])))


def _kind(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    if character.isdigit():
        return "d"
    return character if character in ".,-/%" else unicodedata.category(character)


def suffixes(word: str) -> list[str]:
    """Endings of one to six letters. The space tells a short word from the end of a longer one."""
    w = " " + word
    return ["1" + w[-1:], "2" + w[-2:], "3" + w[-3:], "4" + w[-4:], "5" + w[-5:], "6" + w[-6:]]


def hashes(features: Iterable[str]) -> np.ndarray:
    return np.array([crc32(feature.encode()) for feature in features], dtype=np.uint32)


class FeatureRows:
    """Numbers features from 1 by their hashes; any other feature is UNKNOWN."""

    def __init__(self, keys: np.ndarray) -> None:
        self.keys = keys
        self._rows = dict(zip(keys.tolist(), range(1, len(keys) + 1), strict=True))

    @classmethod
    def learn(cls, counts: Counter[str], *, min_count: int) -> tuple[Self, list[int]]:
        """Return rows for the features seen often enough, and the count for every row."""
        kept = sorted(feature for feature, count in counts.items() if count >= min_count)
        return cls(hashes(kept)), [0, *(counts[feature] for feature in kept)]

    def __call__(self, features: Sequence[str]) -> list[int]:
        return [*map(self._rows.get, map(crc32, map(str.encode, features)), repeat(UNKNOWN))]
