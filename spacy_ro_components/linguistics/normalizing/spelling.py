"""Letters by name, and whether a string of them can be read as a word: "PSD" -> "pe se dé"."""

import re
import unicodedata

from spacy_ro_components.linguistics.alphabet import LETTER_NAMES
from spacy_ro_components.linguistics.normalizing.text import STRESS_MARK, pattern

# Acronyms use the second name of these letters: "se re le" is commoner than "es er el".
_NAMES = LETTER_NAMES | {letter: f"{letter}e" for letter in "flmnrs"}
_VOWEL = "[aeiouyăâî]"
_CONSONANT = "[^aeiouyăâî]"
_ONSET = (
    "(?:[sșz]?(?:[bcfghpv][lr]|[dt]r|[cg]h)|[sș][cfklmnptvw]|z[bdgmv]|[pst]h|ps|gn|c[nv]"
    f"|{_CONSONANT})"
)
_CODA = (
    "(?:[lnrs][cdfgkpstț]|[cfpx][stț]|[mlr][bpf]|[rl][hlmnșvz]|mp?t|n[zș]|[stg]m|mn|nc[tț]|șt"
    f"|[cg]h|ck|ss|{_CONSONANT})"
)
_SYLLABLES = pattern(f"{_ONSET}?{_VOWEL}{{1,4}}(?:{_CODA}?{_ONSET}{_VOWEL}{{1,4}})*+{_CODA}?")


def spell(letters: str, ending: str = "") -> str:
    """Name each letter, stress the last, and attach an ending to it: "pe se déul"."""
    # Unmarked, the letter E would be read as the verb "e", with a glide.
    names = [_name(letter) for letter in letters.lower()]
    names = [_stress(name) if name == "e" else name for name in names[:-1]] + [_stress(names[-1])]
    return " ".join(names) + ending


def has_vowel(word: str) -> bool:
    return bool(word.lower().strip("bcdfghjklmnpqrsștțvwxz"))


def is_pronounceable(word: str) -> bool:
    """Tell whether the letters fall into Romanian syllables: "ANAF" does and "ANPC" does not."""
    return _SYLLABLES.fullmatch(word.lower()) is not None


def _name(letter: str) -> str:
    return _NAMES.get(letter) or _NAMES.get(unicodedata.normalize("NFD", letter)[0], letter)


def _stress(name: str) -> str:
    if name == "igrec":
        return f"i{STRESS_MARK}grec"
    return re.sub("[aeiouăâî](?=[^aeiouăâî]*$)", rf"\g<0>{STRESS_MARK}", name)
