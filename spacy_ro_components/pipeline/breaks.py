"""ro_breaks: where speech breaks, and how strongly."""

import random
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from spacy.attrs import IDX, ORTH, SENT_START, SPACY, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ro_components.linguistics.phrasing.levels import NO_BREAK, Thresholds, choose_levels
from spacy_ro_components.linguistics.phrasing.words import Mark, Sentence, spoken_sentences
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.phrasing import FeatureRows, Phraser
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.pipeline.extensions import set_token_values
from spacy_ro_components.pipeline.requirements import missing_component
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

if TYPE_CHECKING:
    from torch import Tensor


class Breaks(TrainedPipe[Phraser]):
    """Sets `token._.break_level` from tags, punctuation and, if it is set, `token._.spoken`.

    It learns from references that have tags and break levels. A level may be left unset.
    """

    factory = "ro_breaks"

    def __init__(
        self, name: str, model: Architecture, thresholds: Thresholds, *, scorer: Callable | None
    ) -> None:
        super().__init__(name, model, scorer=scorer)
        self.thresholds = thresholds

    def build_runtime(self, weights: Weights) -> Phraser:
        return Phraser(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        for doc in docs:
            set_token_values(doc, "break_level", self.predict(doc), overwrite=True)
        return docs

    def predict(self, doc: Doc) -> list[int]:
        if not doc.has_annotation("TAG"):
            raise missing_component(self.name, needs="ro_tagger")
        levels = [NO_BREAK] * len(doc)
        for sentence in sentences_of(doc):
            phrase, pause = self.runtime(sentence)
            chosen = choose_levels(sentence, phrase, pause, self.thresholds)
            for tail, level in zip(sentence.tails, chosen, strict=True):
                for index in tail:
                    levels[index] = level
        return levels

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        hidden_commas: float = 0.0,
    ) -> None:
        """`hidden_commas` is the share of commas, below 1, that training leaves out."""
        sentences = [each for eg in get_examples() for each in sentences_of(eg.reference)]
        if not sentences:
            raise ValueError(f"{self.name} needs examples with words to be trained")
        self._rows = FeatureRows.learn(sentences)
        self._sample = self._rows(sentences[0])
        self._hidden_commas = hidden_commas
        self.start_training(self.model.build(features=self._rows.count))

    def compute_loss(self, network: Any, examples: list[Example]) -> "Tensor":
        rows, levels = [], []
        for doc in (example.reference for example in examples):
            for sentence in sentences_of(doc):
                if self._hidden_commas:
                    _hide_commas(sentence, self._hidden_commas)
                rows.append(self._rows(sentence))
                levels.append(levels_of(doc, sentence))
        return network.loss(rows, levels)

    def export(self, network: Any) -> Weights:
        return Weights({"features": self._rows.known}, {"phraser": network.export(self._sample)})


def _hide_commas(sentence: Sentence, share: float) -> None:
    # Most sentences keep nearly all or lose nearly all, as writers are careful or not.
    chance = random.betavariate(share / 2, (1 - share) / 2)
    for index, mark in enumerate(sentence.marks):
        if mark is Mark.COMMA and random.random() < chance:
            sentence.marks[index] = Mark.NONE


def sentences_of(doc: Doc) -> list[Sentence]:
    stored: dict[Any, Any] = doc.user_data
    strings = doc.vocab.strings
    rows = doc.to_array([ORTH, IDX, TAG, SPACY, SENT_START]).tolist()
    return spoken_sentences(
        (strings[orth], stored.get(("._.", "spoken", at, None)), strings[tag], space, start == 1)
        for orth, at, tag, space, start in rows
    )


def levels_of(doc: Doc, sentence: Sentence) -> list[int | None]:
    """The level that a Doc holds for each word of one of its sentences."""
    stored: dict[Any, Any] = doc.user_data
    keys = (("._.", "break_level", doc[tail[0]].idx, None) for tail in sentence.tails)
    return [stored.get(key) for key in keys]


@Language.factory(
    "ro_breaks",
    requires=["token.tag"],
    assigns=["token._.break_level"],
    default_config={
        "model": {"@architectures": "ro.Phraser.v1", "width": 64, "depth": 2},
        "phrase_threshold": 0.35,
        "pause_threshold": 0.45,
        "scorer": None,
    },
)
def make_breaks(
    nlp: Language,
    name: str,
    model: Architecture,
    phrase_threshold: float,
    pause_threshold: float,
    scorer: Callable | None,
) -> Breaks:
    return Breaks(name, model, Thresholds(phrase_threshold, pause_threshold), scorer=scorer)
