"""ro_pronouncer: syllables, stress and phonemes."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from spacy.attrs import IDX, LEMMA, ORTH, SPACY, TAG
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ro_components.linguistics.normalizing.characters import clean_word, is_reading
from spacy_ro_components.linguistics.pronouncing.homographs import Tagged, overruled_classes
from spacy_ro_components.linguistics.pronouncing.phrases import (
    JOINERS,
    Phrase,
    Pronunciation,
    Said,
    pronounce,
)
from spacy_ro_components.linguistics.pronouncing.user_lexicon import UserLexicon, read_lexicon
from spacy_ro_components.linguistics.pronouncing.word_classes import word_class
from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.respeller import Respeller
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.pipeline.extensions import set_token_values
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
    lexicon: UserLexicon | None = None

    def build_runtime(self, weights: Weights) -> _Speller:
        return _Speller(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        phrases = [list(_phrases(doc, self.lexicon)) for doc in docs]
        known = self.runtime(phrase for of_doc in phrases for phrase in of_doc)
        for doc, of_doc in zip(docs, phrases, strict=True):
            tokens = [token for phrase in of_doc for token in known[phrase]]
            for name, values in (
                ("stressed", [token.stressed for token in tokens]),
                ("syllables", [token.syllables.copy() for token in tokens]),
                ("pronunciation", [list(map(list, token.words)) for token in tokens]),
            ):
                set_token_values(doc, name, values, overwrite=True)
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


def _phrases(doc: Doc, lexicon: UserLexicon | None) -> Iterator[Phrase]:
    if not len(doc):
        return
    tokens = _as_said(doc)
    if lexicon is not None:
        _apply_lexicon(lexicon, doc, tokens)
    texts = ["", *(said.text for said in tokens), "."]
    start, before = 0, ""
    for end, space in enumerate(doc.to_array(SPACY).tolist(), start=1):
        text, following = texts[end], texts[end + 1]
        if space or not _are_joined(text, following):
            is_emphatic = following[:1] in _SENTENCE_ENDS or _asks(before, texts[start + 1])
            yield Phrase(tuple(tokens[start:end]), is_emphatic)
            start, before = end, text if text.strip() else before


def _as_said(doc: Doc) -> list[Said]:
    strings = doc.vocab.strings
    stored: dict[Any, Any] = doc.user_data
    *codes, offsets = doc.to_array([ORTH, TAG, LEMMA, IDX]).T.tolist()
    read = [*map(_read_token, *(map(strings.__getitem__, column) for column in codes))]
    places = [index for index, (word, _) in enumerate(read) if word.text.strip()]
    classes = overruled_classes([read[index][0] for index in places])
    overruled = {places[number]: found for number, found in classes.items()}
    tokens = []
    for index, ((_, plain), offset) in enumerate(zip(read, offsets, strict=True)):
        text = plain.text
        spoken = stored.get(("._.", "spoken", offset, None))
        said = Said(text, overruled[index]) if index in overruled else plain
        if spoken is not None and spoken != text:
            is_new = is_reading(text, spoken)
            said = Said(spoken, written=text) if is_new else said._replace(text=spoken)
        tokens.append(said)
    return tokens


@lru_cache(maxsize=_REMEMBERED_PHRASES)
def _read_token(text: str, tag: str, lemma: str) -> tuple[Tagged, Said]:
    text = clean_word(text)
    word = Tagged(text.lower(), tag, clean_word(lemma).lower())
    return word, Said(text, word_class(tag), word.lemma)


def _apply_lexicon(lexicon: UserLexicon, doc: Doc, tokens: list[Said]) -> None:
    spans = [(token.idx, token.idx + len(token)) for token in doc]
    text = doc.text
    # An entry also holds for a name that ro_diacritics took for a Romanian word.
    given = doc._.original_text or text
    for version in [given, text] if given != text and len(given) == len(text) else [text]:
        for run, said in lexicon.matches(version, spans):
            tokens[run.start : run.stop] = [said, *[Said("")] * (len(run) - 1)]
            # The normalizer's reading of "PSD" took in its "-ul", which is now unsaid.
            for index in range(run.stop, len(tokens)):
                if tokens[index].text or spans[index - 1][1] < spans[index][0]:
                    break
                tokens[index] = Said(doc[index].text)


def _asks(before: str, text: str) -> bool:
    """The "ce" of "Ce faci?" and of "de ce" is stressed, unlike that of "tot ce vrei"."""
    return text == "Ce" or (text == "ce" and before in ("de", "De"))


def _are_joined(left: str, right: str) -> bool:
    if not left or not right or right == ".":
        return False
    return left[-1] in JOINERS or right[0] in JOINERS


@Language.factory(
    "ro_pronouncer",
    default_config={
        "model": {"@architectures": "ro.Respeller.v1", "bits": 22, "kept": 1_200_000},
        "lexicon": None,
        "scorer": None,
    },
    assigns=["token._.syllables", "token._.stressed", "token._.pronunciation"],
)
def make_pronouncer(
    nlp: Language, name: str, model: Architecture, lexicon: str | None, scorer: Callable | None
) -> Pronouncer:
    """`lexicon` is the path of a file of the user's own readings."""
    pronouncer = Pronouncer(name, model, scorer=scorer)
    if lexicon is not None:
        pronouncer.lexicon = read_lexicon(lexicon)
    return pronouncer
