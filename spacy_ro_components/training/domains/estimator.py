"""The associative relational network as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from spacy_ro_components.models.domains.arn import (
    Network,
    Patterns,
    Similarity,
    Space,
    Variant,
    Weighting,
)


class ARNClassifier(ClassifierMixin, BaseEstimator):
    """`ARNClassifier(space="reduced").fit(texts, domains).predict(["Bună ziua!"])`."""

    def __init__(
        self,
        *,
        space: Space = Variant.space,
        weighting: Weighting = Variant.weighting,
        cooccurrences: bool = Variant.cooccurrences,
        similarity: Similarity = Variant.similarity,
    ) -> None:
        self.space = space
        self.weighting = weighting
        self.cooccurrences = cooccurrences
        self.similarity = similarity

    def fit(self, X: Iterable[str], y: Any) -> Self:
        variant, texts, y = Variant(**self.get_params()), _texts(X), column_or_1d(y)
        check_consistent_length(texts, y)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        network = Network.build(texts, labels.tolist(), len(self.classes_))
        self.variant_, self.patterns_ = variant, Patterns(network, variant.weighting)
        return self

    def similarities(self, X: Iterable[str]) -> np.ndarray:
        """From 0 to 1, of shape (texts, classes)."""
        check_is_fitted(self)
        return self.patterns_.compare(_texts(X)).similarities(self.variant_)

    def decision_function(self, X: Iterable[str]) -> np.ndarray:
        found = self.similarities(X)
        return found[:, 1] - found[:, 0] if len(self.classes_) == 2 else found

    def predict(self, X: Iterable[str]) -> np.ndarray:
        best = self.similarities(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _texts(given: Iterable[str]) -> list[str]:
    texts = [] if isinstance(given, str) else list(given)
    if not texts or not all(isinstance(text, str) for text in texts):
        raise ValueError("expected one or more texts, in a list or an array of strings")
    return texts
