"""The parser at run time: the tagger's states for a sentence to its heads and labels."""

import numpy as np

from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.morphology.trees import best_tree
from spacy_ro_components.models.weights import Weights

OUTSIDE = -1
# The first two labels of every parser.
ROOT, UNSPECIFIED = 0, 1

# Every pair of words is scored, so a longer sentence is parsed in pieces.
_LONGEST = 200


class TreePredictor:
    def __init__(self, weights: Weights) -> None:
        self._arcs = Graph(weights.graphs["arcs"])
        self._labels = Graph(weights.graphs["labels"])

    def __call__(self, states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From (words, width) to each word's head and label number. The root is its own head."""
        if len(states) <= _LONGEST:
            return self._parse(states)
        heads, labels = np.empty((2, len(states)), dtype=np.int64)
        for piece in np.array_split(np.arange(len(states)), -(-len(states) // _LONGEST)):
            found, labels[piece] = self._parse(states[piece])
            heads[piece] = piece[found]
        roots = np.flatnonzero(labels == ROOT)
        heads[roots[1:]], labels[roots[1:]] = roots[0], UNSPECIFIED
        return heads, labels

    def _parse(self, states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        framed = np.zeros((len(states) + 2, 1, states.shape[1]), dtype=np.float32)
        framed[1:-1, 0] = states
        sentences = np.full((len(framed), 1), OUTSIDE, dtype=np.int64)
        sentences[1:-1] = 0
        scores, roles = self._arcs(states=framed, sentences=sentences)
        heads = best_tree(scores[0, 1:-1, 1:-1])
        offsets = heads - np.arange(len(heads))
        (named,) = self._labels(roles=roles[0, 1:-1], offsets=offsets)
        named[:, ROOT] = -np.inf
        return heads, np.where(offsets == 0, ROOT, named.argmax(axis=1))
