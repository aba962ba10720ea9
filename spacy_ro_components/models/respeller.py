"""The model behind `ro_pronouncer`: it picks a word's stressed vowel, then its glides."""

from collections.abc import Sequence

import numpy as np
from spacy.util import registry

from spacy_ro_components.linguistics.pronouncing.respelling import MARKED, Query
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.letter_features import Letters
from spacy_ro_components.models.weights import Weights

_LETTERS_AT_ONCE = 20_000


@registry.architectures("ro.Respeller.v1")
def build_respeller(bits: int, kept: int) -> Architecture:
    """A linear model over 2**`bits` hashed features, of which the `kept` heaviest are stored."""
    return Architecture(
        "spacy_ro_components.models.networks.respeller:RespellerNetwork", bits=bits, kept=kept
    )


class Respeller:
    """`Respeller(weights)([Query("piatră")])` gives `["pĭAtră"]`."""

    def __init__(self, weights: Weights) -> None:
        self._bits = weights.settings["bits"]
        self._table = np.zeros(1 << self._bits, np.int8)
        self._table[np.cumsum(weights.arrays["gaps"], dtype=np.int64)] = weights.arrays["values"]

    def __call__(self, queries: Sequence[Query]) -> list[str]:
        """Respell words that each have a vowel. A query's own stress is kept."""
        respellings: list[str] = []
        start = size = 0
        for end, query in enumerate(queries, start=1):
            size += len(query.spelling)
            if size >= _LETTERS_AT_ONCE or end == len(queries):
                respellings += self._respell(queries[start:end])
                start, size = end, 0
        return respellings

    def _respell(self, queries: Sequence[Query]) -> list[str]:
        letters = Letters(queries)
        scores = self._table[letters.stress_features(self._bits)].sum(axis=1)
        words = letters.word_of[letters.vowels]
        best_last = np.lexsort((scores, words))
        stresses = letters.vowels[best_last[np.cumsum(np.bincount(words)) - 1]]
        for index, query in enumerate(queries):
            if query.stress is not None:
                stresses[index] = letters.starts[index] + 1 + query.stress
        positions, rows = letters.mark_features(stresses, self._bits)

        text = list(letters.codes.tobytes().decode("utf-32-le"))
        for position in stresses.tolist():
            text[position] = text[position].upper()
        for position in positions[self._table[rows].sum(axis=1) > 0].tolist():
            text[position] = MARKED[text[position]]
        return "".join(text).split()
