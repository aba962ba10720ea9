"""A text as the restorer sees it: runs of letters, numbers, signs and sentence breaks."""

import re
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.linguistics.verbatim import PLACEHOLDER
from spacy_ro_components.models.diacritics.marks import MAX_LETTERS, read_marks

LOWER, TITLE, UPPER, INITIAL, SIGN, BREAK = range(6)
SHAPES = 6

SENTENCE_END = "\v"
# Joins texts, so that the last line of one is never taken to run on into the next.
SEPARATOR = "\v\n"

_WORD = re.compile(
    rf"([^\W\d_]+(?:[\u00ad\u0300-\u036f][^\W\d_]*)*|[\r\n\v]\s*|\d+|{PLACEHOLDER}+|\.\.+|\S)"
)
# A short word before a full stop is taken for an abbreviation, unless it ends in a vowel.
_SPACE_AFTER_SENTENCE = re.compile(
    r" (?:(?<=[!?…] )|(?<=[^\s.]{4}\. )|(?<=[aăeiou.]\. )|(?<=[.!?][\"”»] ))"
    r"(?= *[-–—„\"«]? ?[A-ZĂÂÎȘȚ])"
)
_ONE_OF_ITS_KIND = str.maketrans("„”“«»’‘–—‑…", '"""""\'\'---.')


@dataclass(frozen=True)
class Words:
    """One entry for each word. The first and the last are breaks."""

    forms: list[str]
    starts: np.ndarray
    keys: np.ndarray  # Equal for words that differ only in case and diacritics.
    endings: np.ndarray  # [words, 3]: hashes of the last one, two and four letters.
    marks: np.ndarray
    shapes: np.ndarray
    markable: np.ndarray  # Written in the Romanian alphabet, with an a, i, s or t.
    ends_in_a: np.ndarray
    attached: np.ndarray  # No space comes before it.

    def __len__(self) -> int:
        return len(self.forms)


def split_words(text: str) -> Words:
    """Split standard text. A line ends a sentence."""
    text = _SPACE_AFTER_SENTENCE.sub(SENTENCE_END, text)
    pieces = _WORD.split(f"\n{text}\n")
    lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
    forms = pieces[1::2]
    numbers = {form: number for number, form in enumerate(dict.fromkeys(forms))}
    rows = np.array([_describe(form[: MAX_LETTERS + 1]) for form in numbers])[
        [numbers[form] for form in forms]
    ]
    shapes = rows[:, 5]
    shapes[1:][(shapes[1:] == TITLE) & (shapes[:-1] == BREAK)] = INITIAL
    return Words(
        forms=forms,
        starts=lengths.cumsum()[:-1:2] - 1,
        keys=rows[:, 0],
        endings=rows[:, 1:4],
        marks=rows[:, 4],
        shapes=shapes,
        markable=rows[:, 6] > 0,
        ends_in_a=rows[:, 7] > 0,
        attached=lengths[:-1:2] == 0,
    )


def spelling_of(form: str) -> tuple[int, int]:
    """Return a word's key and its marks."""
    description = _describe(form)
    return description[0], description[4]


def is_markable(form: str) -> bool:
    return bool(_describe(form)[6])


@lru_cache(maxsize=1 << 16)
def _describe(form: str) -> tuple[int, ...]:
    """Return a word's key, three endings, marks, shape, and whether markable and ending in a."""
    marks, markable = 0, False
    if form[0].isalpha():
        lower = form.lower()
        bare = lower if lower.isascii() else strip_diacritics(lower)
        shape = LOWER if lower == form else UPPER if form[1:].isupper() else TITLE
        if bare.isascii() and len(bare) <= MAX_LETTERS:
            markable = "a" in bare or "i" in bare or "s" in bare or "t" in bare
            marks = 0 if bare == lower else read_marks(lower)
    elif form.isspace():
        bare, shape = "\n", BREAK
    elif form.isdigit():
        bare, shape = "0" * min(len(form), 4), SIGN
    else:
        bare, shape = form[0].translate(_ONE_OF_ITS_KIND), SIGN
    data = bare.encode(errors="replace")
    endings = crc32(data[-1:], 1), crc32(data[-2:], 2), crc32(data[-4:], 4)
    return crc32(data), *endings, marks, shape, markable, markable and bare[-1] == "a"
