"""ro_tagger: MSD tags, the Universal Dependencies annotation that they imply, and sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.scorer import Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example

from spacy_ro_components.models.architecture import Architecture
from spacy_ro_components.models.morphology import architectures  # noqa: F401
from spacy_ro_components.models.morphology.passages import Passage, make_passages
from spacy_ro_components.models.morphology.resources import Lexicon, WordVectors
from spacy_ro_components.models.morphology.spelling import is_blank
from spacy_ro_components.models.morphology.tagging import Gap, TagPredictor, WordReader
from spacy_ro_components.models.weights import Weights, WeightsError
from spacy_ro_components.pipeline import extensions  # noqa: F401
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe

if TYPE_CHECKING:
    from torch import Tensor

_SPACE_ANALYSIS = ("_SP", "SPACE", "")
_ANALYSIS = ["TAG", "POS", "MORPH"]
_STARTS, _UNSET, _CONTINUES = 1, 0, -1


@dataclass
class _Stretch:
    """The words between two certain sentence boundaries, without whitespace tokens."""

    positions: list[int] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    after_blank_line: bool = False


class RomanianTagger(TrainedPipe[TagPredictor]):
    """Predicts the MSD and looks up UPOS and features from it, so that they always agree."""

    factory = "ro_tagger"

    def __init__(self, name: str, model: Architecture, *, overwrite: bool = True) -> None:
        super().__init__(name, model, scorer=_score)
        self.overwrite = overwrite

    @property
    def labels(self) -> tuple[str, ...]:
        try:
            analyses = self._analyses if self._trainer else self.weights.settings["analyses"]
        except WeightsError:  # spaCy asks for labels before it loads or trains anything.
            return ()
        return tuple(tag for tag, _, _ in analyses)

    def build_runtime(self, weights: Weights) -> TagPredictor:
        return TagPredictor(weights)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        for doc in docs:
            if len(doc):
                self.set_annotations(doc, *self.predict(doc))
        return docs

    def predict(self, doc: Doc) -> tuple[np.ndarray, np.ndarray]:
        """Return each token's index in `labels` (-1 for whitespace), and its SENT_START."""
        given = doc.to_array("SENT_START").astype(np.int64)
        tags = np.full(len(doc), -1)
        starts = np.zeros(len(doc), dtype=bool)
        for stretch in _stretches(doc[:], given.tolist()):
            tags[stretch.positions], found = self.runtime(stretch.words, stretch.gaps)
            found[0] = stretch.after_blank_line
            starts[stretch.positions] = found
        starts[0] = True
        return tags, np.where(given == _UNSET, np.where(starts, _STARTS, _CONTINUES), given)

    def set_annotations(self, doc: Doc, tags: np.ndarray, starts: np.ndarray) -> None:
        analyses, vocab = self.weights.settings["analyses"], doc.vocab
        distinct, which = np.unique(tags, return_inverse=True)
        found = [analyses[index] if index >= 0 else _SPACE_ANALYSIS for index in distinct.tolist()]
        codes = [
            (vocab.strings.add(tag), POS_IDS[pos], vocab.morphology.add(features))
            for tag, pos, features in found
        ]
        values = np.array(codes, dtype=np.uint64)[which]
        if not self.overwrite:
            given = doc.to_array(_ANALYSIS)
            values = np.where(given[:, :1] != 0, given, values)
        doc.from_array(_ANALYSIS, values)
        if not doc.has_annotation("DEP"):  # A parse settles the sentences.
            doc.from_array(["SENT_START"], starts.astype(np.uint64))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        lexicon: Lexicon | None = None,
        vectors: WordVectors | None = None,
        noise: float = 1.0,
    ) -> None:
        words: Counter[str] = Counter()
        implied: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for example in get_examples():
            for token in example.reference:
                if token.tag and not is_blank(token.text):
                    words[token.text] += 1
                    implied[token.tag_][token.pos_, str(token.morph)] += 1
        if not words:
            raise ValueError(f"{self.name} needs examples with tags (XPOS) to be trained")
        self._analyses = [(tag, *implied[tag].most_common(1)[0][0]) for tag in sorted(implied)]
        self._reader, tables = WordReader.learn(words, lexicon, vectors)
        self._noise = noise
        self.start_training(self.model.build(tags=sorted(implied), **tables))

    def compute_loss(self, network: Any, examples: list[Example]) -> "Tensor":
        from spacy_ro_components.models.networks.tagger import IGNORED

        number = {tag: index for index, tag in enumerate(self.labels)}
        sentences = [sentence for eg in examples for sentence in _gold_sentences(eg.reference)]
        rows, tags, starts = [], [], []
        for passage in make_passages(sentences, noise=self._noise):
            rows.append(self._reader(passage.words, passage.gaps))
            tags += [IGNORED, *(number.get(tag, IGNORED) for tag in passage.tags), IGNORED]
            starts += [IGNORED, IGNORED, *passage.starts[1:], IGNORED]
        return network.loss(np.concatenate(rows), np.array(tags), np.array(starts))

    def export(self, network: Any) -> Weights:
        graphs = {"tagger": network.export()}
        return Weights({"analyses": self._analyses}, graphs, self._reader.to_arrays())


def _stretches(span: Span, given_starts: list[int]) -> Iterator[_Stretch]:
    stretch, spaced, line_breaks = _Stretch(), True, 0
    for token, given in zip(span, given_starts, strict=True):
        word = token.text
        if given == _STARTS and stretch.words:
            yield stretch
            stretch = _Stretch()
        if is_blank(word):
            spaced = True
            line_breaks += len(f"{word}.".replace("\u2029", "\n\n").splitlines()) - 1
            continue
        if line_breaks > 1 and given == _UNSET and stretch.words:
            yield stretch
            stretch = _Stretch(after_blank_line=True)
        stretch.positions.append(token.i)
        stretch.words.append(word)
        stretch.gaps.append(Gap.LINE_BREAK if line_breaks else Gap.SPACE if spaced else Gap.NONE)
        spaced, line_breaks = bool(token.whitespace_), 0
    if stretch.words:
        yield stretch


def _gold_sentences(doc: Doc) -> Iterator[Passage]:
    for stretch in _stretches(doc[:], doc.to_array("SENT_START").astype(np.int64).tolist()):
        tags = [doc[position].tag_ for position in stretch.positions]
        yield Passage(stretch.words, stretch.gaps, tags, [True] + [False] * (len(tags) - 1))


def _score(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    examples = list(examples)
    scores = Scorer.score_spans(
        examples, "sents", has_annotation=lambda doc: doc.has_annotation("SENT_START")
    )
    del scores["sents_per_type"]
    for attribute in ("tag", "pos"):
        scores |= Scorer.score_token_attr(examples, attribute)
    return scores | Scorer.score_token_attr(
        examples, "morph", getter=lambda token, _: token.morph.key
    )


@Language.factory(
    "ro_tagger",
    assigns=["token.tag", "token.pos", "token.morph", "token.is_sent_start", "doc.sents"],
    default_config={
        "model": {
            "@architectures": "ro.Tagger.v1",
            "embedding_width": 64,
            "encoder": {"@architectures": "ro.BiLSTMEncoder.v1", "width": 256, "depth": 2},
        },
        "overwrite": True,
    },
    default_score_weights={"tag_acc": 0.9, "pos_acc": 0.0, "morph_acc": 0.0, "sents_f": 0.1},
)
def make_tagger(nlp: Language, name: str, model: Architecture, overwrite: bool) -> RomanianTagger:
    return RomanianTagger(name, model, overwrite=overwrite)
