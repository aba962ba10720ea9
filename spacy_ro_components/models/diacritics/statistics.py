"""What was counted in the training text, by hash. It holds no word that could be read back."""

import io
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

MAX_SPELLINGS = 4
LEFT, RIGHT = 1, 2

# A count is stored in one byte: exactly when small, and to within 3% above that.
_COUNTS = np.concatenate([np.arange(20), 20 * 1.06 ** np.arange(236)]).astype(np.float32)
_COUNTED = ("counts", "lemma_counts", "pair_counts")
_SORTED_KEYS = ("keys", "pair_keys", "foreign_keys")


def mix(*parts: np.ndarray | int) -> np.ndarray:
    """Hash integer arrays together, element by element, to 32 bits."""
    state = np.zeros(1, np.uint64)
    for part in parts:
        state = (state ^ np.asarray(part).astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        state ^= state >> np.uint64(32)
    return state.astype(np.uint32)


def find(table: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each key's first row in a sorted table, and whether it is there at all."""
    rows = np.minimum(table.searchsorted(keys.astype(table.dtype)), len(table) - 1)
    return rows, table[rows] == keys


@dataclass(frozen=True)
class Statistics:
    """Sorted hash tables, none of them empty. A frequency is 10 log10(uses in 10⁹ words)."""

    # One row for each spelling; those of one bare word are neighbours.
    keys: np.ndarray
    patterns: np.ndarray  # Rows of `pattern_marks`.
    classes: np.ndarray  # Its set of parts of speech; 0 if the lexicon lacks it.
    counts: np.ndarray  # [spellings, 2]: in lower case or opening a sentence; capitalised.
    lemma_counts: np.ndarray
    frequencies: np.ndarray  # In wordfreq's general Romanian.
    pattern_marks: np.ndarray
    # One row for each spelling of an ambiguous word beside a left or right neighbour.
    pair_keys: np.ndarray
    pair_counts: np.ndarray
    # One row for each common word of each other language.
    foreign_keys: np.ndarray
    foreign_languages: np.ndarray
    foreign_frequencies: np.ndarray
    # The keys of the words that have an embedding of their own.
    vocabulary: np.ndarray

    def pack(self) -> np.ndarray:
        """Return the bytes of a compressed archive."""
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in _COUNTED:
            halfway = (_COUNTS[1:] + _COUNTS[:-1]) / 2
            arrays[name] = halfway.searchsorted(arrays[name]).astype(np.uint8)
        for name in _SORTED_KEYS:
            # Sorted keys share their high halves, so the length of each run is enough.
            runs = np.bincount(arrays[name] >> 16)
            arrays[f"{name}_runs"] = runs.astype(np.min_scalar_type(runs.max()))
            arrays[name] = arrays[name].astype(np.uint16)
        np.savez_compressed(buffer := io.BytesIO(), **arrays)
        return np.frombuffer(buffer.getvalue(), np.uint8)

    @classmethod
    def unpack(cls, packed: np.ndarray) -> Self:
        stored = np.load(io.BytesIO(packed.tobytes()), allow_pickle=False)
        arrays = {field.name: stored[field.name] for field in fields(cls)}
        for name in _COUNTED:
            arrays[name] = _COUNTS[arrays[name]]
        for name in _SORTED_KEYS:
            runs = stored[f"{name}_runs"]
            arrays[name] = (
                np.repeat(np.arange(len(runs), dtype=np.uint32) << 16, runs) | arrays[name]
            )
        return cls(**arrays)

    def spellings(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return rows [words, MAX_SPELLINGS], and which of them belong to each word."""
        return _runs(self.keys, keys, MAX_SPELLINGS)

    def count_pairs(self, pair_keys: np.ndarray) -> np.ndarray:
        rows, found = find(self.pair_keys, pair_keys)
        return self.pair_counts[rows] * found

    def frequencies_abroad(self, keys: np.ndarray) -> np.ndarray:
        """Return [words, languages], with 0 where a word is not common in a language."""
        languages = int(self.foreign_languages.max()) + 1
        table = np.zeros((len(keys), languages), np.float32)
        listed = np.flatnonzero(find(self.foreign_keys, keys)[1])
        rows, found = _runs(self.foreign_keys, keys[listed], languages)
        rows = rows[found]
        words = listed[np.nonzero(found)[0]]
        table[words, self.foreign_languages[rows]] = self.foreign_frequencies[rows]
        return table


def _runs(table: np.ndarray, keys: np.ndarray, longest: int) -> tuple[np.ndarray, np.ndarray]:
    rows = table.searchsorted(keys.astype(table.dtype))[:, None] + np.arange(longest)
    inside = rows < len(table)
    rows *= inside
    return rows, inside & (table[rows] == keys[:, None])
