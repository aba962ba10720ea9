"""ro_parser: a dependency tree for each sentence, from the states of the tagger's encoder."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.morphology.parsing import ROOT, UNSPECIFIED, TreePredictor
from spacy_ro_components.models.weights import Weights, WeightsError
from spacy_ro_components.pipeline.columns import write_columns
from spacy_ro_components.pipeline.requirements import missing_component
from spacy_ro_components.pipeline.stretches import STARTS, sentence_starts
from spacy_ro_components.pipeline.tagger import RomanianTagger
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

_FIRST_LABELS = ["ROOT", "dep"]


class RomanianParser(TrainedPipe[TreePredictor]):
    """Keeps the Doc's sentences. Its network is trained as a part of the tagger's."""

    factory = "ro_parser"
    batch_tokens = 10_000

    def __init__(
        self, nlp: Language, name: str, model: Architecture, *, overwrite: bool = True
    ) -> None:
        super().__init__(name, model, scorer=_score)
        self.overwrite = overwrite
        self._nlp = nlp
        self._find_tagger()

    def read_labels(self) -> Iterable[str]:
        return self._labels if self._trainer else self.weights.settings["labels"]

    @property
    def is_enabled(self) -> bool:
        return any(component is self for _, component in self._nlp.pipeline)

    @property
    def tagger(self) -> RomanianTagger:
        if (tagger := self._find_tagger()) is None:
            raise missing_component(self.name, needs="ro_tagger")
        return tagger

    def _find_tagger(self) -> RomanianTagger | None:
        for _, component in self._nlp.components:
            if isinstance(component, RomanianTagger):
                component.parser = self
                return component
        return None

    def build_runtime(self, weights: Weights) -> TreePredictor:
        return TreePredictor(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        for doc in docs:
            if len(doc) and (self.overwrite or not doc.has_annotation("DEP")):
                self.set_annotations(doc, *self.predict(doc))
        return docs

    def predict(self, doc: Doc) -> tuple[np.ndarray, np.ndarray]:
        """Return each token's head, and its index in `labels`."""
        tagger = self.tagger
        if tagger.runtime.fingerprint != self.runtime.tagger_fingerprint:
            raise WeightsError(
                f"{self.name} was trained with another {tagger.name}: take both from one pipeline"
            )
        if not doc.has_annotation("SENT_START"):
            raise missing_component(self.name, needs="ro_tagger")
        positions, states = tagger.take_states(doc)
        heads, labels = np.empty(len(doc), dtype=np.int64), np.full(len(doc), UNSPECIFIED)
        bounds = [0, *(np.flatnonzero(sentence_starts(doc)[1:] == STARTS) + 1), len(doc)]
        word_bounds = np.searchsorted(positions, bounds).tolist()
        if len(positions) < len(doc):
            for (start, end), (first, last) in zip(
                pairwise(bounds), pairwise(word_bounds), strict=True
            ):
                if first == last:
                    heads[start:end], labels[start] = start, ROOT
                else:  # Whitespace hangs on the word before it, if any.
                    before = np.searchsorted(positions, np.arange(start, end)) - 1
                    heads[start:end] = positions[before.clip(min=first)]
        found, labels[positions] = self.runtime(states[: len(positions)], word_bounds)
        heads[positions] = positions[found]
        return heads, labels

    def set_annotations(self, doc: Doc, heads: np.ndarray, labels: np.ndarray) -> None:
        names = self.runtime.relations
        distinct, which = np.unique(labels, return_inverse=True)
        codes = np.array([doc.vocab.strings.add(names[n]) for n in distinct], dtype=np.uint64)
        offsets = (heads - np.arange(len(doc))).astype(np.uint64)
        write_columns(doc, ["HEAD", "DEP"], np.column_stack([offsets, codes[which]]))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        seen = {token.dep_ for example in get_examples() for token in example.reference} - {""}
        if not seen:
            raise ValueError(f"{self.name} needs examples with heads and relations to be trained")
        self._labels = _FIRST_LABELS + sorted(seen.difference(_FIRST_LABELS))
        network = self.model.build(labels=len(self._labels))
        self.tagger.train_with(network, self._labels)
        self.start_training(network)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """The tagger's update does the work, and its loss includes the parser's."""
        return super().update([], drop=drop, sgd=sgd, losses=losses)

    def finish_update(self, sgd: Optimizer) -> None:
        if self._trainer is not None:
            self._forget_weights()

    def export(self, network: Any) -> Weights:
        settings = {"labels": self._labels, "tagger": self.tagger.runtime.fingerprint}
        return Weights(settings, network.export())


def _score(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """As in the CoNLL 2018 task: punctuation counts, and subtypes of relations do not."""
    return Scorer.score_deps(
        examples, "dep", getter=lambda token, _: token.dep_.lower().partition(":")[0]
    )


@Language.factory(
    "ro_parser",
    requires=["token.is_sent_start"],
    assigns=["token.dep", "token.head"],
    default_config={
        "model": {
            "@architectures": "ro.Parser.v1",
            "arc_width": 112,
            "encoder": {"@architectures": "ro.BiLSTMEncoder.v1", "width": 224, "depth": 1},
        },
        "overwrite": True,
    },
    default_score_weights={"dep_uas": 0.0, "dep_las": 1.0, "dep_las_per_type": None},
)
def make_parser(nlp: Language, name: str, model: Architecture, overwrite: bool) -> RomanianParser:
    return RomanianParser(nlp, name, model, overwrite=overwrite)
