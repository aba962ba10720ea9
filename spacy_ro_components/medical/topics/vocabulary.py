"""The terms that a model knows, and a note as a vector of them. It needs only numpy."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_ro_components.medical.text.analysis import Analysis, terms_of
from spacy_ro_components.medical.text.stop_words import LINKS

# Of a term of several words, whose words count too.
PHRASE_WEIGHT = 0.5
# A word is not listed beside a longer term that holds it and has this share of its weight.
_ABSORBING_SHARE = 0.3
# As if each text had this many more words that tell nothing, so that a short one proves less.
_DOUBT = 2
_LEAST_EVIDENCE = 0.6


class Vector(NamedTuple):
    columns: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class Vocabulary:
    keys: list[str]  # What `key_of` makes of the lemmas, in alphabetical order.
    labels: list[str]  # As people write them.
    weights: np.ndarray
    specificity: np.ndarray  # From 0, for a word of everyday language, to 1.
    weighting: str = "tfidf"

    @cached_property
    def columns(self) -> dict[str, int]:
        return {key: column for column, key in enumerate(self.keys)}

    def vector(self, note: Analysis) -> Vector:
        return self.weigh(self.count(note))

    def count(self, note: Analysis) -> Vector:
        counts = Counter(map(self.columns.get, terms_of(note)))
        found = sorted(column for column in counts if column is not None)
        return Vector(np.array(found, np.int32), np.array([counts[at] for at in found], float))

    def weigh(self, counts: Vector) -> Vector:
        """Of length 1 under TF-IDF, or else unchanged."""
        columns, values = counts
        if self.weighting == "tfidf":
            values = (1 + np.log(values)) * self.weights[columns]
            values /= np.linalg.norm(values)
        return Vector(columns, values)

    def discount(self, column: int) -> float:
        return PHRASE_WEIGHT if self.weighting == "tfidf" and " " in self.keys[column] else 1.0

    def relevance(self, note: Analysis) -> float:
        """The share of a text's words that are particular to the notes that were fitted."""
        words = {key for run in note.runs for key in run.keys} - LINKS
        known = [self.columns[word] for word in words if word in self.columns]
        evidence = float(self.specificity[sorted(known)].sum())
        return evidence / (len(words) + _DOUBT) if evidence >= _LEAST_EVIDENCE else 0.0

    def heaviest(self, weights: np.ndarray, count: int) -> list[int]:
        """The columns of a topic's chief terms, with "durere abdominală" for its two words."""
        ranked = np.argsort(-weights, kind="stable")[: 4 * count].tolist()
        padded = {column: f" {self.keys[column]} " for column in ranked if weights[column] > 0}
        return [
            column
            for column, key in padded.items()
            if not any(
                key in longer and weights[other] >= _ABSORBING_SHARE * weights[column]
                for other, longer in padded.items()
                if other != column
            )
        ][:count]
