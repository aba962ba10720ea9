"""A Doc's words as the tagger reads them: without whitespace, between certain boundaries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from spacy.tokens import Doc

from spacy_ro_components.linguistics.letters import UNSEEN
from spacy_ro_components.linguistics.prose import tidy
from spacy_ro_components.models.morphology.passages import Passage, Word
from spacy_ro_components.models.morphology.spelling import is_blank
from spacy_ro_components.models.morphology.tagging import Gap
from spacy_ro_components.pipeline.columns import text_of, token_texts

# The values of SENT_START.
STARTS, UNSET, CONTINUES = 1, 0, -1

_CLOSERS = frozenset("\"'”’»)]")


@dataclass
class Stretch:
    positions: list[int] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    starts_sentence: bool = False


def sentence_starts(doc: Doc) -> np.ndarray:
    return doc.to_array("SENT_START").astype(np.int64)


def stretches(doc: Doc) -> Iterator[Stretch]:
    """Cut at the sentence starts that the Doc has, at blank lines, and at "? X" or "! X"."""
    stretch, spaced, line_breaks = Stretch(), True, 0
    none, space = Gap.NONE, Gap.SPACE
    texts = token_texts(doc)
    joints = _joints(doc, texts)
    tokens = zip(texts, doc.to_array("SPACY").tolist(), sentence_starts(doc).tolist(), strict=True)
    for position, (word, space_after, given) in enumerate(tokens):
        if given == STARTS and stretch.words:
            yield stretch
            stretch = Stretch()
        if not word.isalpha() and is_blank(word):
            seen = joints.get(position, UNSEEN.sub("", word))
            spaced = spaced or space_after or bool(seen)
            line_breaks += len(f"{seen}.".replace("\u2029", "\n\n").splitlines()) - 1
            continue
        if given == UNSET and stretch.words:
            # The treebank has too few questions and exclamations for the model to be sure of them.
            exclaimed = stretch.words[-1] in ("?", "!") and spaced and word[0].isupper()
            if line_breaks > 1 or exclaimed:
                yield stretch
                stretch = Stretch(starts_sentence=True)
        stretch.positions.append(position)
        stretch.words.append(word)
        stretch.gaps.append(Gap.LINE_BREAK if line_breaks else space if spaced else none)
        spaced, line_breaks = space_after, 0
    if stretch.words:
        yield stretch


def _joints(doc: Doc, texts: list[str]) -> dict[int, str]:
    """The positions of the line ends that only wrap a line, and the " " or "" that each means."""
    if "\n" not in (letters := "".join(texts)) and "\r" not in letters:
        return {}
    prose = tidy(text_of(doc))
    kept = [prose.source_offset(end.start()) for end in re.finditer("\n", prose.text)]
    real = set((doc.to_array("IDX").searchsorted(np.array(kept, np.uint64), "right") - 1).tolist())
    return {
        position: "" if texts[position - 1].endswith(("-", "\xad")) else " "
        for position, text in enumerate(texts)
        if ("\n" in text or "\r" in text) and position not in real
    }


def keep_closers(stretch: Stretch, starts: np.ndarray) -> None:
    """A quote or bracket that is attached to the end of a sentence belongs to it: `plec."|Apoi`."""
    for place in np.flatnonzero(starts[stretch.positions]).tolist():
        end = place
        while (
            end < len(stretch.words)
            and stretch.gaps[end] == Gap.NONE
            and stretch.words[end] in _CLOSERS
        ):
            end += 1
        if end > place and (end == len(stretch.words) or stretch.gaps[end] != Gap.NONE):
            starts[stretch.positions[place]] = False
            starts[stretch.positions[end : end + 1]] = True


def gold_sentences(doc: Doc) -> Iterator[Passage]:
    for stretch in stretches(doc):
        place_of = {position: place for place, position in enumerate(stretch.positions)}
        sentence = []
        for (position, place), gap in zip(place_of.items(), stretch.gaps, strict=True):
            token = doc[position]
            head = place_of.get(token.head.i)
            arc = (0, "") if head is None else (head - place, token.dep_)
            sentence.append(Word(token.text, gap, token.tag_, place == 0, *arc))
        yield sentence
