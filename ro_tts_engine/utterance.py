"""What is to be said, as frozen data. A voice speaks it with no need of spaCy."""

from dataclasses import dataclass
from typing import Literal

from spacy_ro_components.linguistics.inventory import PHONEMES, STRESS, VOWELS

SOUNDS = (*PHONEMES, *(STRESS + vowel for vowel in VOWELS))
_KNOWN_SOUNDS = frozenset(SOUNDS)

Ending = Literal[".", "?", "!", ","]


@dataclass(frozen=True, slots=True)
class Word:
    """`Word(("k", "ˈa", "s", "ə"))`. `text[start:end]` is where it stands in the text as given."""

    phonemes: tuple[str, ...]
    text: str = ""
    start: int = 0
    end: int = 0
    pause_after: bool = False

    def __post_init__(self) -> None:
        if not self.phonemes:
            raise ValueError("a word needs at least one phoneme")
        if unknown := set(self.phonemes) - _KNOWN_SOUNDS:
            raise ValueError(f"not Romanian phonemes: {' '.join(sorted(unknown))}")

    @property
    def stressed(self) -> bool:
        return any(phoneme.startswith(STRESS) for phoneme in self.phonemes)


@dataclass(frozen=True, slots=True)
class Sentence:
    """`ending` sets the tune: a statement, a question, an exclamation, or more to come."""

    words: tuple[Word, ...]
    ending: Ending = "."


@dataclass(frozen=True, slots=True)
class Utterance:
    sentences: tuple[Sentence, ...]
