"""The paper's experiment: texts of 30 sentences down to 1, against two baselines."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple
from itertools import pairwise, product
from typing import get_args

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from spacy_ro_components.linguistics.terms import terms
from spacy_ro_components.models.domains.arn import (
    Network,
    Patterns,
    Similarity,
    Space,
    Variant,
    Weighting,
)
from spacy_ro_components.models.domains.fitting import fit
from spacy_ro_components.models.domains.linear import LinearClassifier, LinearLearner

SIZES = 30, 10, 5, 2, 1
Sentences = Mapping[str, Sequence[str]]


def sweep(train: Sentences, test: Sentences) -> dict[str, dict[int, float]]:
    """Macro F1 in percent, by classifier and then by sentences to a text."""
    linear = LinearClassifier(fit(LinearLearner(list(train)), train))
    scores: dict[str, dict[int, float]] = defaultdict(dict)
    for size in SIZES:
        texts, labels = _grouped({name: test[name] for name in train}, size)
        guesses = dict(_trained_on_groups(*_grouped(train, size), texts))
        guesses["logistic regression"] = linear(texts).argmax(axis=1)
        for name, guess in guesses.items():
            scores[name][size] = 100 * f1_score(labels, guess, average="macro")
    return dict(scores)


def _grouped(sentences: Sentences, size: int) -> tuple[list[str], list[int]]:
    """Join each class's sentences at random, `size` to a text."""
    texts, labels = [], []
    for label, lines in enumerate(sentences.values()):
        shuffled = random.Random(size).sample(lines, len(lines))
        for start in range(0, len(lines) - size + 1, size):
            texts.append(" ".join(shuffled[start : start + size]))
            labels.append(label)
    return texts, labels


def _trained_on_groups(
    texts: list[str], labels: list[int], unseen: list[str]
) -> Iterator[tuple[str, np.ndarray]]:
    baselines = {
        "nearest neighbour": (terms, KNeighborsClassifier(1, metric="cosine")),
        "linear SVM": (_terms_and_pairs, LinearSVC(random_state=0)),
    }
    for name, (analyzer, classifier) in baselines.items():
        model = make_pipeline(TfidfVectorizer(analyzer=analyzer, sublinear_tf=True), classifier)
        yield name, model.fit(texts, labels).predict(unseen)
    network = Network.build(texts, labels, max(labels) + 1)
    for weighting in get_args(Weighting):
        comparison = Patterns(network, weighting).compare(unseen)
        for space, edges, similarity in product(
            get_args(Space), (False, True), get_args(Similarity)
        ):
            variant = Variant(space, weighting, edges, similarity)
            yield name_of(variant), comparison.similarities(variant).argmax(axis=1)


def name_of(variant: Variant) -> str:
    space, weighting, edges, similarity = astuple(variant)
    return f"ARN {space} {weighting} {'cof' if edges else 'ncof'} {similarity}"


def _terms_and_pairs(text: str) -> list[str]:
    found = terms(text)
    return [*found, *map(" ".join, pairwise(found))]
