"""The diacritics of a word as one integer: two bits a letter, the last letter lowest."""

import numpy as np

MAX_LETTERS = 31
SHIFTS = 2 * np.arange(MAX_LETTERS)
# The spellings of each letter that can take a mark, by the value of its two bits.
SPELLINGS = {"a": "aăâ", "i": "iî", "s": "sș", "t": "tț"}

_VALUES = {letter: value for row in SPELLINGS.values() for value, letter in enumerate(row)}
_LOW_BITS = int("01" * MAX_LETTERS, 2)


def read_marks(lower_case: str) -> int:
    """Encode a word: "țară" -> 0b01_00_00_01."""
    marks = 0
    for letter in lower_case:
        marks = marks << 2 | _VALUES.get(letter, 0)
    return marks


def add_marks(word: str, marks: int) -> str:
    """Mark the bare letters of a word, and keep its case: ("Tara", 0b01_00_00_01) -> "Țară"."""
    letters = list(word)
    for back, letter in enumerate(reversed(word)):
        value = marks >> 2 * back & 3
        if value and (spelling := SPELLINGS.get(letter.lower(), "")[value : value + 1]):
            letters[~back] = spelling.upper() if letter.isupper() else spelling
    return "".join(letters)


def keeps(marks: np.ndarray, typed: np.ndarray) -> np.ndarray:
    """Tell where `marks` has every diacritic of `typed`."""
    marked_letters = ((typed | typed >> 1) & _LOW_BITS) * 3
    return marks & marked_letters == typed
