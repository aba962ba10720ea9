"""A sentence as the acoustic model reads it: its sounds, with a symbol for each boundary."""

from ro_tts_engine.utterance import ENDINGS, SOUNDS, Sentence
from spacy_ro_components.linguistics.inventory import STRESS, VOWELS

START, END, SPACE, PAUSE = "^", "$", " ", ","
SYMBOLS = (START, END, SPACE, *ENDINGS, *SOUNDS)


def to_symbols(sentence: Sentence) -> list[str]:
    """For "Da, vin." these are ^ d ˈa , v ˈi n . $"""
    symbols = [START]
    for place, word in enumerate(sentence.words, 1):
        ends_phrase = word.ends_phrase or place == len(sentence.words)
        symbols += _accented(word.phonemes) if ends_phrase and not word.stressed else word.phonemes
        symbols.append(PAUSE if word.ends_phrase else SPACE)
    return [*symbols[:-1], sentence.ending, END]


def _accented(phonemes: tuple[str, ...]) -> tuple[str, ...]:
    """A weak word that has nothing after it to lean on takes a stress of its own."""
    vowels = [place for place, phoneme in enumerate(phonemes) if phoneme in VOWELS]
    if not vowels:
        return phonemes
    return (*phonemes[: vowels[0]], STRESS + phonemes[vowels[0]], *phonemes[vowels[0] + 1 :])
