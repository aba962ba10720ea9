"""ro_pronouncer: syllables, stress and phonemes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from spacy.attrs import IDX, LEMMA, ORTH, SPACY, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ro_components.linguistics.letters import standardize
from spacy_ro_components.linguistics.pronouncing.phrases import (
    JOINERS,
    Phrase,
    Pronunciation,
    Said,
    pronounce,
)
from spacy_ro_components.linguistics.pronouncing.word_classes import word_class
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.respeller import Respeller
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.pipeline import extensions  # noqa: F401
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

if TYPE_CHECKING:
    from torch import Tensor

# In a reference Doc's user data: a query and its right respelling for each token.
GOLD = "ro_pronouncer.gold"

_REMEMBERED_PHRASES = 50_000
_SENTENCE_ENDS = frozenset(".?!…")


class _Speller:
    """The respeller, with a memory of the phrases that it has already read."""

    def __init__(self, weights: Weights) -> None:
        self._respeller = Respeller(weights)
        self._known: dict[Phrase, list[Pronunciation]] = {}

    def __call__(self, phrases: Iterable[Phrase]) -> dict[Phrase, list[Pronunciation]]:
        # Replaced and never cleared, since another thread may be reading it.
        if len(self._known) > _REMEMBERED_PHRASES:
            self._known = {}
        known = self._known
        new = [phrase for phrase in dict.fromkeys(phrases) if phrase not in known]
        known.update(zip(new, pronounce(new, self._respeller), strict=True))
        return known


class Pronouncer(TrainedPipe[_Speller]):
    """Reads `token._.spoken`, or else the token's text. Tags and lemmas settle homographs."""

    factory = "ro_pronouncer"

    def build_runtime(self, weights: Weights) -> _Speller:
        return _Speller(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        phrases = [list(_phrases(doc)) for doc in docs]
        known = self.runtime(phrase for of_doc in phrases for phrase in of_doc)
        for doc, of_doc in zip(docs, phrases, strict=True):
            # The keys of `token._`, which would itself cost more than the pronunciation.
            stored = doc.user_data
            tokens = (token for phrase in of_doc for token in known[phrase])
            for offset, token in zip(doc.to_array(IDX).tolist(), tokens, strict=True):
                stored["._.", "stressed", offset, None] = token.stressed
                stored["._.", "syllables", offset, None] = token.syllables.copy()
                stored["._.", "pronunciation", offset, None] = [w.copy() for w in token.words]
        return docs

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.start_training(self.model.build())

    def compute_loss(self, network: Any, examples: list[Example]) -> "Tensor":
        gold = [pair for example in examples for pair in example.reference.user_data[GOLD]]
        return network.loss(*zip(*gold, strict=True))

    def export(self, network: Any) -> Weights:
        return network.export()


def _phrases(doc: Doc) -> Iterator[Phrase]:
    if not len(doc):
        return
    strings, stored = doc.vocab.strings, doc.user_data
    rows = doc.to_array([ORTH, IDX, TAG, LEMMA, SPACY]).tolist()
    texts = [
        strings[orth] if (spoken := stored.get(("._.", "spoken", offset, None))) is None else spoken
        for orth, offset, *_ in rows
    ]
    tokens: list[Said] = []
    for (*_, tag, lemma, space), text, following in zip(
        rows, texts, [*texts[1:], "."], strict=True
    ):
        tokens.append(Said(text, word_class(strings[tag]), standardize(strings[lemma]).lower()))
        if space or not _are_joined(text, following):
            yield Phrase(tuple(tokens), following[:1] in _SENTENCE_ENDS)
            tokens = []


def _are_joined(left: str, right: str) -> bool:
    if not left or not right or right == ".":
        return False
    return left[-1] in JOINERS or right[0] in JOINERS


@Language.factory(
    "ro_pronouncer",
    default_config={
        "model": {"@architectures": "ro.Respeller.v1", "bits": 22, "kept": 600_000},
        "scorer": None,
    },
    assigns=["token._.syllables", "token._.stressed", "token._.pronunciation"],
)
def make_pronouncer(
    nlp: Language, name: str, model: Architecture, scorer: Callable | None
) -> Pronouncer:
    return Pronouncer(name, model, scorer=scorer)
