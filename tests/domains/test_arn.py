"""The network against the paper's formulas, written out with dictionaries."""

import math
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

pytest.importorskip("sklearn")

from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

from spacy_ro_components.training.domains.estimator import ARNClassifier

VARIANTS = list(
    product(["full", "reduced"], ["tfidf", "iwf"], [False, True], ["cosine", "pl", "cpl"])
)


def random_texts(seed, letters, count):
    chance = random.Random(seed)
    return [" ".join(chance.choices(letters, k=chance.randint(2, 9))) for _ in range(count)]


def vector(texts, training, weighting, cooccurrences):
    nodes = Counter(word for text in texts for word in text.split())
    weights = Counter()
    for word, count in nodes.items():
        having = max(sum(word in text.split() for text in training), 1)
        tfidf, iwf = count * math.log(len(training) / having), math.log(nodes.total() / count)
        weights[word] = tfidf if weighting == "tfidf" else iwf
    if cooccurrences:
        for pair, count in Counter(p for text in texts for p in pairwise(text.split())).items():
            weights[pair] = count if weighting == "tfidf" else 1 + math.log(count)
    return weights


def by_the_paper(text, domain, training, space, weighting, cooccurrences, similarity):
    own, theirs, everything = (
        vector(texts, training, weighting, cooccurrences) for texts in ([text], domain, training)
    )
    axes = everything if space == "full" else own
    a, b = (np.array([weights[axis] for axis in axes]) for weights in (own, theirs))
    cosine = a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)
    words, graph = text.split(), vector(domain, training, weighting, True)
    shared = "".join("x" if pair in graph else " " for pair in pairwise(words))
    longest = max(map(len, shared.split(" "))) + any(word in graph for word in words)
    factors = {"cosine": 1, "pl": longest / len(words), "cpl": shared.count("x") / len(shared)}
    return cosine * factors[similarity]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_similarities_are_the_papers(variant):
    domains = [random_texts(seed, letters, 5) for seed, letters in enumerate(["abcd", "cdefg"])]
    training, unseen = [*domains[0], *domains[1]], random_texts(9, "abcdefgz", 12)
    options = dict(zip(["space", "weighting", "cooccurrences", "similarity"], variant, strict=True))
    found = ARNClassifier(**options).fit(training, [0] * 5 + [1] * 5).similarities(unseen)
    expected = [[by_the_paper(text, d, training, *variant) for d in domains] for text in unseen]
    assert found == pytest.approx(np.array(expected), abs=1e-5)


def test_only_edges_tell_word_order():
    texts, labels = ["câinele mușcă omul", "omul mușcă câinele"], ["obișnuit", "știre"]
    assert ARNClassifier().fit(texts, labels).predict(texts).tolist() == labels
    blind = ARNClassifier(weighting="iwf", cooccurrences=False, similarity="cosine").fit(
        texts, labels
    )
    assert blind.decision_function(texts) == pytest.approx([0, 0])


def test_works_in_a_grid_search(topics):
    texts = np.array([line for lines in topics.values() for line in lines])
    labels = [name for name, lines in topics.items() for _ in lines]
    search = GridSearchCV(ARNClassifier(), {"space": ["full", "reduced"]}, cv=3).fit(texts, labels)
    assert search.predict(["Va ninge la munte", "adaugati zahar"]).tolist() == ["vreme", "rețete"]
    assert clone(search.best_estimator_).get_params()["space"] == search.best_params_["space"]


def test_empty_and_unknown_texts_are_like_no_domain():
    model = ARNClassifier(similarity="pl").fit(["a b", "c d"], [0, 1])
    assert not model.similarities(["", "x", "x y"]).any()
    assert not model.similarities([""]).any()


def test_misuse_is_named():
    with pytest.raises(NotFittedError):
        ARNClassifier().predict(["a"])
    with pytest.raises(ValueError, match="weighting must be one of"):
        ARNClassifier(weighting="bm25").fit(["a", "b"], [0, 1])
    with pytest.raises(ValueError, match="texts"):
        ARNClassifier().fit("ab", [0, 1])
