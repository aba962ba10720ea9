"""The tagger at run time: words to rows of features, and those to tags and sentence starts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from struct import Struct
from typing import Any, Self
from zlib import crc32

import numpy as np

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.morphology.guesser import Guesser
from spacy_ro_components.models.morphology.resources import Lexicon, WordVectors
from spacy_ro_components.models.morphology.spelling import (
    FeatureRows,
    clean,
    hashes,
    shape,
    suffixes,
    unbound,
)
from spacy_ro_components.models.weights import Weights

KIND, FORMAT_VERSION = "ro_tagger", 2

# The columns of a word's row.
FORMS, AFFIXES, AMBIGUITY, VECTOR, GAPS = slice(0, 2), slice(2, 10), 10, 11, 12
COLUMNS = 13

_WINDOW, _MARGIN = 400, 30
_CACHED_WORDS = 1 << 16
_ROW = Struct(f"{GAPS}i")


class Gap(IntEnum):
    """What stands between a word and the one before it."""

    NONE = 0
    SPACE = 1
    LINE_BREAK = 2


# The last column holds the gaps on both sides, or this for the rows that frame a passage.
EDGE = len(Gap) ** 2


def _spelling(word: str) -> list[str]:
    lower = word.lower()
    return [
        f"={lower}",
        f"~{strip_diacritics(lower)}",
        *suffixes(lower)[:5],
        f"<{lower[:2]}",
        f"[{lower[:4]}",
        f"#{shape(word)}",
    ]


class WordReader:
    """Turns words into rows of table indices, working out each distinct word once."""

    def __init__(self, spelling: FeatureRows, vectors: FeatureRows, guesser: Guesser) -> None:
        self._spelling = spelling
        self._vectors = vectors
        self._guesser = guesser
        self._cached_row = lru_cache(_CACHED_WORDS)(self._row)

    @classmethod
    def learn(
        cls, words: Mapping[str, float], lexicon: Lexicon | None, vectors: WordVectors | None
    ) -> tuple[Self, dict[str, Any]]:
        """Return a reader, and what a network must know of the tables that it indexes."""
        features: defaultdict[str, float] = defaultdict(float)
        for word, count in words.items():
            for feature in _spelling(clean(word)):
                features[feature] += count
        spelling, counts = FeatureRows.learn(
            Counter({feature: round(count) for feature, count in features.items()}), min_count=3
        )
        tags_of = defaultdict(set)
        for form, _, tag in lexicon() if lexicon else ():
            tags_of[form.lower()].add(tag)
        classes: dict[frozenset[str], int] = {frozenset(): 0}
        guesser = Guesser.learn(
            {
                form: classes.setdefault(frozenset(tags), len(classes))
                for form, tags in tags_of.items()
            }
        )
        known, table = vectors() if vectors else ([], np.zeros((0, 1), dtype=np.float32))
        tables = {"feature_counts": counts, "ambiguity_classes": list(classes), "vectors": table}
        return cls(spelling, FeatureRows(hashes(known)), guesser), tables

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        guesser = Guesser(arrays["endings"], arrays["classes"])
        return cls(FeatureRows(arrays["spelling"]), FeatureRows(arrays["vectors"]), guesser)

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {
            "spelling": self._spelling.keys,
            "vectors": self._vectors.keys,
            "endings": self._guesser.endings,
            "classes": self._guesser.classes,
        }

    def __call__(self, words: Sequence[str], gaps: Sequence[int]) -> np.ndarray:
        """Return (words + 2, COLUMNS): the passage between two edge rows."""
        rows = np.zeros((len(words) + 2, COLUMNS), dtype=np.int32)
        packed = b"".join(map(self._cached_row, words))
        rows[1:-1, :GAPS] = np.frombuffer(packed, dtype=np.int32).reshape(-1, GAPS)
        around = np.frombuffer(bytes([Gap.SPACE, *gaps[1:], Gap.SPACE]), dtype=np.uint8)
        rows[:, GAPS] = EDGE
        rows[1:-1, GAPS] = around[:-1] * len(Gap) + around[1:]
        return rows

    def _row(self, word: str) -> bytes:
        word = clean(word)
        alone = unbound(word).lower()
        row = [*self._spelling(_spelling(word)), self._guesser(alone), *self._vectors([alone])]
        return _ROW.pack(*row)


class TagPredictor:
    def __init__(self, weights: Weights) -> None:
        self.analyses = [(tag, pos, morph) for tag, pos, morph in weights.settings["analyses"]]
        self._read = WordReader.from_arrays(weights.arrays)
        self._serialized = weights.graphs["tagger"]
        self._graph = Graph(self._serialized)

    @classmethod
    def load(cls) -> Self:
        """Read the shipped weights, without importing spaCy."""
        return cls(Weights.from_pipeline(None, kind=KIND, version=FORMAT_VERSION))

    @cached_property
    def fingerprint(self) -> int:
        """Tells a parser whether these are the states that it was trained on."""
        return crc32(self._serialized)

    def __call__(
        self, words: Sequence[str], gaps: Sequence[int]
    ) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield, a window at a time: tag scores, whether words start sentences, and states.

        A passage is run alone, so the result does not depend on what it is batched with.
        """
        rows = self._read(words, gaps)
        for first in range(1, len(rows) - 1, _WINDOW):
            left, last = max(first - _MARGIN, 0), min(first + _WINDOW, len(rows) - 1)
            outputs = self._graph(rows=rows[left : last + _MARGIN, None])
            tags, starts, states = (output[first - left : last - left, 0] for output in outputs)
            yield tags, starts > 0, states
