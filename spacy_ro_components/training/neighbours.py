"""Vectors from the positive mutual information between words and their neighbours."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds


def association(tokens: np.ndarray, contexts: np.ndarray, targets: np.ndarray) -> sparse.csr_array:
    shape = tokens.max() + 1, contexts.max() + 1
    ones = np.ones(len(tokens), dtype=np.float32)
    blocks = []
    for offset, weight in ((1, 1.0), (-1, 1.0), (2, 0.4), (-2, 0.4)):
        pairs = sparse.csr_array((ones, (tokens, np.roll(contexts, offset))), shape)
        pairs = pairs[targets].tocoo()
        smoothed = pairs.sum(axis=0) ** 0.75
        expected = pairs.sum(axis=1)[pairs.row] * smoothed[pairs.col] / smoothed.sum()
        pairs.data = weight * np.maximum(np.log(pairs.data / expected), 0)
        blocks.append(pairs)
    return sparse.hstack(blocks, format="csr")


def factorise(association: sparse.csr_array, width: int) -> np.ndarray:
    association.eliminate_zeros()
    lengths = np.sqrt(association.power(2).sum(axis=1)) + 1e-6
    # Rows of like length, or the few most frequent words would decide the directions.
    scaled = sparse.diags_array(lengths**-0.75) @ association
    rank = min(width, min(scaled.shape) - 1)
    left, values, _ = svds(scaled.astype(np.float32), k=rank, tol=1e-2, random_state=0)
    vectors = left * np.sqrt(values)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
