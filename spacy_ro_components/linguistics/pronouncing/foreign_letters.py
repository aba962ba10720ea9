"""Any written word in the letters of Romanian: "Müller" -> "miuler", "Пушкин" -> "pușkin"."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from spacy_ro_components.linguistics.pronouncing.respelling import (
    MARKED,
    NUCLEI,
    VOWELS,
    spelling_of,
)

ACUTE = "\u0301"


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_LETTERS = _table(
    """y:i w:u q:k ä:e ö:io ő:io ü:iu ű:iu ñ:ni ç:s š:ș ž:j č:ci ß:s æ:e œ:e þ:t ð:d ı:î ã:ă ǎ:ă
    α:a β:v γ:g δ:d ε:e ζ:z η:i θ:t ι:i κ:k λ:l μ:m ν:n ξ:x ο:o π:p ρ:r σ:s ς:s τ:t υ:i φ:f χ:h
    ψ:ps ω:o а:a б:b в:v г:g д:d е:e ё:io ж:j з:z и:i й:i к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u
    ф:f х:h ц:ț ч:ci ш:ș щ:șci ъ:ă ы:î ь:i э:e ю:iu я:ia і:i ї:i є:ie ґ:g ј:i"""
) | {letter: letter for letter in "abcdefghijklmnoprstuvxzăâîșț"}
_LATIN_NAME = re.compile(r"LATIN .*LETTER (?:\w+ )*?([A-Z])(?: WITH .*)?")
_LETTER_AND_MARKS = re.compile(r".[\u0300-\u036f]*")

# Letters read together, in words that Romanian spelling could not have made. Each reading is
# as long as the letters, with "_" where one is not read.
_SEQUENCES = _table("qu:kv ck:k_ th:t_ ph:f_ tz:ț_ sh:ș_ wh:u_ oo:u_ ee:i_")
_FOREIGN_SEQUENCE = re.compile(
    r"qu|ck|(?<!pos)th|ph|wh|(?<!p)(?<!pos)tz|(?<!de)(?<!tran)sh|(?<=[bflgtw])(?:oo|ee)(?=[dfgkt](?:s|[bl].*)?$)"
    r"|([bdfgklmprstz])\1(?<!subb)(?<!transs)(?<!interr)(?<!perr)(?<!gg(?=[ei]))|cc(?![ei])|nn$"
)
_LOOKS_FOREIGN = re.compile(f"[^abcdefghijklmnoprstuvxzăâîșț]|{_FOREIGN_SEQUENCE.pattern}")
# Capitalised, with such letters and no Romanian ending: Washington, Kennedy, Müller.
_FOREIGN_NAME = re.compile(
    rf"(?=[A-Z])(?i:(?=.*(?:[wyäöü]|{_FOREIGN_SEQUENCE.pattern}))[a-zäöü]+(?<![aeiou])(?<!ul)(?<!lor))"
)
_GLIDING = re.compile("(?i)[wyöü]")
_NUCLEUS = re.compile(f"[{NUCLEI}]")


class Transliteration(NamedTuple):
    spelling: str
    # For each letter of `spelling`, where the letter that it comes from lies in the word.
    origins: list[int]
    stress: int | None  # The vowel that the writer marked with an acute accent.


def transliterate(word: str) -> Transliteration:
    """Letters of a script that is not Latin, Greek or Cyrillic are left out."""
    lower = word.lower()
    if len(lower) == len(word) and not _LOOKS_FOREIGN.search(lower):
        return Transliteration(lower, list(range(len(word))), None)
    written = list(_LETTER_AND_MARKS.finditer(word))
    bases = "".join(found[0].lower()[0] for found in written)
    sequences = {
        found.start() + offset: reading.strip("_")
        for found in _FOREIGN_SEQUENCE.finditer(bases)
        for offset, reading in enumerate(_SEQUENCES.get(found[0], "_" + found[0][0]))
    }
    readings, origins, stress = [], [], None
    for index, found in enumerate(written):
        reading, is_accented = _read_letter(found[0])
        reading = sequences.get(index, reading)
        readings.append(reading)
        origins += [found.start()] * len(reading)
        if is_accented and reading and reading[-1] in VOWELS:
            stress = len(origins) - 1
    return Transliteration("".join(readings), origins, stress)


def stress_of_foreign_name(word: str, letters: Transliteration) -> int | None:
    """Most such names are English or German, and stressed on their first vowel."""
    first = _FOREIGN_NAME.fullmatch(word) and re.search("(?i)[aeiouäöü]|(?<=.)y", word)
    if not first:
        return None
    read = [i for i, origin in enumerate(letters.origins) if origin == first.start()]
    return read[-1] if read and letters.spelling[read[-1]] in VOWELS else None


def with_loan_letters(word: str, loan: str) -> str:
    """Put a loan's own w and y back into the word that respells it: "uíschi" -> "wíschy"."""
    if word.startswith("u") and loan[:1] in ("w", "W"):
        word = "w" + word[1:]
    if word.endswith("i") and loan.lower().removesuffix("s").endswith(("y", "ie", "ee")):
        word = word[:-1] + "y"
    return word


def with_foreign_glides(respelling: str, word: str, letters: Transliteration) -> str:
    """What the model could not see: a w or the i of ü is a glide, and a y is never whispered."""
    if not _GLIDING.search(word):
        return respelling
    read = ["", *respelling, ""]
    for index, origin in enumerate(letters.origins, start=1):
        pair, after = word[origin].lower() + read[index], spelling_of(read[index + 1])
        beside_vowel = _NUCLEUS.search(read[index - 1] + read[index + 1])
        if pair == "wU" and _NUCLEUS.match(after):
            read[index : index + 2] = MARKED["u"], after.upper()
        elif pair == "yĭ" and not beside_vowel:
            read[index] = "i"
        elif pair in ("wu", "öi", "üi") and beside_vowel:
            read[index] = MARKED[read[index]]
    return "".join(read)


@lru_cache(maxsize=4096)
def _read_letter(written: str) -> tuple[str, bool]:
    decomposed = unicodedata.normalize("NFKD", written).lower()
    plain = unicodedata.normalize("NFC", decomposed.replace(ACUTE, ""))
    reading = _LETTERS.get(plain) or "".join(map(_read_base, decomposed))
    return reading, ACUTE in decomposed


def _read_base(letter: str) -> str:
    if latin := _LATIN_NAME.fullmatch(unicodedata.name(letter, "")):
        letter = latin[1].lower()
    return _LETTERS.get(letter, "")
