"""RACAI's lexicons of stress, syllables and phonemes, and how their notations map to ours.

They state no terms, so nothing that ships is trained on them.
"""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from spacy.tokens import Token

from spacy_ro_components.linguistics.pronouncing.foreign_letters import ACUTE
from spacy_ro_components.linguistics.pronouncing.respelling import VOWELS
from spacy_ro_components.training.reading import read_rows

FOLDER = "eval/racai_ssla"

_VOWEL = re.compile(f"[{VOWELS}wy]")
_GLIDE_BETWEEN_VOWELS = re.compile(f"(?<=[{VOWELS}])[iu][{VOWELS}]")
_PHONEMES = {
    **{"@": "ə", "a@": "ɨ", "e@": "e̯", "o@": "o̯", "ij": "ʲ", "g": "ɡ", "-": ""},
    **{"ts": "t͡s", "ch": "t͡ʃ", "dz": "d͡ʒ", "sh": "ʃ", "zh": "ʒ"},
}
# Where RACAI has a convention of its own, or two spellings of one sound, both sides are made alike.
_CONVENTIONS = (
    (r"(?<=[aeiouəɨ]) [ijʲ]$", " j"),  # cai
    (r"(?<=[aeiouəɨ]) u$", " w"),  # leu
    (r"\bi w\b", "j u"),  # studiu
    (r"(t͡ʃ|d͡ʒ) (?:j|i(?= [ou])) ", r"\1 "),  # ciorbă
    (r"(?<=[aeiouəɨ]) j i$", " i j"),  # femeii
    (r"e e̯ a", "e j a"),  # ideea
    (r"(?<=[kɡ]) ʲ$", " i"),  # vechi
    (r"(?<=[^aeiouəɨ]) j (?=[ae])", " i "),  # piatră, piele
    (r"\bi j\b", "i i"),  # fiicele, stațiile
    (r"(?<=[sz]) j o n", " i o n"),  # național
)


class Part(StrEnum):
    """Rules and settings are chosen on the first, and figures are reported on the second."""

    TRAIN = "train"
    TEST = "test"


class Item(NamedTuple):
    word: str
    answer: str
    tag: str = ""


class Task(NamedTuple):
    read: Callable[[Path, Part], Iterator[Item]]
    is_right: Callable[[Token, Item], bool]


def read_stress(data: Path, part: Part) -> Iterator[Item]:
    """The answer is the index of the marked letter."""
    for word, tag, index in _rows(data / FOLDER / f"stress.{part}.tsv.xz", "tag", "index"):
        yield Item(word, index, tag)


def read_syllables(data: Path, part: Part) -> Iterator[Item]:
    """The source has no split, so one word in ten is the test part."""
    for word, hyphenated in _rows(data / FOLDER / "syllables.tsv.xz", "syllables"):
        if (crc32(word.encode()) % 10 == 1) == (part is Part.TEST):
            # Its script cuts the consonant off an elided word: "n-tre-bam" has two syllables.
            yield Item(word, re.sub("^([mn])-", r"\1", hyphenated))


def read_phonemes(data: Path, part: Part) -> Iterator[Item]:
    """The answer has RACAI's symbols, one for each letter."""
    for word, symbols in _rows(data / FOLDER / f"g2p_aligned.{part}.tsv", "symbols"):
        yield Item(word, symbols)


def stressed_letters(item: Item) -> list[int]:
    """RACAI marks both "trăí-a" and "tră-iá" as tră'ia."""
    index = int(item.answer)
    return [index, index + 1] if _GLIDE_BETWEEN_VOWELS.match(item.word, index) else [index]


def in_ipa(symbols: str) -> list[str]:
    return [ipa for each in re.split("[ .]", symbols) if (ipa := _PHONEMES.get(each, each))]


def _has_its_stress(token: Token, item: Item) -> bool:
    # The main stress of a compound is its last.
    before, accent, _ = token._.stressed.rpartition(ACUTE)
    return bool(accent) and len(before.replace(ACUTE, "")) - 1 in stressed_letters(item)


def _has_its_syllables(token: Token, item: Item) -> bool:
    return "-".join(token._.syllables) == item.answer


def _has_its_phonemes(token: Token, item: Item) -> bool:
    return _by_one_convention(token._.phonemes) == _by_one_convention(in_ipa(item.answer))


def _has_its_very_symbols(token: Token, item: Item) -> bool:
    return token._.phonemes == in_ipa(item.answer)


TASKS = {
    "stress": Task(read_stress, _has_its_stress),
    "syllables": Task(read_syllables, _has_its_syllables),
    "phonemes": Task(read_phonemes, _has_its_phonemes),
    "phonemes, symbol for symbol": Task(read_phonemes, _has_its_very_symbols),
}


def reported_words(data: Path) -> set[str]:
    return {item.word for task in TASKS.values() for item in task.read(data, Part.TEST)}


def _by_one_convention(phonemes: list[str]) -> str:
    text = " ".join(phonemes)
    for pattern, replacement in _CONVENTIONS:
        text = re.sub(pattern, replacement, text)
    return text


def _rows(path: Path, *columns: str) -> Iterator[list[str]]:
    """Leave out what is not a word: abbreviations, phrases joined by "_", and HTML entities."""
    for row in read_rows(path, "word", *columns):
        if _VOWEL.search(row[0]) and row[0].replace("-", "").isalpha():
            yield row
