"""Reading a transcription as people type it: "ˈɡu.ɡəl" -> ɡ ˈu ɡ ə l."""

import re
import unicodedata
from collections.abc import Sequence

from spacy_ro_components.linguistics.inventory import PHONEMES, STRESS, VOWELS
from spacy_ro_components.linguistics.pronouncing.foreign_letters import ACUTE

_OTHER_SPELLINGS = {
    **{"g": "ɡ", "'": STRESS, "i̯": "j", "u̯": "w", "ǝ": "ə", "ɾ": "r", "ŋ": "n"},
    **{"ts": "t͡s", "ʦ": "t͡s", "tʃ": "t͡ʃ", "ʧ": "t͡ʃ", "dʒ": "d͡ʒ", "ʤ": "d͡ʒ"},
}
_UNHEARD = ".ˌː-‿"
# The other letters of the IPA, by the Romanian sound that is nearest.
_NEAREST_TABLE = """a:ɑɒɐʌɶ e:ɛæøœ i:ɪyʏ o:ɔ u:ʊʉ ə:ɜɘɵɞɤ ər:ɚɝ ɨ:ɯ t:θʈ d:ðɖɗ k:cq ɡ:ɟɢɣɠʛʄ b:ɓʙ
f:ɸ v:βʋⱱ ʃ:ɕʂɧ ʒ:ʑʐ h:xχħɦʜ m:ɱ n:ɲɳɴ l:ɫɭʎʟɬɮɺ r:ɹɻʀʁɽ j:ʝɥɰ w:ʍ
:ʔʕʡʢʘǀǁǂǃʰʷˠˤⁿˡʼ˞ˑ˥˦˧˨˩|‖↗↘ꜛꜜ"""
_NEAREST = {
    ord(letter): sound
    for sound, letters in (pair.split(":") for pair in _NEAREST_TABLE.split())
    for letter in letters
}
_DIACRITIC = re.compile("(?<![eoiu])\u032f|[\u0300-\u032e\u0330-\u036f]")
_SYMBOL = re.compile("|".join(sorted([*PHONEMES, *_OTHER_SPELLINGS], key=len, reverse=True)) + "|.")
_LETTERS = {
    **{"ə": "ă", "ɨ": "î", "j": "i", "w": "u", "e̯": "e", "o̯": "o", "ʲ": "i", "ɡ": "g"},
    **{"t͡s": "ț", "t͡ʃ": "c", "d͡ʒ": "g", "ʃ": "ș", "ʒ": "j"},
}


def parse_ipa(word: str) -> tuple[str, ...]:
    """The stress mark may stand before its syllable or its vowel. Raises ValueError."""
    phonemes = _phonemes(word)
    vowels = sum(each.removeprefix(STRESS) in VOWELS for each in phonemes)
    if not vowels:
        raise ValueError(f"/{word}/ lacks a vowel")
    if vowels > 1 and not _is_stressed(phonemes):
        raise ValueError(f"put {STRESS} before the stressed syllable of /{word}/")
    return _with_stress(phonemes)


def nearest_phonemes(word: str) -> tuple[str, ...]:
    """As `parse_ipa`, for the IPA of any language and with or without stress: θɪŋk -> t ˈi n k."""
    letters = unicodedata.normalize("NFD", word.replace("ç", "h")).translate(_NEAREST)
    if not (phonemes := _phonemes(_DIACRITIC.sub("", letters))):
        raise ValueError(f"/{word[:40]}/ has no sound")
    return _with_stress(phonemes)


def _phonemes(word: str) -> list[str]:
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
    if stress:
        raise ValueError(f"/{word[:40]}/ lacks a vowel after its stress mark")
    return phonemes


def _is_stressed(phonemes: list[str]) -> bool:
    return any(each.startswith(STRESS) for each in phonemes)


def _with_stress(phonemes: list[str]) -> tuple[str, ...]:
    """Unless it is marked, it is on the last vowel that does not end the word, as is most usual."""
    vowels = [at for at, each in enumerate(phonemes) if each in VOWELS]
    if _is_stressed(phonemes) or not vowels:
        return tuple(phonemes)
    at = max((at for at in vowels if at < len(phonemes) - 1), default=vowels[0])
    return (*phonemes[:at], STRESS + phonemes[at], *phonemes[at + 1 :])


def rough_spelling(phonemes: Sequence[str]) -> str:
    """Letters to show the stress and the syllables by: ɡ ˈu ɡ ə l -> "gúgăl"."""
    sounds = [phoneme.removeprefix(STRESS) for phoneme in phonemes]
    return "".join(
        _LETTERS.get(sound, sound) + ACUTE * (sound != phoneme)
        for sound, phoneme in zip(sounds, phonemes, strict=True)
    )
