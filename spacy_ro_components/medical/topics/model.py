"""A fitted topic model. It runs in the base install, and holds no note's text or name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from spacy_ro_components.files import atomic_output
from spacy_ro_components.medical.errors import DataError, check_choice
from spacy_ro_components.medical.text.analysis import Analysis, analyse
from spacy_ro_components.medical.topics.inference import infer, project
from spacy_ro_components.medical.topics.vocabulary import Vector, Vocabulary
from spacy_ro_components.models.domains.detector import Detector
from spacy_ro_components.models.domains.linear import log_softmax
from spacy_ro_components.models.weights import Weights, damage_in

KIND, FORMAT_VERSION = "ro_medical_topics", 1
MODEL_FILE = "model.zip"
METHOD_NAMES, WEIGHTINGS, LANGUAGES = ("nmf", "lda", "lsi"), ("tfidf", "counts"), ("ro", "en")
SHIPPED = Path(__file__).with_name("romanian.zip")

_LEAST_RELEVANCE, _SURE_RELEVANCE = 0.12, 0.42
_PASSAGE_CHARACTERS = 2000
_LEAST_WEIGHT = 0.05
_detector = cache(Detector.load)


class Similar(NamedTuple):
    number: int  # Of the note, from 1, in the order in which the notes were given.
    similarity: float


@dataclass(frozen=True)
class TopicModel:
    method: str
    language: str
    vocabulary: Vocabulary
    topics: np.ndarray  # (topics, terms)
    names: list[str]
    coherence: dict[int, float]  # For each number of topics that was tried.
    profiles: np.ndarray  # (notes, topics): how near each fitted note is to each topic.
    # For a model of prose, whose words are not all medical: ro_domain must agree that a text is.
    checks_domain: bool = False

    def terms(self, topic: int, count: int = 10) -> list[tuple[str, float]]:
        """The chief terms of a topic, counted from 0, with their weights."""
        vocabulary, weights = self.vocabulary, self.topics[topic]
        found = [
            (vocabulary.labels[at], float(weights[at]) / vocabulary.discount(at))
            for at in vocabulary.heaviest(weights, 2 * count)
        ]
        found.sort(key=lambda term: -term[1])
        return [term for term in found[:count] if term[1] >= _LEAST_WEIGHT * found[0][1]]

    def analyse(self, texts: Iterable[str]) -> list[Analysis]:
        return analyse(texts, self.language)

    def transform(self, notes: Sequence[Analysis]) -> np.ndarray:
        """Each note's share of each topic, whether or not the note is medical."""
        return infer(self.method, self._vectors(notes), self.topics)

    def predict(self, texts: Iterable[str]) -> list[list[tuple[str, float]]]:
        """Each text's `(topic, weight)` pairs, heaviest first; none for an unrelated text."""
        return self.topics_of(self.related(texts))

    def related(self, texts: Iterable[str]) -> list[Analysis]:
        """The analyses of texts. That of one which is unlike the model's notes is empty."""
        notes = self.analyse(texts := list(texts))
        return [
            note if self._is_related(text, note) else Analysis(note.language, [])
            for text, note in zip(texts, notes, strict=True)
        ]

    def topics_of(self, notes: Sequence[Analysis]) -> list[list[tuple[str, float]]]:
        return list(map(self._ranked, self.transform(notes)))

    def _is_related(self, text: str, note: Analysis) -> bool:
        relevance = self.vocabulary.relevance(note)
        if self.checks_domain and _LEAST_RELEVANCE <= relevance < _SURE_RELEVANCE:
            return _is_medical(text)
        return relevance >= _LEAST_RELEVANCE

    def _ranked(self, shares: np.ndarray) -> list[tuple[str, float]]:
        order = np.argsort(-shares, kind="stable")
        least = min(_LEAST_WEIGHT, shares.max())
        kept = [topic for topic in order if shares[topic] >= least > 0]
        return [(self.names[topic], round(float(shares[topic]), 4)) for topic in kept]

    def profile(self, vectors: Sequence[Vector]) -> np.ndarray:
        """How near each note is to each topic."""
        return unit_rows(project(vectors, unit_rows(self.topics)))

    def similar(
        self, texts: Iterable[str], count: int = 3, *, among: Iterable[str] | None = None
    ) -> list[list[Similar]]:
        """For each text, the fitted notes nearest in topics, or those `among` nearest in terms."""
        return self.similar_to(self.related(texts), count, among=among)

    def similar_to(
        self, notes: Sequence[Analysis], count: int, *, among: Iterable[str] | None = None
    ) -> list[list[Similar]]:
        if among is None:
            scores: Iterable[np.ndarray] = (
                self.profiles @ profile for profile in self.profile(self._vectors(notes))
            )
        else:
            scores = self._cosines(notes, self.analyse(among))
        return [_nearest(row, count) for row in scores]

    def renamed(self, names: Mapping[int, str]) -> Self:
        """A copy in which the topics with these numbers, counted from 1, have these names."""
        for number, name in names.items():
            if not 1 <= number <= len(self.names):
                raise DataError(f"there is no topic {number}: the model has {len(self.names)}")
            if not name.strip() or not name.isprintable():
                raise DataError(f"{name!r} cannot name topic {number}")
        new = [names.get(number, name).strip() for number, name in enumerate(self.names, 1)]
        if repeated := [name for name in new if new.count(name) > 1]:
            raise DataError(f"two topics cannot both be named {repeated[0]}")
        return replace(self, names=new)

    def save(self, path: str | Path) -> None:
        with atomic_output(Path(path)) as draft:
            draft.write_bytes(self.to_bytes())

    @classmethod
    def load(cls, path: str | Path | None = None) -> Self:
        """From a model's file or the folder that `fit` wrote; with no path, the shipped model."""
        return cls._of(Weights.from_file(model_file(path), kind=KIND, version=FORMAT_VERSION))

    def to_bytes(self) -> bytes:
        vocabulary = self.vocabulary
        settings = {
            "method": self.method,
            "language": self.language,
            "weighting": vocabulary.weighting,
            "names": self.names,
            "checks_domain": self.checks_domain,
            "coherence": list(self.coherence.items()),
            "keys": vocabulary.keys,
            "terms": vocabulary.labels,
        }
        arrays = {
            "topics": self.topics,
            "profiles": self.profiles,
            "weights": vocabulary.weights,
            "specificity": vocabulary.specificity,
        }
        return Weights(settings, arrays=arrays).to_bytes(kind=KIND, version=FORMAT_VERSION)

    @classmethod
    def from_bytes(cls, data: bytes, origin: str) -> Self:
        return cls._of(Weights.from_bytes(data, kind=KIND, version=FORMAT_VERSION, origin=origin))

    @classmethod
    def _of(cls, weights: Weights) -> Self:
        settings = weights.settings
        with damage_in(weights.origin):
            arrays = {
                name: np.asarray_chkfinite(a, np.float32) for name, a in weights.arrays.items()
            }
            keys, labels, names = (list(map(str, settings[n])) for n in ("keys", "terms", "names"))
            if not names or not keys or len(labels) != len(keys) or not arrays["weights"].all():
                raise ValueError("its terms and topics do not match")
            check_choice("method", settings["method"], METHOD_NAMES)
            check_choice("language", settings["language"], LANGUAGES)
            check_choice("weighting", settings["weighting"], WEIGHTINGS)
            vocabulary = Vocabulary(
                keys,
                labels,
                arrays["weights"].reshape(len(keys)),
                arrays["specificity"].reshape(len(keys)),
                settings["weighting"],
            )
            return cls(
                settings["method"],
                settings["language"],
                vocabulary,
                arrays["topics"].reshape(len(names), len(keys)),
                names,
                {int(count): float(score) for count, score in settings["coherence"]},
                arrays["profiles"].reshape(-1, len(names)),
                settings["checks_domain"],
            )

    def _vectors(self, notes: Sequence[Analysis]) -> list[Vector]:
        return list(map(self.vocabulary.vector, notes))

    def _cosines(self, notes: Sequence[Analysis], others: list[Analysis]) -> Iterator[np.ndarray]:
        vectors = self._vectors(others)
        owners = np.repeat(np.arange(len(others)), [len(each.columns) for each in vectors])
        columns = np.concatenate([each.columns for each in vectors])
        values = np.concatenate([unit_rows(each.values) for each in vectors])
        for vector in self._vectors(notes):
            query = np.zeros(len(self.vocabulary.keys))
            query[vector.columns] = unit_rows(vector.values)
            yield np.bincount(owners, query[columns] * values, len(others))


def _is_medical(text: str) -> bool:
    detector, starts = _detector(), range(0, len(text), _PASSAGE_CHARACTERS)
    passages = [text[start : start + _PASSAGE_CHARACTERS] for start in starts]
    logits = np.average(detector.logits(passages), axis=0, weights=list(map(len, passages)))
    return bool(np.exp(log_softmax(logits))[detector.domains.index("medical")] > 0.5)


def _nearest(scores: np.ndarray, count: int) -> list[Similar]:
    # Only the best are sorted, since this is done for each new note against all the others.
    least = np.partition(scores, -count)[-count] if 0 < count < len(scores) else 0
    best = np.flatnonzero(scores >= least)
    order = best[np.argsort(-scores[best], kind="stable")[:count]].tolist()
    return [Similar(at + 1, round(float(scores[at]), 4)) for at in order if scores[at] > 0]


def model_file(path: str | Path | None) -> Path:
    if path is None:
        return SHIPPED
    return Path(path, MODEL_FILE) if Path(path).is_dir() else Path(path)


def unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
