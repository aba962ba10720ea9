"""Hashed features of the letters around each vowel, computed for many words at once."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from spacy_ro_components.linguistics.pronouncing.respelling import MARKED, VOWELS, Query
from spacy_ro_components.linguistics.pronouncing.word_classes import broad_class

_EDGE = 40  # As far as a window reaches: the edge of any real word.
_BASE = 0x9E3779B97F4A7C15
_MIXER = np.uint64(0xD6E8FEB86659FD93)

# A template is a window, in letters to the left and right, and a fact joined to it.
_Templates = list[tuple[int, int, str]]
_STRESS_TEMPLATES: _Templates = [
    *((left, right, "nothing") for left in range(4) for right in range(1, 5)),
    *((left, right, "groups_after") for left, right in [(0, 0), (0, 1), (0, 2), (1, 1), (2, 2)]),
    *((left, _EDGE, fact) for left in range(5) for fact in ("nothing", "broad_class")),
    *((_EDGE, right, fact) for right in range(1, 4) for fact in ("nothing", "broad_class")),
    *((left, right, "broad_class") for left, right in [(0, 2), (0, 3), (1, 2), (2, 2), (3, 2)]),
    *((left, 1, "nothing") for left in (4, 5, 6)),
    *((left, right, "nothing") for left, right in [(0, 5), (1, 5), (4, 2)]),
    *((left, _EDGE, "word_class") for left in (0, 1, _EDGE)),
    *((0, 0, fact) for fact in ("class_and_ending", "ending", "groups_before")),
    (_EDGE, _EDGE, "nothing"),
    (_EDGE, _EDGE, "broad_class"),
    (_EDGE, _EDGE, "lemma"),
]
_MARK_TEMPLATES: _Templates = [
    *((left, right, "nothing") for left in range(4) for right in range(4)),
    *((left, right, "to_stress") for left in range(3) for right in range(3)),
    *((_EDGE, right, "nothing") for right in (1, 2, 3, _EDGE)),
    *((left, _EDGE, "to_stress") for left in (1, 2, 3, _EDGE)),
    (1, 2, "broad_class"),
]


class Letters:
    """The words of a batch laid end to end, each between two spaces."""

    def __init__(self, queries: Sequence[Query]) -> None:
        text = "".join(f" {query.spelling} " for query in queries)
        self.codes = code_points(text)
        lengths = np.array([len(query.spelling) + 2 for query in queries])
        self.ends = np.cumsum(lengths)
        self.starts = self.ends - lengths
        self.word_of = np.repeat(np.arange(len(queries)), lengths)

        is_vowel = np.isin(self.codes, code_points(VOWELS))
        self.vowels = np.flatnonzero(is_vowel)
        self._groups_so_far = np.cumsum(is_vowel & ~np.roll(is_vowel, 1))
        beside_vowel = np.roll(is_vowel, 1) | np.roll(is_vowel, -1)
        self._may_be_marked = np.isin(self.codes, code_points("".join(MARKED))) & (
            beside_vowel | (self.codes == ord("i"))
        )

        # With these, the hash of any window is one subtraction and one product.
        self._sums = np.zeros(len(text) + 1, np.uint64)
        np.cumsum(self.codes * _powers(_BASE, len(text)), out=self._sums[1:])
        self._inverse_powers = _powers(pow(_BASE, -1, 2**64), len(text))

        self._facts = {
            "nothing": np.zeros(len(queries), np.uint64),
            "broad_class": _hashes([broad_class(query.word_class) for query in queries]),
            "word_class": _hashes([query.word_class for query in queries]),
            "lemma": _hashes([query.lemma for query in queries]),
        }

    def stress_features(self, bits: int) -> np.ndarray:
        """Return table rows, of shape (vowels, templates)."""
        words = self.word_of[self.vowels]
        ends, so_far = self.ends[words], self._groups_so_far[self.vowels]
        after = (self._groups_so_far[ends - 1] - so_far).astype(np.uint64)
        before = (so_far - self._groups_so_far[self.starts[words]]).astype(np.uint64)
        facts = {name: values[words] for name, values in self._facts.items()}
        facts |= {
            "groups_after": after,
            "groups_before": before * _MIXER + after,
            "ending": self._window(np.maximum(ends - 4, self.starts[words]), ends) + after,
            "class_and_ending": (self._window(ends - 3, ends) + facts["word_class"]) * _MIXER
            + after,
        }
        return self._rows(self.vowels, _STRESS_TEMPLATES, facts, bits, salt=1)

    def mark_features(self, stresses: np.ndarray, bits: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the letters that may have a second reading, and their table rows.

        `stresses` holds the position of each word's stressed letter.
        """
        positions = np.flatnonzero(self._may_be_marked)
        positions = positions[positions != stresses[self.word_of[positions]]]
        words = self.word_of[positions]
        facts = {name: values[words] for name, values in self._facts.items()}
        facts["to_stress"] = (np.clip(stresses[words] - positions, -2, 2) + 2).astype(np.uint64)
        return positions, self._rows(positions, _MARK_TEMPLATES, facts, bits, salt=1000)

    def _window(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return (self._sums[ends] - self._sums[starts]) * self._inverse_powers[starts]

    def _rows(
        self,
        positions: np.ndarray,
        templates: _Templates,
        facts: dict[str, np.ndarray],
        bits: int,
        *,
        salt: int,
    ) -> np.ndarray:
        lefts, rights, names = zip(*templates, strict=True)
        centres, words = positions[:, None], self.word_of[positions, None]
        starts = np.maximum(centres - np.array(lefts), self.starts[words])
        ends = np.minimum(centres + np.array(rights) + 1, self.ends[words])
        # The window alone does not say which of its letters is meant.
        hashes = self._window(starts, ends) + (centres - starts).astype(np.uint64)
        hashes *= _MIXER
        hashes += np.stack([facts[name] for name in names], axis=1)
        hashes *= _MIXER
        hashes += np.arange(salt, salt + len(templates), dtype=np.uint64)
        hashes ^= hashes >> np.uint64(32)
        hashes *= _MIXER
        return (hashes >> np.uint64(64 - bits)).astype(np.int64)


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _powers(base: int, count: int) -> np.ndarray:
    return np.cumprod(np.full(count, base, np.uint64))


def _hashes(strings: list[str]) -> np.ndarray:
    return np.array([crc32(string.encode()) for string in strings], np.uint64)
