"""Reading a transcription as people type it: "ˈɡu.ɡəl" -> ɡ ˈu ɡ ə l."""

import re
from collections.abc import Sequence

from spacy_ro_components.linguistics.inventory import PHONEMES, STRESS, VOWELS
from spacy_ro_components.linguistics.pronouncing.foreign_letters import ACUTE

_OTHER_SPELLINGS = {
    **{"g": "ɡ", "'": STRESS, "i̯": "j", "u̯": "w", "ǝ": "ə", "ɾ": "r", "ŋ": "n"},
    **{"ts": "t͡s", "ʦ": "t͡s", "tʃ": "t͡ʃ", "ʧ": "t͡ʃ", "dʒ": "d͡ʒ", "ʤ": "d͡ʒ"},
}
_UNHEARD = ".ˌː-‿"
_SYMBOL = re.compile("|".join(sorted([*PHONEMES, *_OTHER_SPELLINGS], key=len, reverse=True)) + "|.")
_LETTERS = {
    **{"ə": "ă", "ɨ": "î", "j": "i", "w": "u", "e̯": "e", "o̯": "o", "ʲ": "i", "ɡ": "g"},
    **{"t͡s": "ț", "t͡ʃ": "c", "d͡ʒ": "g", "ʃ": "ș", "ʒ": "j"},
}


def parse_ipa(word: str) -> tuple[str, ...]:
    """The stress mark may stand before its syllable or its vowel. Raises ValueError."""
    phonemes, stress = [], ""
    for written in _SYMBOL.findall(word):
        symbol = _OTHER_SPELLINGS.get(written, written)
        if symbol == STRESS:
            stress = STRESS
        elif symbol in VOWELS:
            phonemes.append(stress + symbol)
            stress = ""
        elif symbol in PHONEMES:
            phonemes.append(symbol)
        elif symbol not in _UNHEARD:
            raise ValueError(f"“{written}” is not a Romanian sound; use {' '.join(PHONEMES)}")
    vowels = [at for at, each in enumerate(phonemes) if each.removeprefix(STRESS) in VOWELS]
    if stress or not vowels:
        raise ValueError(f"/{word}/ lacks a vowel" + " after its stress mark" * bool(stress))
    if not any(each.startswith(STRESS) for each in phonemes):
        if len(vowels) > 1:
            raise ValueError(f"put {STRESS} before the stressed syllable of /{word}/")
        phonemes[vowels[0]] = STRESS + phonemes[vowels[0]]
    return tuple(phonemes)


def rough_spelling(phonemes: Sequence[str]) -> str:
    """Letters to show the stress and the syllables by: ɡ ˈu ɡ ə l -> "gúgăl"."""
    sounds = [phoneme.removeprefix(STRESS) for phoneme in phonemes]
    return "".join(
        _LETTERS.get(sound, sound) + ACUTE * (sound != phoneme)
        for sound, phoneme in zip(sounds, phonemes, strict=True)
    )
