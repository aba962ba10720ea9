"""How much of each fitted topic a note holds. It needs only numpy."""

from collections.abc import Sequence

import numpy as np

from spacy_ro_components.medical.topics.vocabulary import Vector

_NMF_SWEEPS = 100
_LDA_STEPS = 25


def project(vectors: Sequence[Vector], topics: np.ndarray) -> np.ndarray:
    """Of shape (notes, topics), from topics of shape (topics, terms)."""
    rows = [topics[:, columns] @ values for columns, values in vectors]
    return np.array(rows).reshape(len(vectors), len(topics))


def infer(method: str, vectors: Sequence[Vector], topics: np.ndarray) -> np.ndarray:
    """Of shape (notes, topics). A row sums to 1, or to 0 if the note has no known term."""
    if method == "lda":
        amounts = np.array([_lda(vector, topics) for vector in vectors]).reshape(-1, len(topics))
    elif method == "lsi":
        amounts = np.maximum(project(vectors, topics), 0) ** 2
    else:
        amounts = _least_squares(project(vectors, topics), topics @ topics.T)
    return amounts / np.maximum(amounts.sum(axis=1, keepdims=True), 1e-12)


def as_counts(values: np.ndarray) -> np.ndarray:
    """LDA reads amounts of words, so a TF-IDF vector is scaled up to one for each term."""
    return values * max(1.0, len(values) / max(values.sum(), 1e-12))


def _least_squares(products: np.ndarray, gram: np.ndarray) -> np.ndarray:
    """The amounts, none negative, that best rebuild each note; by coordinate descent."""
    amounts = np.zeros_like(products)
    for _ in range(_NMF_SWEEPS):
        before = amounts.copy()
        for topic, row in enumerate(gram):
            step = (products[:, topic] - amounts @ row) / max(row[topic], 1e-12)
            amounts[:, topic] = np.maximum(amounts[:, topic] + step, 0)
        if np.allclose(amounts, before, rtol=0, atol=1e-12):
            break
    return amounts


def _lda(vector: Vector, topics: np.ndarray) -> np.ndarray:
    """The expected number of words from each topic."""
    likelihoods, counts = topics[:, vector.columns] + 1e-12, as_counts(vector.values)
    amounts = np.ones(len(topics))
    for _ in range(_LDA_STEPS):
        mixture = amounts + 1 / len(topics)
        amounts = mixture * (likelihoods @ (counts / (mixture @ likelihoods)))
    return amounts
