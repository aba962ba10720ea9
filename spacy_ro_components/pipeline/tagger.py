"""ro_tagger: MSD tags, the Universal Dependencies annotation that they imply, and sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.morphology import architectures  # noqa: F401
from spacy_ro_components.models.morphology.batches import Batch
from spacy_ro_components.models.morphology.passages import make_lanes
from spacy_ro_components.models.morphology.resources import Lexicon, WordVectors
from spacy_ro_components.models.morphology.spelling import is_blank
from spacy_ro_components.models.morphology.tagging import (
    FORMAT_VERSION,
    KIND,
    TagPredictor,
    WordReader,
)
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.pipeline import extensions  # noqa: F401
from spacy_ro_components.pipeline.columns import read_columns, write_columns
from spacy_ro_components.pipeline.stretches import (
    CONTINUES,
    STARTS,
    UNSET,
    gold_sentences,
    keep_closers,
    sentence_starts,
    stretches,
)
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

if TYPE_CHECKING:
    from torch import Tensor

    from spacy_ro_components.pipeline.parser import RomanianParser

# In a reference's user_data: what each of its words counts for when rare features are dropped.
WORD_WEIGHT = "ro_word_weight"

_SPACE_ANALYSIS = ("_SP", "SPACE", "")
_ANALYSIS = ["TAG", "POS", "MORPH"]
_INPUT = ["ORTH", "SPACY"]
_LONG_DOC = 20_000


class _Reading(NamedTuple):
    """What a tagger made of a Doc: a state for each word, at these positions among the tokens."""

    reader: TagPredictor
    tokens: np.ndarray
    positions: np.ndarray
    states: np.ndarray


# Not in `doc.tensor`, which belongs to the tok2vec of a pipeline that the tagger is added to.
_READINGS: WeakKeyDictionary[Doc, _Reading] = WeakKeyDictionary()


class RomanianTagger(TrainedPipe[TagPredictor]):
    """Predicts the MSD and looks up UPOS and features from it, so that they always agree."""

    factory = KIND
    format_version = FORMAT_VERSION
    batch_tokens = 10_000

    def __init__(self, name: str, model: Architecture, *, overwrite: bool = True) -> None:
        super().__init__(name, model, scorer=_score)
        self.overwrite = overwrite
        self.parser: RomanianParser | None = None  # One that reads its states says so here.

    def read_labels(self) -> Iterable[str]:
        analyses = self._analyses if self._trainer else self.weights.settings["analyses"]
        return (tag for tag, _, _ in analyses)

    def build_runtime(self, weights: Weights) -> TagPredictor:
        return TagPredictor(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        keep_states = self.parser is not None and self.parser.is_enabled
        for doc in filter(len, docs):
            self.set_annotations(doc, *self.predict(doc, keep_states=keep_states))
        return docs

    def predict(self, doc: Doc, *, keep_states: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """Return each token's index in `labels` (-1 for whitespace), and its SENT_START."""
        given = sentence_starts(doc)
        tags = np.full(len(doc), -1)
        starts = np.zeros(len(doc), dtype=bool)
        # Half precision is slow to convert, and worth that only where memory counts.
        states = np.empty((0, 0), dtype=np.float16 if len(doc) > _LONG_DOC else np.float32)
        words = 0
        for stretch in stretches(doc):
            waiting = np.array(stretch.positions)
            for scores, its_starts, its_states in self.runtime(stretch.words, stretch.gaps):
                window, waiting = waiting[: len(scores)], waiting[len(scores) :]
                tags[window], starts[window] = scores.argmax(axis=1), its_starts
                if keep_states:
                    if not words:
                        states = np.empty((len(doc), its_states.shape[1]), dtype=states.dtype)
                    states[words : words + len(window)] = its_states
                    words += len(window)
            keep_closers(stretch, starts)
            starts[stretch.positions[0]] = stretch.starts_sentence
        starts[0] = True
        if keep_states:
            positions = np.flatnonzero(tags >= 0)
            _READINGS[doc] = _Reading(self.runtime, read_columns(doc, _INPUT), positions, states)
        return tags, np.where(given == UNSET, np.where(starts, STARTS, CONTINUES), given)

    def take_states(self, doc: Doc) -> tuple[np.ndarray, np.ndarray]:
        """Return the positions of the Doc's words, and the encoder's state for each.

        They are those kept from tagging it, unless its tokens have changed since.
        """
        kept = _READINGS.pop(doc, None)
        if (
            kept is None
            or kept.reader is not self.runtime
            or not np.array_equal(kept.tokens, read_columns(doc, _INPUT))
        ):
            self.predict(doc, keep_states=True)
            kept = _READINGS.pop(doc)
        return kept.positions, kept.states

    def set_annotations(self, doc: Doc, tags: np.ndarray, starts: np.ndarray) -> None:
        analyses, vocab = self.runtime.analyses, doc.vocab
        distinct, which = np.unique(tags, return_inverse=True)
        found = [analyses[index] if index >= 0 else _SPACE_ANALYSIS for index in distinct.tolist()]
        codes = [
            (vocab.strings.add(tag), POS_IDS[pos], _morph_key(vocab, features))
            for tag, pos, features in found
        ]
        values = np.array(codes, dtype=np.uint64)[which]
        if not self.overwrite:
            given = read_columns(doc, _ANALYSIS)
            values = np.where(given[:, :1] != 0, given, values)
        write_columns(doc, _ANALYSIS, values)
        if not doc.has_annotation("DEP"):  # A parse settles the sentences.
            write_columns(doc, ["SENT_START"], starts)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        lexicon: Lexicon | None = None,
        vectors: WordVectors | None = None,
        noise: float = 1.0,
        start: Path | None = None,
    ) -> None:
        """`start` is a pipeline to go on training, made by the same config from the same words."""
        words: defaultdict[str, float] = defaultdict(float)
        implied: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for example in get_examples():
            weight = example.reference.user_data.get(WORD_WEIGHT, 1)
            for token in example.reference:
                if token.tag and not is_blank(token.text):
                    words[token.text] += weight
                    implied[token.tag_][token.pos_, str(token.morph)] += 1
        if not words:
            raise ValueError(f"{self.name} needs examples with tags (XPOS) to be trained")
        self._analyses = [(tag, *implied[tag].most_common(1)[0][0]) for tag in sorted(implied)]
        self._reader, tables = WordReader.learn(words, lexicon, vectors)
        self._noise = noise
        self._checkpoint = None if start is None else Path(start) / self.name
        self._relations: Sequence[str] = ()
        if self._checkpoint is not None:  # New labels may have done away with a rare tag.
            self._analyses = self._read(self._checkpoint).settings["analyses"]
        network = self.model.build(tags=[tag for tag, _, _ in self._analyses], **tables)
        # A parser's parameters are stored with the tagger's, and loaded when it joins.
        self.start_training(network, checkpoint=None if self.parser else self._checkpoint)

    def train_with(self, parser: Any, relations: Sequence[str]) -> None:
        """From now on, train this parser network too, through the tagger's encoder."""
        if self._trainer is None:
            raise ValueError(f"a parser is trained together with {self.name}: initialize both")
        network: Any = self._trainer.network
        if parser.width != network.encoder.width:
            raise ValueError(f"the parser's encoder must be as wide as that of {self.name}")
        network.parser, self._relations = parser, relations
        self.start_training(network, checkpoint=self._checkpoint)

    def compute_loss(self, network: Any, examples: list[Example]) -> "Tensor":
        sentences = [sentence for eg in examples for sentence in gold_sentences(eg.reference)]
        lanes = make_lanes(sentences, noise=self._noise)
        return network.loss(Batch.of(lanes, self._reader, self.labels, self._relations))

    def export(self, network: Any) -> Weights:
        graphs = {"tagger": network.export()}
        return Weights({"analyses": self._analyses}, graphs, self._reader.to_arrays())


