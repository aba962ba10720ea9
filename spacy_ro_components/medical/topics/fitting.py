"""Fitting a topic model: `fit_topics(texts).predict(["Cefalee si fotofobie"])`."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.errors import DataError, check_choice
from spacy_ro_components.medical.topics.corpus import Corpus
from spacy_ro_components.medical.topics.inference import infer
from spacy_ro_components.medical.topics.methods import factorize
from spacy_ro_components.medical.topics.model import METHOD_NAMES, WEIGHTINGS, TopicModel
from spacy_ro_components.medical.topics.vocabulary import Vector, Vocabulary

with needs_extra("medical"):
    from scipy.sparse import csr_matrix

MOST_TOPICS = 100
_TRIED_COUNTS = (*range(2, 13), 14, 16, 18, 20)
_NOTES_PER_TRIED_TOPIC = 5
_POINTS_AROUND_GIVEN = 5
# The numbers of topics are compared on a sample of this many notes.
_SAMPLE = {"nmf": 3000, "lsi": 3000, "lda": 600}
# Of the numbers of topics within this share of the best coherence, the highest is chosen.
_NEARLY_AS_COHERENT = 0.03
_NAMING_TERMS = 3


def fit_topics(
    notes: Iterable[str] | Corpus,
    *,
    topics: int | None = None,
    method: str = "nmf",
    weighting: str = "tfidf",
    seed: int = 0,
    curve: bool = False,
) -> TopicModel:
    """Coherence chooses the number of topics. With `curve`, it is measured around a given one."""
    check_choice("method", method, METHOD_NAMES)
    check_choice("weighting", weighting, WEIGHTINGS)
    corpus = notes if isinstance(notes, Corpus) else Corpus(notes)
    vocabulary = replace(corpus.vocabulary, weighting=weighting)
    every = list(map(vocabulary.weigh, corpus.counts))
    vectors = [every[at] for at in corpus.distinct if len(every[at].columns)]
    matrix = as_matrix(vectors, len(vocabulary.keys))
    most = min(MOST_TOPICS, *(max(2, size // 2) for size in matrix.shape))
    if topics is not None and not 2 <= topics <= most:
        raise DataError(f"these {len(vectors)} notes allow 2 to {most} topics, not {topics}")
    highest = min(most, max(2, len(vectors) // _NOTES_PER_TRIED_TOPIC))
    counts = [count for count in _TRIED_COUNTS if count <= highest]
    if topics is not None:
        nearest = sorted((abs(count - topics), count) for count in {topics, *counts})
        counts = sorted(count for _, count in nearest[: _POINTS_AROUND_GIVEN if curve else 1])
    is_sampled = len(counts) > 1 and len(vectors) > _SAMPLE[method]
    sample = matrix
    if is_sampled:
        sample = matrix[np.random.default_rng(seed).permutation(len(vectors))[: _SAMPLE[method]]]
    tried = dict(zip(counts, factorize(method, sample, counts, seed), strict=True))
    present = (matrix > 0).astype(np.float32).tocsc()
    coherence = {count: _coherence(found, vocabulary, present) for count, found in tried.items()}
    topics = topics or _most_coherent(coherence)
    found = factorize(method, matrix, [topics], seed)[0] if is_sampled else tried[topics]
    largest_first = np.argsort(-infer(method, vectors, found).sum(axis=0).round(6), kind="stable")
    found = found[largest_first].astype(np.float32)
    model = TopicModel(method, corpus.language, vocabulary, found, [], coherence, np.zeros(0))
    profiles = model.profile(every).astype(np.float32)
    return replace(model, names=_names(model), profiles=profiles)


def as_matrix(vectors: list[Vector], terms: int) -> csr_matrix:
    columns, values = map(np.concatenate, zip(*vectors, strict=True))
    starts = np.cumsum([0, *(len(vector.columns) for vector in vectors)])
    return csr_matrix((values, columns, starts), shape=(len(vectors), terms))


def _coherence(topics: np.ndarray, vocabulary: Vocabulary, present: csr_matrix) -> float:
    """How much each topic's ten chief terms share notes (NPMI), less if topics share terms."""
    listed = [vocabulary.heaviest(topic, 10) for topic in topics]
    score = float(np.mean([_npmi(present[:, columns]) for columns in listed]))
    diversity = len(set().union(*listed)) / sum(map(len, listed))
    return round(score - abs(score) * (1 - diversity), 4)


def _npmi(present: csr_matrix) -> float:
    if present.shape[1] < 2:
        return 0.0
    # Smoothed, so that two terms that never meet do not outweigh all the other pairs.
    joint = ((present.T @ present).toarray() + 0.1) / (present.shape[0] + 1)
    alone = joint.diagonal()
    scores = np.log(joint / np.outer(alone, alone)) / -np.log(joint)
    return float(scores[np.triu_indices(len(alone), 1)].mean())


def _most_coherent(coherence: dict[int, float]) -> int:
    best = max(coherence.values())
    return max(
        n for n, score in coherence.items() if score >= best - abs(best) * _NEARLY_AS_COHERENT
    )


def _names(model: TopicModel) -> list[str]:
    names: list[str] = []
    for topic in range(len(model.topics)):
        name = ", ".join(term for term, _ in model.terms(topic, _NAMING_TERMS)) or "empty"
        names.append(f"{name} ({topic + 1})" if name in names else name)
    return names
