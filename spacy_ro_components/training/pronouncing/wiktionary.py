"""Respellings from Wiktionary's transcriptions: "p j a t r ə" -> "pĭAtră"."""

import re
from collections import defaultdict
from pathlib import Path

from spacy_ro_components.linguistics.inventory import STRESS
from spacy_ro_components.linguistics.pronouncing.respelling import (
    MARKED,
    NUCLEI,
    VOWELS,
    stress_of,
)
from spacy_ro_components.training.pronouncing.glides import without_doubtful_glides
from spacy_ro_components.training.reading import read_rows

ROMANIAN_WORD = re.compile("[a-pr-vxzăâîșț]+")

_VOWEL_OF = {"ă": "ə", "â": "ɨ", "î": "ɨ"}
_GLIDES_OF = {"e": ("e̯", "j"), "i": ("j", "ʲ", "i̯"), "o": ("o̯", "w"), "u": ("w", "u̯")}
_VOCALIC = {*"aeiouəɨ", *(glide for glides in _GLIDES_OF.values() for glide in glides)}

# Faults that recur in the transcriptions.
_REPAIRS = (
    (r"(?<=[cg])I(ŏ|ŭ)(?=[^aAeE])", lambda found: "ĭ" + {"ŏ": "O", "ŭ": "U"}[found[1]]),
    (r"(?<=[cg])i(ŏ|ŭ)(?=[^aAeE])", lambda found: "ĭ" + {"ŏ": "o", "ŭ": "u"}[found[1]]),
    (r"Oa(?=.)", "ŏA"),
    (r"Ual(?=ă?$)", "uAl"),
    (r"(?<=c)i(?=ŏA)", "ĭ"),
    (rf"(?<=[{NUCLEI}])i(?=[aeAE])(?<![iI]i)", "ĭ"),
    (r"^i(?=[aeAE])", "ĭ"),
    (r"(?<=[^aeiouăâîAEIOUĂÂÎ])i(?=u$)", "ĭ"),
    (r"(?<=[AEIOĂÂ])u$", "ŭ"),
    (r"(?<=[aeiouAEIOUĂÂ])i$", "ĭ"),
)


def read_wiktionary(path: Path) -> dict[str, list[str]]:
    respellings = defaultdict(list)
    for word, transcription in read_rows(path, "word", "IPA"):
        if ROMANIAN_WORD.fullmatch(word) and (respelling := respell(word, transcription)):
            respellings[word].append(respelling)
    return dict(respellings)


def respell(word: str, transcription: str) -> str | None:
    """Return None where the transcription does not fit the letters or gives no one stress."""
    sounds, stressed = [], False
    for sound in transcription.replace("iː", "i j").split():
        if sound == STRESS:
            stressed = True
        elif sound in _VOCALIC:
            is_nucleus = sound in "aeiouəɨ"
            sounds.append((sound, stressed and is_nucleus))
            stressed = stressed and not is_nucleus
    respelling = _align(word, sounds)
    if respelling is None:
        return None
    if stress_of(respelling) is None and len(re.findall(f"[{VOWELS}]", respelling)) == 1:
        respelling = re.sub(f"[{VOWELS}]", lambda found: found[0].upper(), respelling)
    if sum(letter.isupper() for letter in respelling) != 1:
        return None
    for pattern, replacement in _REPAIRS:
        respelling = re.sub(pattern, replacement, respelling)  # type: ignore[call-overload]
    return without_doubtful_glides(respelling)


def _align(word: str, sounds: list[tuple[str, bool]], done: str = "") -> str | None:
    """Match the vowel letters that follow `done` to the vowels and glides."""
    while len(done) < len(word) and word[len(done)] not in VOWELS:
        done += word[len(done)]
    if len(done) == len(word):
        return None if sounds else done
    letter = word[len(done)]
    sound, stressed = sounds[0] if sounds else ("", False)
    choices = []
    if sound == _VOWEL_OF.get(letter, letter):
        choices.append((letter.upper() if stressed else letter, 1))
    if sound in _GLIDES_OF.get(letter, ()):
        choices.append((MARKED[letter], 1))
    if sound in ("j", "w"):  # A glide with no letter, as in "este".
        choices.append(("", 1))
    if letter in "ei" and done.endswith(("c", "g", "h")):  # A letter with no sound, as in "ciur".
        choices.append((MARKED[letter], 0))
    attempts = (_align(word, sounds[used:], done + written) for written, used in choices)
    return next(filter(None, attempts), None)
