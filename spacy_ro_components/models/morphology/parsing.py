"""The parser at run time: the tagger's states to heads and labels."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.morphology.trees import best_tree
from spacy_ro_components.models.weights import Weights

OUTSIDE = -1
# The first two labels of every parser.
ROOT, UNSPECIFIED = 0, 1

# Every pair of words is scored, so a longer sentence is parsed in pieces.
_LONGEST = 200
_LANE = 100


class TreePredictor:
    def __init__(self, weights: Weights) -> None:
        self.relations: list[str] = list(weights.settings["labels"])
        self.tagger_fingerprint: int = weights.settings["tagger"]
        self._arcs = Graph(weights.graphs["arcs"])
        self._labels = Graph(weights.graphs["labels"])

    def __call__(self, states: np.ndarray, bounds: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """From (words, width) to each word's head and label number. A root is its own head.

        `bounds` has the first word of each sentence, and the number of words.
        """
        heads, labels = np.empty((2, len(states)), dtype=np.int64)
        for cuts in _lanes(bounds):
            lane = slice(cuts[0], cuts[-1])
            found, labels[lane] = self._parse(states[lane], [cut - cuts[0] for cut in cuts])
            heads[lane] = found + cuts[0]
        for start, end in pairwise(bounds):
            if end - start > _LONGEST:
                root, *others = start + np.flatnonzero(labels[start:end] == ROOT)
                heads[others], labels[others] = root, UNSPECIFIED
        return heads, labels

    def _parse(self, states: np.ndarray, cuts: list[int]) -> tuple[np.ndarray, np.ndarray]:
        framed = np.zeros((len(states) + 2, 1, states.shape[1]), dtype=np.float32)
        framed[1:-1, 0] = states
        sentences = np.full((len(framed), 1), OUTSIDE, dtype=np.int64)
        for start, end in pairwise(cuts):
            sentences[start + 1 : end + 1] = start
        scores, roles = self._arcs(states=framed, sentences=sentences)
        scores = scores[0, 1:-1, 1:-1]
        heads = np.concatenate([a + best_tree(scores[a:b, a:b]) for a, b in pairwise(cuts)])
        offsets = heads - np.arange(len(heads))
        (named,) = self._labels(roles=roles[0, 1:-1], offsets=offsets)
        named[:, ROOT] = -np.inf
        return heads, np.where(offsets == 0, ROOT, named.argmax(axis=1))


def _lanes(bounds: Sequence[int]) -> Iterator[list[int]]:
    """Gather short sentences, as training did, and cut long ones. Yield each lane's bounds."""
    lane = [0]
    for start, end in pairwise(bounds):
        pieces = -(-(end - start) // _LONGEST)
        for piece in range(1, pieces + 1):
            cut = start + (end - start) * piece // pieces
            if len(lane) > 1 and cut - lane[0] > _LANE:
                yield lane
                lane = lane[-1:]
            lane.append(cut)
    if len(lane) > 1:
        yield lane
