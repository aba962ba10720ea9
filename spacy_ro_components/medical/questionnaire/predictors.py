"""Fitted classifiers run from their arrays, so that a saved one needs no pickle.

Each gives scores of shape (respondents, classes); all but `margins` give probabilities.
"""

from collections.abc import Callable, Mapping

import numpy as np

from spacy_ro_components.models.domains.linear import log_softmax

Arrays = Mapping[str, np.ndarray]


def margins(arrays: Arrays, features: np.ndarray) -> np.ndarray:
    return features @ arrays["weights"].T + arrays["biases"]


def logistic(arrays: Arrays, features: np.ndarray) -> np.ndarray:
    return np.exp(log_softmax(margins(arrays, features)))


def bayes(arrays: Arrays, features: np.ndarray) -> np.ndarray:
    classes = zip(arrays["centres"], arrays["variances"], strict=True)
    costs = [((features - mean) ** 2 / spread + np.log(spread)).sum(1) for mean, spread in classes]
    return np.exp(log_softmax(np.log(arrays["priors"]) - np.transpose(costs) / 2))


def neighbours(arrays: Arrays, features: np.ndarray) -> np.ndarray:
    points, count = arrays["points"], int(arrays["count"])
    lengths = (points**2).sum(axis=1)
    distances = ((lengths - 2 * points @ row).round(9) for row in features)
    nearest = (np.argsort(each, kind="stable")[:count] for each in distances)
    return np.array([arrays["votes"][rows].mean(axis=0) for rows in nearest])


def trees(arrays: Arrays, features: np.ndarray) -> np.ndarray:
    features = features.astype(np.float32)  # As scikit-learn compares them.
    nodes = np.tile(arrays["roots"], (len(features), 1))
    while True:
        values = np.take_along_axis(features, arrays["features"][nodes], axis=1)
        below = arrays["children"][nodes, (values > arrays["thresholds"][nodes]).astype(int)]
        if not (below > nodes).any():
            return arrays["votes"][nodes].mean(axis=1)
        nodes = np.maximum(below, nodes)


PREDICTORS: dict[str, Callable[[Arrays, np.ndarray], np.ndarray]] = {
    each.__name__: each for each in (margins, logistic, bayes, neighbours, trees)
}
