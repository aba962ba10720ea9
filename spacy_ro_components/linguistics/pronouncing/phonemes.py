"""The phonemes of a respelling: "cĭOrbă" -> t͡ʃ ˈo r b ə."""

import re
from typing import cast

from spacy_ro_components.linguistics.inventory import STRESS
from spacy_ro_components.linguistics.pronouncing.respelling import (
    NON_SYLLABIC,
    NUCLEI,
    STRESSED,
    VOWELS,
)

_VOCALIC = f"[{NUCLEI}{NON_SYLLABIC}]"
_FRONT = "[eiEIĕĭ]"

# The first pattern that matches gives the sounds of what it consumes.
_RULES = (
    (f"ch(?={_FRONT})", "k"),
    (f"gh(?={_FRONT})", "ɡ"),
    (f"cĭ(?={_VOCALIC})|c(?={_FRONT})", "t͡ʃ"),
    (f"gĭ(?={_VOCALIC})|g(?={_FRONT})", "d͡ʒ"),
    (f"(?<={_VOCALIC})ĭ|(?<=[eiEIĭ])ĕ|^[ĕĭ]|ĭ(?={_VOCALIC})", "j"),
    ("ĭ", "ʲ"),
    ("ĕ", "e̯"),
    ("ŏ", "o̯"),
    ("ŭ", "w"),
    ("b(?=[sșțt])", "p"),  # absolut, obține
    ("x", "k s"),
    ("ẋ", "ɡ z"),
)
_RULE = re.compile("(?=[bcgxẋĕĭŏŭ])(?:{})".format("|".join(f"({rule})" for rule, _ in _RULES)))

_LETTERS = {"ă": "ə", "â": "ɨ", "î": "ɨ", "c": "k", "g": "ɡ", "j": "ʒ", "ș": "ʃ", "ț": "t͡s"}
_LETTERS |= {
    capital: STRESS + _LETTERS.get(vowel, vowel)
    for vowel, capital in zip(VOWELS, STRESSED, strict=True)
}

# The pronouns and the forms of "a fi" whose first e is read /je/. The noun "Era" is not one.
_IOTATED = re.compile("[eE](?:l|le|ĭ|ŭ|ste|ștĭ)?|erA(?:m|ĭ|ŭ|țĭ)?")


def begins_with_yod(respelling: str) -> bool:
    return _IOTATED.fullmatch(respelling) is not None


def phonemes_of(respelling: str, *, before: str = "", after: str = "") -> list[str]:
    """`before` and `after` are the letters across a hyphen, which decide how an ĭ is read."""
    # A c or g stays hard across a hyphen, as in "c-era", so only a vowel after ĭ counts.
    after = after[:1] if respelling.endswith("ĭ") else ""
    before = before[-1:]
    letters, start = before + respelling + after, len(before)
    end = start + len(respelling)
    phonemes: list[str] = []
    for found in _RULE.finditer(letters, start):
        if found.start() >= end:
            break
        plain = letters[start : found.start()]
        phonemes += map(_LETTERS.get, plain, plain)
        phonemes += _RULES[cast(int, found.lastindex) - 1][1].split()
        start = found.end()
    return phonemes + list(map(_LETTERS.get, letters[start:end], letters[start:end]))
