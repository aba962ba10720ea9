"""What is to be said, as frozen data. A voice speaks it with no need of spaCy."""

from dataclasses import dataclass
from typing import Literal, get_args

from spacy_ro_components.linguistics.inventory import PHONEMES, STRESS, VOWELS

SOUNDS = (*PHONEMES, *(STRESS + vowel for vowel in VOWELS))
_KNOWN_SOUNDS = frozenset(SOUNDS)

# Break levels after a word. At 0 it leans on the next one.
WORD_BREAK, PHRASE_BREAK, PAUSE_BREAK = 1, 2, 3
MAX_PAUSE = 600.0

Ending = Literal[".", "?", "!", ","]
Kind = Literal["prose", "heading", "item", "dialogue", "aside"]
Tone = Literal["", "question", "continuation"]
ENDINGS = get_args(Ending)


@dataclass(frozen=True, slots=True)
class Prosody:
    """`rate` and `pitch_range` are factors, `pitch` is in semitones and `volume` in decibels."""

    rate: float = 1
    pitch: float = 0
    pitch_range: float = 1
    volume: float = 0

    def __add__(self, other: "Prosody") -> "Prosody":
        return Prosody(
            self.rate * other.rate,
            self.pitch + other.pitch,
            self.pitch_range * other.pitch_range,
            self.volume + other.volume,
        )


@dataclass(frozen=True, slots=True)
class Word:
    """`Word(("k", "ˈa", "s", "ə"))`. `text[start:end]` is where it stands in the text as given.

    `pause` is the silence after it in seconds, or None to let the break and the style decide.
    The word that `asks` is the peak of a wh-question; a question with none rises at its end.
    """

    phonemes: tuple[str, ...]
    text: str = ""
    start: int = 0
    end: int = 0
    break_level: int = WORD_BREAK
    pause: float | None = None
    prosody: Prosody = Prosody()
    tone: Tone = ""
    asks: bool = False

    def __post_init__(self) -> None:
        if not self.phonemes:
            raise ValueError("a word needs at least one phoneme")
        if not _KNOWN_SOUNDS.issuperset(self.phonemes):
            unknown = sorted(set(self.phonemes) - _KNOWN_SOUNDS)
            raise ValueError(f"not Romanian phonemes: {' '.join(unknown)}")
        if self.pause is not None:
            _check_pause(self.pause)

    @property
    def stressed(self) -> bool:
        return any(phoneme.startswith(STRESS) for phoneme in self.phonemes)

    @property
    def ends_phrase(self) -> bool:
        return self.break_level == PAUSE_BREAK or bool(self.pause)


@dataclass(frozen=True, slots=True)
class Sentence:
    """`ending` sets the tune: a statement, a question, an exclamation, or more to come."""

    words: tuple[Word, ...]
    ending: Ending = "."
    kind: Kind = "prose"
    style: str = "neutral"
    ends_paragraph: bool = False
    pause_before: float = 0

    def __post_init__(self) -> None:
        if self.ending not in ENDINGS:
            raise ValueError(f"a sentence must end in one of {' '.join(ENDINGS)}")
        _check_pause(self.pause_before)


@dataclass(frozen=True, slots=True)
class Utterance:
    sentences: tuple[Sentence, ...]


def _check_pause(seconds: float) -> None:
    if not 0 <= seconds <= MAX_PAUSE:
        raise ValueError(f"a pause must be from 0 to {MAX_PAUSE:g} seconds")
