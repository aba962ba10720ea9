"""Comparing the classifiers by stratified cross-validation, and fitting the best."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.questionnaire.classifiers import (
    BASELINE,
    FOREST,
    NEIGHBOURS,
    export,
    make_classifiers,
)
from spacy_ro_components.medical.questionnaire.items import (
    Encoder,
    find_items,
    has_answered,
    read_answers,
)
from spacy_ro_components.medical.questionnaire.model import QuestionnaireModel
from spacy_ro_components.medical.relation import mean
from spacy_ro_components.medical.tables import Table, comparable
from spacy_ro_components.medical.values import CATEGORY, kind_of, read_groups

with needs_extra("medical"):
    from sklearn.metrics import confusion_matrix
    from sklearn.model_selection import StratifiedKFold

FEWEST_ROWS = 10
_FEWEST_IN_A_CLASS = 3
_MOST_CLASSES = 20


class Scores(NamedTuple):
    accuracy: float
    precision: float
    sensitivity: float
    specificity: float


class TellingItem(NamedTuple):
    name: str
    importance: float
    typical: list[float | str]  # For each class: the mean answer, or the commonest.


@dataclass(frozen=True)
class Comparison:
    classes: list[str]
    positive: str | None  # The class that is scored. With none, scores are means over classes.
    folds: int
    confusions: dict[str, np.ndarray]  # For each classifier: true classes by predicted ones.
    telling: list[TellingItem]  # Most telling first.
    other_columns: list[str]
    unused_rows: int
    model: QuestionnaireModel  # Fitted to every row.

    @property
    def scores(self) -> dict[str, Scores]:
        positive = None if self.positive is None else self.classes.index(self.positive)
        return {name: score(matrix, positive) for name, matrix in self.confusions.items()}


def score(confusion: np.ndarray, positive: int | None = None) -> Scores:
    right, true, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    others = confusion.sum() - true
    rates = right / np.maximum(predicted, 1), right / true, (others - predicted + right) / others
    chosen = (each.mean() if positive is None else each[positive] for each in rates)
    return Scores(float(right.sum() / confusion.sum()), *map(float, chosen))


def compare(
    table: Table,
    target: str,
    *,
    ignore: Sequence[str] = (),
    positive: str | None = None,
    classifier: str | None = None,
    folds: int = 10,
    seed: int = 0,
) -> Comparison:
    """Of two classes, the `positive` one is by default "yes", the higher, or else the rarer.

    The model is the most accurate but k-NN, which would hold the respondents' answers, unless
    `classifier` names one. There are fewer folds if the smallest class has fewer rows.
    """
    names = [name for name in make_classifiers(seed, len(table.rows)) if name != BASELINE]
    if classifier is not None:
        classifier = _find(classifier, names, "there is no classifier")
    column = table.index(target)
    values, spellings = read_groups(table, column)
    _check_rows(int(np.isfinite(values).sum()), table.source, target)
    items, others = find_items(table, {column, *map(table.index, ignore)})
    answers = read_answers(table, items)
    used = np.isfinite(values) & has_answered(answers)
    _check_rows(int(used.sum()), table.source, target)
    answers = [each[used] for each in answers]
    found, truth = np.unique(values[used], return_inverse=True)
    classes = [spellings[value] for value in found]
    _check_classes(classes, np.bincount(truth), target)
    if positive is not None:
        positive = _find(positive, classes, f'"{target}" has no class')
    elif len(classes) == 2:
        is_ordered = kind_of(table.column(column)) != CATEGORY
        positive = classes[1 if is_ordered else np.bincount(truth).argmin()]
    folds = min(folds, int(np.bincount(truth).min()))
    confusions, importance = _cross_validate(answers, truth, folds, seed)
    private = (name for name in names if name != NEIGHBOURS)
    best = classifier or max(private, key=lambda name: confusions[name].trace())
    encoder = Encoder.fit(answers)
    features = encoder.transform(answers)
    fitted = make_classifiers(seed, len(truth))[best].fit(features, truth)
    exported = export(fitted, features, truth)
    model = QuestionnaireModel(best, table.header[column], classes, items, encoder, *exported)
    telling = [
        TellingItem(
            items[at].name, float(importance[at]), _typical(answers[at], items[at].kind, truth)
        )
        for at in np.argsort(-importance, kind="stable")
    ]
    unused = int((~used).sum())
    return Comparison(classes, positive, folds, confusions, telling, others, unused, model)


def _check_rows(count: int, source: str, target: str) -> None:
    if count < FEWEST_ROWS:
        raise DataError(
            f'{source} has too few rows: {count} with answers and a value in "{target}", '
            f"and {FEWEST_ROWS} are needed"
        )


def _check_classes(classes: list[str], sizes: np.ndarray, target: str) -> None:
    if not 2 <= len(classes) <= _MOST_CLASSES:
        raise DataError(
            f'the column "{target}" must have 2 to {_MOST_CLASSES} classes, and has {len(classes)}'
        )
    if sizes.min() < _FEWEST_IN_A_CLASS:
        raise DataError(
            f'the class "{classes[sizes.argmin()]}" of "{target}" has too few rows: '
            f"{sizes.min()}, and {_FEWEST_IN_A_CLASS} are needed"
        )


def _find(name: str, choices: list[str], complaint: str) -> str:
    for each in choices:
        if comparable(each) == comparable(name):
            return each
    raise DataError(f'{complaint} "{name}"; choose among {", ".join(choices)}')


def _cross_validate(
    answers: list[np.ndarray], truth: np.ndarray, folds: int, seed: int
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Each classifier's confusion matrix, and each item's importance to the forests."""
    guesses: dict[str, np.ndarray] = defaultdict(lambda: np.zeros_like(truth))
    importance = np.zeros(len(answers))
    for train, test in StratifiedKFold(folds, shuffle=True, random_state=seed).split(truth, truth):
        known, held_out = ([each[rows] for each in answers] for rows in (train, test))
        encoder = Encoder.fit(known)
        features, unseen = encoder.transform(known), encoder.transform(held_out)
        classifiers = make_classifiers(seed, len(train))
        for name, classifier in classifiers.items():
            with warnings.catch_warnings(action="ignore"):
                guesses[name][test] = classifier.fit(features, truth[train]).predict(unseen)
        shares = classifiers[FOREST].feature_importances_
        importance += np.bincount(encoder.owners(known), shares, len(answers)) / folds
    return {name: confusion_matrix(truth, each) for name, each in guesses.items()}, importance


def _typical(column: np.ndarray, kind: str, truth: np.ndarray) -> list[float | str]:
    groups = [column[truth == each] for each in range(truth.max() + 1)]
    if kind == CATEGORY:
        return [Counter(group.tolist()).most_common(1)[0][0] for group in groups]
    return [mean(group) for group in groups]
