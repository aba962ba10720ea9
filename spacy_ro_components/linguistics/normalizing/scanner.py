"""Find what is not an ordinary word, trying the classes of token from the narrowest on."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from spacy_ro_components.linguistics.normalizing import (
    abbreviations,
    acronyms,
    dashes,
    dates,
    fractions,
    loans,
    ordinals,
    phones,
    quantities,
    references,
    romans,
    symbols,
    times,
    units,
    web,
)
from spacy_ro_components.linguistics.normalizing.spelling import has_vowel
from spacy_ro_components.linguistics.normalizing.text import LETTER, LOWER, UPPER, Found, Text

Recognizer = Callable[[Text, int], list[Found] | None]

_AT_DIGIT: tuple[Recognizer, ...] = (
    web.recognize,
    dates.recognize,
    times.recognize,
    phones.recognize,
    ordinals.recognize,
    references.recognize_item,
    references.recognize,
    fractions.recognize,
    quantities.recognize,
)
_AT_LETTER: tuple[Recognizer, ...] = (
    web.recognize,
    references.recognize_item,
    dates.recognize_month,
    abbreviations.recognize,
    symbols.recognize_times,
    ordinals.recognize,
    romans.recognize,
    quantities.recognize,
    units.recognize,
    loans.recognize,
    acronyms.recognize,
)
_AT_SIGN: tuple[Recognizer, ...] = (
    web.recognize,
    phones.recognize,
    references.recognize_item,
    dates.recognize_decade,
    fractions.recognize,
    quantities.recognize,
    units.recognize,
    symbols.recognize,
)
_RECOGNIZERS = (_AT_DIGIT, _AT_LETTER, (dashes.recognize,), _AT_SIGN)

_CHUNK = re.compile(r"\S+")
_ATOM = re.compile(rf"(\d+)|({LETTER}+)|([-–—−])|(\.\.\.|\.(?=\d)|[^.,;!?„”\"«»)])")
_PLAIN = re.compile(rf"""[„"«(]*([{UPPER}]?[{LOWER}]*(?:-[{LOWER}]+)*)[.,;:!?…”"»)]*""")
_SUSPECT = abbreviations.WRITTEN | units.STANDALONE | {*loans.CHAT, *dates.MONTH_ABBREVIATIONS}
_LONGEST_WORD = 40


def scan(text: Text) -> Iterator[Found]:
    """Yield what is found, in order and without overlap."""
    at = 0
    for chunk in _CHUNK.finditer(text.chars):
        written = chunk[0]
        if len(written) <= _LONGEST_WORD and _is_ordinary(written):
            continue
        at = max(at, chunk.start())
        while atom := _ATOM.search(text.chars, at, chunk.end()):
            at = atom.end()
            for recognize in _RECOGNIZERS[(atom.lastindex or 1) - 1]:
                if found := recognize(text, atom.start()):
                    yield from found
                    at = found[-1].end
                    break


@lru_cache(maxsize=1 << 16)
def _is_ordinary(chunk: str) -> bool:
    """Tell, by spelling alone, that no recognizer could want these characters."""
    match = _PLAIN.fullmatch(chunk)
    if match is None:
        return False
    word = match[1].lower()
    if len(word) <= 1:
        return chunk in ("a", "o", "e", "i")
    if word in _SUSPECT or loans.is_loan(word) or word in ("ii", "iii", "iv", "vi", "vii", "ix"):
        return False
    parts = word.split("-")
    if len(parts) == 1:
        return has_vowel(word) and not (chunk.endswith(".") and word == "op")
    # "V-a" and "X-a" may be ordinals.
    if chunk.lstrip('„"«(')[:2] in ("I-", "V-", "X-", "L-"):
        return False
    return all(
        (has_vowel(part) or part in "slmnv") and not loans.is_loan(part) and part not in _SUSPECT
        for part in parts
    )
