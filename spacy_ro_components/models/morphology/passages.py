"""Treebank sentences laid out, and spoilt, in the ways that real text is. For training."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.models.morphology.tagging import Gap

# The treebank ends 96% of its sentences with a full stop.
_OTHER_ENDS = [("?", "QUEST"), ("!", "EXCL")] * 3 + [("...", "HELLIP"), ("…", "HELLIP")]
_OTHER_LAST_LETTER = {"a": "ă", "ă": "a"}


@dataclass
class Passage:
    words: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    starts: list[bool] = field(default_factory=list)


def make_passages(sentences: Sequence[Passage], *, noise: float) -> Iterator[Passage]:
    """Join sentences a few at a time. `noise` scales how often their spelling is spoilt."""
    first = 0
    while first < len(sentences):
        last = first + random.choice((1, 1, 2, 4, 6, 10))
        passage = _lay_out(sentences[first:last])
        passage.words = _spoil(passage.words, noise)
        yield passage
        first = last


def _lay_out(sentences: Sequence[Passage]) -> Passage:
    layout = random.choices(["running", "lines", "wrapped", "tokenised"], [70, 12, 12, 6])[0]
    passage = Passage()
    for sentence in sentences:
        start = len(passage.words)
        passage.words += sentence.words
        passage.gaps += sentence.gaps
        passage.tags += sentence.tags
        passage.starts += sentence.starts
        passage.gaps[start] = Gap.LINE_BREAK if layout == "lines" else Gap.SPACE
        if len(sentence.words) > 1 and sentence.words[-1] == ".":
            _vary_end(passage, may_drop=layout == "lines" or sentence is sentences[-1])
    if layout == "tokenised":
        passage.gaps = [Gap.SPACE] * len(passage.gaps)
    if layout == "wrapped":
        for index, gap in enumerate(passage.gaps):
            if gap == Gap.SPACE and random.random() < 0.1:
                passage.gaps[index] = Gap.LINE_BREAK
    return passage


def _vary_end(passage: Passage, *, may_drop: bool) -> None:
    if may_drop and random.random() < 0.25:
        for column in (passage.words, passage.gaps, passage.tags, passage.starts):
            column.pop()
    elif random.random() < 0.08:
        passage.words[-1], passage.tags[-1] = random.choice(_OTHER_ENDS)


def _spoil(words: list[str], noise: float) -> list[str]:
    for change, share in ((str.lower, 0.03), (str.upper, 0.01), (strip_diacritics, 0.03)):
        if random.random() < share * noise:
            words = [change(word) for word in words]
    return [_misrestore(word) if random.random() < 0.015 * noise else word for word in words]


def misspell(word: str) -> str:
    """Now and then a word in capitals, or wrongly restored, whose lemma is to stay the same."""
    chance = random.random()
    if chance < 0.02:
        return word.upper() if chance < 0.01 else word.capitalize()
    return _misrestore(word) if chance < 0.04 else word


def _misrestore(word: str) -> str:
    """A diacritics restorer mostly errs on a final a or ă, and on words it does not know."""
    if len(word) > 3 and word[-1] in _OTHER_LAST_LETTER:
        return word[:-1] + _OTHER_LAST_LETTER[word[-1]]
    return strip_diacritics(word)