def _morph_key(vocab: Vocab, features: str) -> int:
    """`Morphology.add` parses the features even if it has them."""
    key = vocab.strings[features]
    return key if features and vocab.morphology.get(key) else vocab.morphology.add(features)


def _score(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    examples = list(examples)
    scores = Scorer.score_spans(
        examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START")
    )
    del scores["sents_per_type"]
    for attribute in ("tag", "pos"):
        scores |= Scorer.score_token_attr(examples, attribute)
    return scores | Scorer.score_token_attr(
        examples, "morph", getter=lambda token, _: str(token.morph)
    )


@Language.factory(
    "ro_tagger",
    assigns=["token.tag", "token.pos", "token.morph", "token.is_sent_start", "doc.sents"],
    default_config={
        "model": {
            "@architectures": "ro.Tagger.v1",
            "embedding_width": 64,
            "encoder": {"@architectures": "ro.BiLSTMEncoder.v1", "width": 224, "depth": 2},
        },
        "overwrite": True,
    },
    default_score_weights={"tag_acc": 0.9, "pos_acc": 0.0, "morph_acc": 0.0, "sents_f": 0.1},
)
def make_tagger(nlp: Language, name: str, model: Architecture, overwrite: bool) -> RomanianTagger:
    return RomanianTagger(name, model, overwrite=overwrite)
