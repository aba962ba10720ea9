"""A fitted classifier of respondents. It runs in the base install."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from spacy_ro_components.files import atomic_output
from spacy_ro_components.medical.questionnaire.items import (
    Encoder,
    Item,
    has_answered,
    read_answers,
)
from spacy_ro_components.medical.questionnaire.predictors import PREDICTORS
from spacy_ro_components.medical.tables import Table
from spacy_ro_components.medical.values import CATEGORY, NUMBER, SCALES
from spacy_ro_components.models.weights import Weights, damage_in

KIND, FORMAT_VERSION = "ro_questionnaire", 1
_ENCODER_ARRAYS = ("medians", "means", "scales")


class Prediction(NamedTuple):
    label: str | None  # None for a respondent who answered nothing.
    probability: float | None  # An SVM gives none.


@dataclass(frozen=True)
class QuestionnaireModel:
    classifier: str
    target: str
    classes: list[str]
    items: list[Item]
    encoder: Encoder
    predictor: str
    arrays: dict[str, np.ndarray]

    def predict(self, table: Table) -> list[Prediction]:
        answers = read_answers(table, self.items)
        scores = self._scores(answers)
        return [
            Prediction(
                self.classes[row.argmax()] if answered else None,
                round(float(row.max()), 4) if answered and self.predictor != "margins" else None,
            )
            for row, answered in zip(scores, has_answered(answers), strict=True)
        ]

    def save(self, path: str | Path) -> None:
        with atomic_output(Path(path)) as draft:
            draft.write_bytes(self.to_bytes())

    def to_bytes(self) -> bytes:
        names = ("classifier", "target", "classes", "items", "predictor")
        settings = {name: getattr(self, name) for name in names}
        settings["categories"] = self.encoder.categories
        arrays = self.arrays | {name: getattr(self.encoder, name) for name in _ENCODER_ARRAYS}
        return Weights(settings, arrays=arrays).to_bytes(kind=KIND, version=FORMAT_VERSION)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        weights = Weights.from_file(Path(path), kind=KIND, version=FORMAT_VERSION)
        settings = weights.settings
        with damage_in(weights.origin):
            arrays = {name: np.asarray_chkfinite(each) for name, each in weights.arrays.items()}
            encoder = Encoder(settings.pop("categories"), *map(arrays.pop, _ENCODER_ARRAYS))
            items = [Item(str(name), kind) for name, kind in settings.pop("items")]
            model = cls(items=items, encoder=encoder, arrays=arrays, **settings)
            blank = [np.array(["" if item.kind == CATEGORY else np.nan]) for item in items]
            kinds = {item.kind for item in items} - {CATEGORY, NUMBER, *SCALES}
            fits = model._scores(blank).shape == (1, len(model.classes))
            if kinds or not fits or not _are_whole(arrays, len(encoder.means)):
                raise ValueError("its parts do not match")
        return model

    def _scores(self, answers: list[np.ndarray]) -> np.ndarray:
        return PREDICTORS[self.predictor](self.arrays, self.encoder.transform(answers))


def _are_whole(arrays: dict[str, np.ndarray], features: int) -> bool:
    """Whether every path through the trees is there, since a trial takes only one."""
    if "children" not in arrays:
        return True
    nodes = {len(arrays[name]) for name in ("children", "features", "thresholds", "votes")}
    return (
        len(nodes) == 1
        and arrays["children"].max() < min(nodes)
        and (0 <= arrays["features"].min() <= arrays["features"].max() < features)
    )
