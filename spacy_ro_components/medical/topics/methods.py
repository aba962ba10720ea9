"""NMF, LDA and LSI: from notes by terms to topics by terms."""

import warnings

import numpy as np

from spacy_ro_components.cores import USEFUL_THREADS, map_ahead, usable_cores
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.topics.inference import as_counts
from spacy_ro_components.medical.topics.model import unit_rows

with needs_extra("medical"):
    from scipy.sparse import csr_matrix
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

_LDA_PASSES = 3
_VARIMAX_STEPS = 50


def factorize(method: str, notes: csr_matrix, counts: list[int], seed: int) -> list[np.ndarray]:
    """The topics for each of these numbers of them."""
    fit = {"nmf": nmf, "lda": lda, "lsi": lsi}[method]
    threads = min(USEFUL_THREADS, usable_cores(), len(counts))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return list(map_ahead(lambda count: fit(notes, count, seed), counts, threads))


def nmf(notes: csr_matrix, count: int, seed: int) -> np.ndarray:
    # Started from the SVD, so that the seed hardly matters, even with few notes.
    model = NMF(count, init="nndsvda", random_state=seed, tol=1e-3, max_iter=200)
    return unit_rows(model.fit(normalize(notes)).components_)


def lda(notes: csr_matrix, count: int, seed: int) -> np.ndarray:
    # From a random start, LDA finds other topics with each seed.
    return refine_lda(notes, nmf(notes, count, seed), seed)


def refine_lda(
    notes: csr_matrix,
    start: np.ndarray,
    seed: int,
    *,
    prior: np.ndarray | None = None,
    passes: int = _LDA_PASSES,
) -> np.ndarray:
    with needs_extra("medical"):
        from gensim.models import LdaModel

    corpus = [
        list(zip(notes.indices[a:b].tolist(), as_counts(notes.data[a:b]).tolist(), strict=True))
        for a, b in zip(notes.indptr[:-1], notes.indptr[1:], strict=True)
    ]
    terms = {column: str(column) for column in range(notes.shape[1])}
    count = len(start)
    model = LdaModel(num_topics=count, id2word=terms, eta=prior, random_state=seed, eval_every=None)
    start = start / np.maximum(start.sum(axis=1, keepdims=True), 1e-12)
    model.state.sstats[:] = start * sum(n for note in corpus for _, n in note) / count + 0.5
    model.sync_state()
    model.update(corpus, update_every=0, passes=passes, iterations=15, decay=0.0)
    return model.get_topics()


def lsi(notes: csr_matrix, count: int, seed: int) -> np.ndarray:
    """The axes are turned by varimax, within the same space, so that each reads as a topic."""
    axes = randomized_svd(normalize(notes), count, random_state=seed)[2].T
    turned = axes
    for _ in range(_VARIMAX_STEPS):
        left, _, right = np.linalg.svd(axes.T @ (turned * (turned**2 - (turned**2).mean(axis=0))))
        turned = axes @ left @ right
    return (turned * np.where((turned**3).sum(axis=0) < 0, -1, 1)).T
