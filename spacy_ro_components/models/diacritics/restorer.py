"""Restoring the diacritics of plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from spacy_ro_components.linguistics.edited import Edited
from spacy_ro_components.linguistics.letters import (
    compose,
    in_old_spelling,
    modernize,
    replace_cedillas,
)
from spacy_ro_components.linguistics.markup import Format, extract_prose
from spacy_ro_components.linguistics.prose import Prose, tidy
from spacy_ro_components.linguistics.verbatim import hide_verbatim
from spacy_ro_components.models.diacritics.habits import weigh
from spacy_ro_components.models.diacritics.marks import add_marks
from spacy_ro_components.models.diacritics.speller import Speller
from spacy_ro_components.models.diacritics.words import SEPARATOR, split_words
from spacy_ro_components.models.weights import Weights, damage_in

KIND, FORMAT_VERSION = "ro_diacritics", 1

_PASSAGE_CHARACTERS = 50_000
# Below this, a word that was left alone is still reported as a choice.
_SURE = 0.99

# The old "sîntem" and "sînteți", typed without diacritics.
_BARE_SINT = re.compile(r"i(?<=\b[Ss]i)(?=nte(?:m|[tț]i)\b)")

_add_marks = lru_cache(maxsize=1 << 14)(add_marks)


class Choice(NamedTuple):
    """A word that was changed, or nearly was. `word` is as long as what it replaces."""

    start: int
    word: str
    probability: float
    runner_up: str


class Restorer:
    """`Restorer.load().restore(["Maine plec."])` gives `["Mâine plec."]`."""

    def __init__(self, weights: Weights) -> None:
        with damage_in(weights.origin):
            self._speller = Speller(weights)

    @classmethod
    def load(cls, pipeline: Path | None = None) -> Self:
        """Read the weights in a pipeline's folder, or the shipped ones, without importing spaCy."""
        return cls(Weights.from_pipeline(pipeline, kind=KIND, version=FORMAT_VERSION))

    def restore(self, texts: Iterable[str]) -> list[str]:
        """Return the texts in NFC, where nothing but diacritics has changed."""
        composed = [compose(text) for text in texts]
        return list(map(apply_choices, composed, self.choose(composed)))

    def restore_marked_up(self, source: str, text_format: Format) -> tuple[str, list[Choice]]:
        """Restore only the prose. Return the whole source in NFC, and the choices in it."""
        source = compose(source)
        prose = extract_prose(source, text_format)
        choices = self.choose([prose.text])[0]
        restored = apply_choices(source, (_in_source(choice, prose) for choice in choices))
        return restored, [each._replace(start=prose.source_offset(each.start)) for each in choices]

    def choose(self, texts: Sequence[str]) -> list[list[Choice]]:
        """Return the choices made in each NFC text, in order."""
        tidied = list(map(tidy, texts))
        choices: list[list[Choice]] = [[] for _ in texts]
        for passages in _batches(prose.text for prose in tidied):
            for passage, choice in self._choose(passages):
                choices[passage.number].append(_in_source(choice, tidied[passage.number]))
        return choices

    def _choose(self, passages: list["_Passage"]) -> Iterator[tuple["_Passage", Choice]]:
        typed = SEPARATOR.join(passage.text for passage in passages)
        standard, sints = _BARE_SINT.subn("î", replace_cedillas(typed))
        words = split_words(modern := modernize(standard))
        if not words.markable.any():
            return
        starts = np.cumsum([0, *(len(passage.text) + len(SEPARATOR) for passage in passages)])
        owners = starts.searchsorted(words.starts, side="right") - 1
        spellings = self._speller.by_counts(words)
        habits = weigh(words, spellings, owners)
        # The network is most of the cost, and would change nothing in careful writing.
        if (doubted := ~habits.careful).any():
            spellings = self._speller.in_context(words, spellings, doubted)
            habits = weigh(words, spellings, owners)
        meant, foreign = habits.meant(), habits.foreign
        meant[~doubted] = np.eye(meant.shape[1])[-1]
        marks = np.column_stack([spellings.marks, words.marks])
        report = meant[:, -1] < _SURE
        if standard != typed:
            report |= (words.marks > 0) & ~foreign  # It may have a cedilla.
        if sints:  # The model was given "suntem", in which it has nothing to restore.
            report |= np.isin(words.starts + 1, [i.start() for i in _BARE_SINT.finditer(typed)])
        at = np.flatnonzero(report & words.markable)
        best, second = np.argsort(-meant[at], axis=1).T[:2]
        second = np.where(meant[at, second] > 0, second, best)
        columns = at, owners[at], words.starts[at] - starts[owners[at]]
        results = marks[at, best], meant[at, best], marks[at, second]
        for i, owner, start, chosen, probability, other in zip(
            *(column.tolist() for column in (*columns, *results)), strict=True
        ):
            form, passage = words.forms[i], passages[owner]
            word, runner_up = _add_marks(form, chosen), _add_marks(form, other)
            if modern != standard:
                old = standard[words.starts[i] : words.starts[i] + len(form)]
                word, runner_up = in_old_spelling(word, old), in_old_spelling(runner_up, old)
            yield passage, Choice(passage.start + start, word, probability, runner_up)


def _in_source(choice: Choice, prose: Prose) -> Choice:
    if not prose.rounds:
        return choice
    return Choice(*prose.respelt(choice.start, choice.word), choice.probability, choice.runner_up)


def apply_choices(text: str, choices: Iterable[Choice]) -> str:
    return Edited(text, ((at, at + len(word), word) for at, word, _, _ in choices)).text


class _Passage(NamedTuple):
    number: int  # Of its text.
    start: int
    text: str


def _batches(texts: Iterable[str]) -> Iterator[list[_Passage]]:
    """Cut long texts and gather short ones, so that memory does not grow with the input."""
    batch: list[_Passage] = []
    size = 0
    for number, text in enumerate(texts):
        text, start = hide_verbatim(text), 0
        while start < len(text):
            end = _passage_end(text, start)
            batch.append(_Passage(number, start, text[start:end]))
            size, start = size + end - start, end
            if size >= _PASSAGE_CHARACTERS // 2:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _passage_end(text: str, start: int) -> int:
    limit = start + _PASSAGE_CHARACTERS
    if limit >= len(text):
        return len(text)
    for gap in "\n", ". ", " ":
        if (end := text.rfind(gap, start + _PASSAGE_CHARACTERS // 2, limit)) > 0:
            return end + len(gap)
    return limit
