"""RACAI's lexicons of stress, syllables and phonemes, and how their notations map to ours.

They state no terms, so nothing that ships is trained on them.
"""

import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from spacy_ro_components.linguistics.pronouncing.respelling import VOWELS

FOLDER = "eval/racai_ssla"

_PHONEMES = {
    **{"@": "ə", "a@": "ɨ", "e@": "e̯", "o@": "o̯", "ij": "ʲ", "g": "ɡ", "-": ""},
    **{"ts": "t͡s", "ch": "t͡ʃ", "dz": "d͡ʒ", "sh": "ʃ", "zh": "ʒ"},
}
# What RACAI writes in two ways, or does not tell apart, is made alike on both sides.
_NEUTRALISED = (
    (r"(t͡ʃ|d͡ʒ) [ji] (?=[ou]|o̯)|(t͡ʃ|d͡ʒ) j ", r"\1\2 "),  # the i of "ciorbă"
    (r"(?<=[aeiouəɨ]) [ijʲ]$", " j"),  # final i and u after a vowel
    (r"(?<=[aeiouəɨ]) u$", " w"),
)


class Item(NamedTuple):
    word: str
    answer: str
    tag: str = ""


def is_dev(word: str) -> bool:
    """One word in five is for tuning. Figures are reported on the others."""
    return crc32(word.encode()) % 5 == 0


def read_stress(data: Path, split: str) -> Iterator[Item]:
    """The answer is the index of the stressed letter, which may be a glide before the vowel."""
    for word, tag, index, _ in _rows(data / FOLDER / f"stress.{split}.tsv.xz"):
        yield Item(word, index, tag)


def read_syllables(data: Path) -> Iterator[Item]:
    for word, hyphenated, _ in _rows(data / FOLDER / "syllables.tsv.xz"):
        yield Item(word, hyphenated)


def read_phonemes(data: Path, split: str) -> Iterator[Item]:
    """The answer has RACAI's symbols, one for each letter."""
    for word, symbols in _rows(data / FOLDER / f"g2p_aligned.{split}.tsv"):
        yield Item(word, symbols)


def in_ipa(symbols: str) -> list[str]:
    return [ipa for each in re.split("[ .]", symbols) if (ipa := _PHONEMES.get(each, each))]


def neutralised(phonemes: list[str]) -> str:
    text = " ".join(phonemes)
    for pattern, replacement in _NEUTRALISED:
        text = re.sub(pattern, replacement, text)
    return text


def stressed_syllable(syllables: list[str], index: int) -> int:
    """RACAI marks "trăia" as tră'ia, so stresses are compared by the syllable that they fall in."""
    for number, syllable in enumerate(syllables):
        index -= len(syllable)
        if index < 0:
            return number
    return len(syllables)


def _rows(path: Path) -> Iterator[list[str]]:
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            row = line.rstrip("\n").split("\t")
            if re.search(f"[{VOWELS}]", row[0]):
                yield row
