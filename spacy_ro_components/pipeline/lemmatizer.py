"""ro_lemmatizer: the lemma of each word, given the tag that it has in its context."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.pipeline.lemmatizer import lemmatizer_score
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ro_components.linguistics.edits import Casing, derivation
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.morphology import architectures  # noqa: F401
from spacy_ro_components.models.morphology.lemmatizing import (
    FORMAT_VERSION,
    KIND,
    SUGGESTIONS,
    EditReader,
    LemmaPredictor,
    with_common_lemmas,
)
from spacy_ro_components.models.morphology.passages import misspell
from spacy_ro_components.models.morphology.resources import Lexicon
from spacy_ro_components.models.morphology.spelling import clean, is_blank
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.pipeline.columns import token_texts, write_columns
from spacy_ro_components.pipeline.requirements import missing_component
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

if TYPE_CHECKING:
    from torch import Tensor

_INITIAL = re.compile(r"[^\W\d_]\.")
_NOUN_WITH_ARTICLE = re.compile("Nc..[ro]y")


class RomanianLemmatizer(TrainedPipe[LemmaPredictor]):
    factory = KIND
    format_version = FORMAT_VERSION
    batch_tokens = 10_000

    def __init__(self, name: str, model: Architecture, *, overwrite: bool = True) -> None:
        super().__init__(name, model, scorer=lemmatizer_score)
        self.overwrite = overwrite

    def build_runtime(self, weights: Weights) -> LemmaPredictor:
        return LemmaPredictor(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        for doc in docs:
            self.set_annotations(doc, self.predict(doc))
        return docs

    def predict(self, doc: Doc) -> list[str]:
        if not doc.has_annotation("TAG"):
            raise missing_component(self.name, needs="ro_tagger")
        words, tags = token_texts(doc), token_texts(doc, "TAG")
        lemmas = self.runtime([*zip(words, tags, strict=True)])
        return [
            lemma if lemma == word or _has_lemma(word) else word
            for word, lemma in zip(words, lemmas, strict=True)
        ]

    def set_annotations(self, doc: Doc, lemmas: list[str]) -> None:
        codes = np.array([*map(doc.vocab.strings.add, lemmas)], dtype=np.uint64)
        if not self.overwrite:
            given = doc.to_array("LEMMA")
            codes = np.where(given != 0, given, codes)
        write_columns(doc, ["LEMMA"], codes)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        seen = Counter(triple for eg in get_examples() for triple in _gold_lemmas(eg.reference))
        if not seen:
            raise ValueError(f"{self.name} needs examples with lemmas to be trained")
        self._common = sorted({triple[:2] for triple, count in seen.items() if count > 1})
        self._reader, counts = EditReader.learn(seen, lexicon)
        self._edit_numbers = {edit: number for number, edit in enumerate(self._reader.edits)}
        self.start_training(self.model.build(feature_counts=counts, edits=len(self._reader.edits)))

    def compute_loss(self, network: Any, examples: list[Example]) -> "Tensor":
        # Once in a batch is enough for "de": the rare words are the hard ones.
        seen = list(dict.fromkeys(t for eg in examples for t in _gold_lemmas(eg.reference)))
        learnt = len(self._edit_numbers)
        rows = []
        choices = np.zeros((len(seen), learnt + SUGGESTIONS), dtype=bool)
        casings = np.zeros((len(seen), len(Casing)), dtype=bool)
        for index, (word, tag, lemma) in enumerate(seen):
            reading = self._reader(misspell(word), tag)
            edit, right_casings = derivation(reading.base, lemma)
            rows.append(reading.row)
            casings[index, right_casings] = True
            if edit in self._edit_numbers:
                choices[index, self._edit_numbers[edit]] = True
            if edit in reading.suggested:
                choices[index, learnt + reading.suggested.index(edit)] = True
        usable = choices.any(axis=1)
        return network.loss(np.array(rows)[usable], choices[usable], casings[usable])

    def export(self, network: Any) -> Weights:
        return with_common_lemmas(self._reader.to_weights(network.export()), self._common)


def _has_lemma(word: str) -> bool:
    """The treebank spells out initials, but "M." is Mihail only in its own sentences."""
    return word.isalpha() or not (is_blank(word) or (word.isupper() and _INITIAL.fullmatch(word)))


def _gold_lemmas(doc: Doc) -> Iterator[tuple[str, str, str]]:
    for token in doc:
        # The treebank leaves some rare nouns as they stand, which would teach giving up on them.
        copied = token.lemma_.lower() == token.lower_ and _NOUN_WITH_ARTICLE.fullmatch(token.tag_)
        if token.lemma and _has_lemma(token.text) and not copied:
            yield clean(token.text), token.tag_, token.lemma_


@Language.factory(
    "ro_lemmatizer",
    requires=["token.tag"],
    assigns=["token.lemma"],
    default_config={
        "model": {"@architectures": "ro.Lemmatizer.v1", "embedding_width": 32, "hidden_width": 96},
        "overwrite": True,
    },
    default_score_weights={"lemma_acc": 1.0},
)
def make_lemmatizer(
    nlp: Language, name: str, model: Architecture, overwrite: bool
) -> RomanianLemmatizer:
    return RomanianLemmatizer(name, model, overwrite=overwrite)
