"""A user's own readings of words, one to a line: `Renault = renó`, `Google = /ˈɡuɡəl/`."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from spacy_ro_components.decoding import read_file
from spacy_ro_components.linguistics.letters import standardize, strip_diacritics
from spacy_ro_components.linguistics.normalizing.characters import clean_word
from spacy_ro_components.linguistics.normalizing.text import word_set
from spacy_ro_components.linguistics.pronouncing.foreign_letters import ACUTE, transliterate
from spacy_ro_components.linguistics.pronouncing.ipa import parse_ipa, rough_spelling
from spacy_ro_components.linguistics.pronouncing.phrases import WORD, Said

MAX_LEXICON_BYTES = 10_000_000

_LONGEST_LINE = 200
_ERRORS_SHOWN = 10
_SEPARATORS = "\t=;|,"
_HEADER_WITHIN = 5
_WORD_HEADS = word_set("cuvant cuvantul cuvinte termen nume scris scriere text word term written")
_READING_HEADS = word_set("""
    pronuntie pronuntia pronuntare citire citit rostire transcriere ipa reading pronunciation spoken
""")
_TRANSCRIPTION = re.compile(r"/(.+)/|\[(.+)\]")
_RESPELLING = re.compile(rf"{WORD.pattern}(?:[ -]{WORD.pattern})*")
_SPACES = re.compile(r"\s+")
_IPA_ONLY = re.compile("[ˈˌəɨʃʒʲɡ\u032f\u0361]")


class LexiconError(ValueError):
    """A lexicon cannot be read. The message names each faulty line."""


@dataclass(frozen=True)
class UserLexicon:
    """An entry in lower case matches in any case, and one with a capital only as it is written."""

    readings: dict[str, Said]

    def matches(self, text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[range, Said]]:
        """Given where the tokens lie, yield the longest runs of them that have an entry."""
        first = 0
        while first < len(spans):
            start, best = spans[first][0], None
            for last in range(first, len(spans)):
                if spans[last][1] - start > self._longest:
                    break
                written = _SPACES.sub(" ", clean_word(text[start : spans[last][1]]))
                if said := self.readings.get(written) or self.readings.get(written.lower()):
                    best = range(first, last + 1), said
            if best:
                yield best
            first = best[0].stop if best else first + 1

    @cached_property
    def _longest(self) -> int:
        # The text may have decomposed letters, soft hyphens and wrapped lines.
        return 3 * max(map(len, self.readings), default=0)


def read_lexicon(path: str | Path) -> UserLexicon:
    """Raises OSError, or a LexiconError that names the lines at fault."""
    text = read_file(Path(path), MAX_LEXICON_BYTES, error=LexiconError)
    return parse_lexicon(text, origin=str(path))


def parse_lexicon(text: str, *, origin: str = "the lexicon") -> UserLexicon:
    readings: dict[str, Said] = {}
    first_lines: dict[str, int] = {}
    errors: list[str] = []
    for number, line in _entry_lines(text, origin):
        if len(errors) == _ERRORS_SHOWN:
            errors.append("the lines after these were not read")
            break
        try:
            written, said = _entry(line)
            if readings.setdefault(written, said) != said:
                raise ValueError(f"line {first_lines[written]} reads “{written}” in another way")
            first_lines.setdefault(written, number)
        except ValueError as error:
            errors.append(f"{origin}, line {number}: {error}")
    if errors:
        raise LexiconError("\n".join(errors))
    # One entry may be meant so: "café = cafe".
    if len(readings) > 1 and all(_is_reversed(*entry) for entry in readings.items()):
        raise LexiconError(
            f"{origin} has its accents on the left: put each word before its reading"
        )
    return UserLexicon(readings)


def _entry_lines(text: str, origin: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, without comments, or a table's header and the title above it."""
    lines = enumerate(
        (clean_word(each).strip().strip(_SEPARATORS) for each in text.splitlines()), 1
    )
    # Excel may name the separator on a line of its own.
    kept = ((n, line) for n, line in lines if line not in ("", "sep") and not line.startswith("#"))
    opening = list(islice(kept, _HEADER_WITHIN))
    for place, (number, line) in enumerate(opening):
        cells = [strip_diacritics(cell.lower()) for cell in _cells(line[:_LONGEST_LINE])]
        if len(cells) == 2 and cells[0] in _READING_HEADS and cells[1] in _WORD_HEADS:
            raise LexiconError(f"{origin}, line {number}: put each word before its reading")
        if len(cells) == 2 and cells[0] in _WORD_HEADS and cells[1] in _READING_HEADS:
            return chain(opening[place + 1 :], kept)
        if len(cells) > 1:  # An entry, and no title.
            break
    return chain(opening, kept)


def _is_reversed(written: str, said: Said) -> bool:
    return _without_accents(written) != written and _without_accents(said.text) == said.text


def _cells(line: str) -> list[str]:
    separator = next((each for each in _SEPARATORS if each in line), _SEPARATORS[0])
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _entry(line: str) -> tuple[str, Said]:
    if len(line) > _LONGEST_LINE:
        raise ValueError(f"it is longer than {_LONGEST_LINE} characters")
    match _cells(line):
        case [written, reading]:
            return written, _reading(reading)
        case [accented] if (written := _without_accents(accented)) != accented:
            return written, _reading(accented)
        case _:
            raise ValueError(
                "write “word = reading”, a word with an acute accent (“tabú”), or # before a title"
            )


def _reading(reading: str) -> Said:
    if transcription := _TRANSCRIPTION.fullmatch(reading):
        words = tuple(map(parse_ipa, (transcription[1] or transcription[2]).split()))
        if not words:
            raise ValueError("the transcription is empty")
        return Said(" ".join(map(rough_spelling, words)), words=words)
    if _IPA_ONLY.search(reading):
        raise ValueError(f"put a transcription between slashes: /{reading}/")
    if not _RESPELLING.fullmatch(reading):
        raise ValueError(f"write the reading “{reading}” in letters, or in IPA between slashes")
    for word in WORD.findall(reading):
        accents = unicodedata.normalize("NFD", word).count(ACUTE)
        if accents > 1 or (accents and transliterate(word).stress is None):
            raise ValueError(f"“{word}” may have one acute accent, on its stressed vowel")
    return Said(reading)


def _without_accents(text: str) -> str:
    return standardize(unicodedata.normalize("NFD", text).replace(ACUTE, ""))
