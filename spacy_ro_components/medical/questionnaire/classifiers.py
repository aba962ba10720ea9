"""The six classifiers, and each one as the arrays that `predictors` runs."""

from typing import Any, Self

import numpy as np

from spacy_ro_components.cores import usable_cores
from spacy_ro_components.extras import needs_extra

with needs_extra("medical"):
    from sklearn.dummy import DummyClassifier
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import LinearSVC
    from sklearn.tree import DecisionTreeClassifier

BASELINE, FOREST, NEIGHBOURS = "majority baseline", "random forest", "k-NN"
_VOTERS = 5
# Each tree of the forest, and k-NN, learns from a sample, so that time grows with the rows alone.
_MOST_ROWS = 10_000
_ROWS_WORTH_THREADS = 1000


class SampledNeighbours(KNeighborsClassifier):
    def fit(self, features: np.ndarray, classes: np.ndarray) -> Self:
        order = np.argsort(classes, kind="stable")
        sizes = np.bincount(classes)
        kept = np.r_[order[:: 1 + (len(order) - 1) // _MOST_ROWS], order[sizes.cumsum() - 1]]
        self.kept_ = np.unique(kept)  # Of every class, in proportion.
        return super().fit(features[self.kept_], classes[self.kept_])


def make_classifiers(seed: int, rows: int) -> dict[str, Any]:
    """Of two that score alike, the earlier is kept."""
    return {
        "logistic regression": LogisticRegression(max_iter=500),
        FOREST: RandomForestClassifier(
            random_state=seed,
            max_leaf_nodes=1000,
            max_samples=_MOST_ROWS if rows > _MOST_ROWS else None,
            n_jobs=usable_cores() if rows > _ROWS_WORTH_THREADS else None,
        ),
        "SVM": LinearSVC(C=0.1, dual=False),
        # An item on which a whole class agrees must not rule that class out.
        "naive Bayes": GaussianNB(var_smoothing=0.05),
        "decision tree": DecisionTreeClassifier(random_state=seed, min_samples_leaf=2),
        NEIGHBOURS: SampledNeighbours(min(_VOTERS, rows // 2), algorithm="brute"),
        BASELINE: DummyClassifier(),
    }


def export(fitted: Any, features: np.ndarray, classes: np.ndarray) -> tuple[str, dict[str, Any]]:
    """The name of its predictor, and its arrays."""
    if isinstance(fitted, LogisticRegression | LinearSVC):
        weights, biases = fitted.coef_, fitted.intercept_
        if len(weights) == 1:
            weights, biases = np.vstack([0 * weights, weights]), np.append(0, biases)
        family = "margins" if isinstance(fitted, LinearSVC) else "logistic"
        return family, {"weights": weights, "biases": biases}
    if isinstance(fitted, GaussianNB):
        arrays = {"centres": fitted.theta_, "variances": fitted.var_}
        return "bayes", arrays | {"priors": fitted.class_prior_}
    if isinstance(fitted, SampledNeighbours):
        # Sorted, so that no row can be told by its place.
        order = fitted.kept_[np.lexsort(features[fitted.kept_].T)]
        arrays = {"points": features[order], "votes": np.eye(classes.max() + 1)[classes[order]]}
        return "neighbours", arrays | {"count": np.array(fitted.n_neighbors)}
    return "trees", _join([each.tree_ for each in getattr(fitted, "estimators_", [fitted])])


def _join(trees: list[Any]) -> dict[str, Any]:
    """All the nodes in one table. A leaf is its own child."""
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    pairs = np.vstack([np.column_stack([t.children_left, t.children_right]) for t in trees])
    own = np.arange(len(pairs))[:, None]
    return {
        "roots": roots,
        "children": np.where(pairs < 0, own, pairs + np.repeat(roots, sizes)[:, None]),
        "features": np.concatenate([tree.feature.clip(0) for tree in trees]),
        "thresholds": np.concatenate([tree.threshold for tree in trees]),
        "votes": np.vstack([tree.value[:, 0] for tree in trees]),
    }
