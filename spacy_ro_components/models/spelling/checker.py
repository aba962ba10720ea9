"""Checking and correcting the spelling of Romanian or English text."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from spacy_ro_components.linguistics.letters import (
    in_old_spelling,
    modernize,
    plain,
    replace_cedillas,
    strip_diacritics,
)
from spacy_ro_components.linguistics.prose import Prose, tidy
from spacy_ro_components.linguistics.verbatim import hide_verbatim
from spacy_ro_components.models.diacritics.restorer import Restorer
from spacy_ro_components.models.spelling.findings import Misspelling, apply_corrections
from spacy_ro_components.models.spelling.options import Language, Options
from spacy_ro_components.models.spelling.romanian import Line, Romanian, Verdict
from spacy_ro_components.models.weights import Weights, damage_in

if TYPE_CHECKING:
    from spacy_ro_components.models.spelling.english import English

KIND, FORMAT_VERSION = "ro_spellcheck", 1

# A very long line is read in pieces, so that memory does not grow with it.
_LINE = re.compile(r"[^\r\n]{1,5000}\S{0,100}")
# A line may be English if the mean log probability of its words in Romanian is below this.
_HARDLY_ROMANIAN = -9.5
_ENGLISH_ODDS = 4.0
# What a word counts for in a language that does not have it.
_UNLISTED = -17.0
_ROMANIAN = Verdict.RIGHT, Verdict.UNMARKED
_DEFAULTS = Options()


class Spellchecker:
    """`Spellchecker.load().correct("Nam văzut nimic.")` gives "N-am văzut nimic."."""

    def __init__(self, weights: Weights) -> None:
        with damage_in(weights.origin):
            self._romanian = Romanian(weights)

    @classmethod
    def load(cls, pipeline: Path | None = None) -> Self:
        """Read the weights in a pipeline's folder, or the shipped ones, without importing spaCy."""
        return cls(Weights.from_pipeline(pipeline, kind=KIND, version=FORMAT_VERSION))

    def check(self, text: str, options: Options = _DEFAULTS) -> list[Misspelling]:
        """Return the mistakes in order, each with its suggestions."""
        prose = tidy(text)
        return [
            _in_source(misspelling, start, prose)
            for start, line, checker in self._lines(prose.text, options)
            for misspelling in checker.check(line)
            if not _is_own(misspelling, options)
        ]

    def corrections(self, text: str, options: Options = _DEFAULTS) -> list[Misspelling]:
        """Return the mistakes whose first suggestion has a probability above the threshold.

        The spelling of before 1993 is no mistake here, and no line end is taken away.
        """
        prose = tidy(text)
        sure: list[Misspelling] = []
        for start, line, checker in self._lines(modernize(prose.text), options):
            found = [each for each in checker.check(line) if each.probability > options.threshold]
            if checker is self._romanian and line.lacks_diacritics():
                found = self._with_restored_diacritics(line.text, found, options.threshold)
            sure += [_as_correction(each, start, prose) for each in found]
        return [each for each in sure if _keeps_lines(each) and not _is_own(each, options)]

    def correct(self, text: str, options: Options = _DEFAULTS) -> str:
        return apply_corrections(text, self.corrections(text, options))

    @cached_property
    def _english(self) -> "English":
        from spacy_ro_components.models.spelling.english import English

        return English()

    @cached_property
    def _restorer(self) -> Restorer:
        return Restorer.load()

    def _lines(
        self, text: str, options: Options
    ) -> Iterator[tuple[int, Line, "Romanian | English"]]:
        for piece in _LINE.finditer(hide_verbatim(text)):
            line = Line(piece[0], self._romanian, diacritics=options.diacritics)
            english = options.language == Language.ENGLISH or (
                options.language == Language.AUTO and self._is_english(line)
            )
            yield piece.start(), line, self._english if english else self._romanian

    def _is_english(self, line: Line) -> bool:
        # Names say nothing of the language.
        words = [
            entry
            for at, entry in enumerate(line.entries)
            if entry.verdict is not Verdict.SIGN and not line.is_capitalised(at)
        ]
        in_romanian = sum(
            max(entry.word.weight, _UNLISTED) if entry.verdict in _ROMANIAN else _UNLISTED
            for entry in words
        )
        if in_romanian >= _HARDLY_ROMANIAN * len(words):
            return False
        in_english = sum(max(self._english.weight(entry.lower), _UNLISTED) for entry in words)
        return in_english > in_romanian + _ENGLISH_ODDS

    def _with_restored_diacritics(
        self, text: str, found: list[Misspelling], threshold: float
    ) -> list[Misspelling]:
        """A line typed with no diacritics needs them on its real words too: "la tara"."""
        kept = [m for m in found if strip_diacritics(m.suggestions[0]) != m.text]
        taken = {offset for m in kept for offset in range(m.start, m.end)}
        for start, word, probability, _ in self._restorer.choose([text])[0]:
            end = start + len(word)
            if word != text[start:end] and start not in taken and probability > threshold:
                kept.append(Misspelling(start, end, text[start:end], (word,), probability))
        return sorted(kept)


def _in_source(found: Misspelling, line_start: int, prose: Prose) -> Misspelling:
    start, end = prose.source_span(line_start + found.start, line_start + found.end)
    return found._replace(start=start, end=end, text=prose.source[start:end])


def _as_correction(found: Misspelling, line_start: int, prose: Prose) -> Misspelling:
    """Where only diacritics change, the word keeps its old î, soft hyphens and line ends."""
    start, (meant, *others) = line_start + found.start, found.suggestions
    if strip_diacritics(meant) == strip_diacritics(replace_cedillas(found.text)):
        meant = in_old_spelling(meant, prose.text[start : start + len(meant)])
        _, respelt = prose.respelt(start, meant)
        meant = respelt if tidy(respelt).text == meant or "\n" in respelt else meant
    return _in_source(found._replace(suggestions=(meant, *others)), line_start, prose)


def _keeps_lines(found: Misspelling) -> bool:
    return len(found.text.splitlines()) == len(found.suggestions[0].splitlines())


def _is_own(misspelling: Misspelling, options: Options) -> bool:
    return not options.own_words.isdisjoint(plain(misspelling.text).lower().split())
