"""Logistic regression on hashed words, word pairs, stems and endings."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from zlib import crc32

import numpy as np

from spacy_ro_components.linguistics.terms import terms
from spacy_ro_components.models.weights import Weights

METHOD = "linear"
_EDGE = " "  # Stands between sentences, so that first and last terms make pairs too.
_PARTS = slice(None), slice(4), slice(6), slice(-3, None), slice(-5, None)
_PAIR_MULTIPLIER = np.uint32(0x9E3779B1)
# Adagrad's starting sum: it keeps a feature that was seen once from taking a full step.
_DAMPING = 0.02


class LinearClassifier:
    def __init__(self, weights: Weights) -> None:
        self._table, self._scale = weights.arrays["table"], weights.settings["scale"]

    def __call__(self, sentences: Sequence[str]) -> np.ndarray:
        """Logits, of shape (sentences, domains)."""
        rows, lengths = _features(sentences, len(self._table))
        return _pool(self._table.take(rows, axis=0), lengths) * self._scale


class LinearLearner:
    """Adagrad, which touches only the rows that a batch uses."""

    def __init__(self, domains: Sequence[str], *, bits: int = 17, rate: float = 0.3) -> None:
        self.domains = list(domains)
        self._rate = rate
        self._table = np.zeros((1 << bits, len(domains)), dtype=np.float32)
        self._squares = np.full(1 << bits, _DAMPING, dtype=np.float32)
        self._chance = np.random.default_rng(0)

    def learn(self, sentences: Sequence[str], labels: Sequence[int], *, drop: float = 0.0) -> float:
        """Take one step, with a share `drop` of the terms hidden. Return the summed loss."""
        rows, lengths = _features(sentences, len(self._table))
        kept = (self._chance.random((rows.shape[1], 1)) >= drop) / np.float32(1 - drop)
        logits = _pool(self._table.take(rows, axis=0) * kept, lengths)
        log_odds = log_softmax(logits)
        right = np.arange(len(labels)), labels
        error = np.exp(log_odds)
        error[right] -= 1
        by_term = np.repeat(error / np.sqrt(lengths)[:, None], lengths, axis=0) * kept
        used, place = np.unique(rows.ravel(), return_inverse=True)
        gradient = np.stack([np.bincount(place, np.tile(c, len(rows))) for c in by_term.T], axis=1)
        self._squares[used] += np.square(gradient).sum(axis=1)
        self._table[used] -= self._rate * gradient / np.sqrt(self._squares[used, None])
        return float(-log_odds[right].sum())

    def export(self) -> Weights:
        scale = float(np.abs(self._table).max()) / 127 or 1.0
        return Weights(
            {"method": METHOD, "domains": self.domains, "scale": scale},
            arrays={"table": np.rint(self._table / scale).astype(np.int8)},
        )


def log_softmax(logits: np.ndarray) -> np.ndarray:
    return logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)


def _features(sentences: Sequence[str], table_size: int) -> tuple[np.ndarray, np.ndarray]:
    """Table rows, of shape (features, terms), and the number of terms in each sentence."""
    split = [[*terms(sentence), _EDGE] for sentence in sentences]
    packed = b"".join(map(_hashes, chain.from_iterable(split)))
    hashes = np.frombuffer(packed, dtype="<u4").reshape(-1, len(_PARTS)).T
    pairs = np.roll(hashes[0], 1) * _PAIR_MULTIPLIER + hashes[0]
    return np.vstack([hashes, pairs]) % table_size, np.array([len(each) for each in split])


@lru_cache(maxsize=1 << 17)
def _hashes(term: str) -> bytes:
    return b"".join(
        crc32(term[part].encode(errors="replace"), seed).to_bytes(4, "little")
        for seed, part in enumerate(_PARTS)
    )


def _pool(values: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """(features, terms, domains) -> (sentences, domains). Certainty grows as the root of length."""
    sums = np.add.reduceat(values.sum(axis=0, dtype=np.float32), lengths.cumsum() - lengths)
    return sums / np.sqrt(lengths)[:, None]
