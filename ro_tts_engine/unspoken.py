"""What a text has that cannot be spoken: emoji, rare signs, and words in other scripts."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from spacy_ro_components.linguistics.normalizing.characters import clean_word, is_usual
from spacy_ro_components.linguistics.normalizing.symbols import SIGNS_READ
from spacy_ro_components.linguistics.pronouncing.foreign_letters import transliterate

_NAMED, _LONGEST_SHOWN = 10, 20
_LETTER, _MARK, _SIGN = range(3)
# Frames and bullets are layout, as punctuation is.
_LAYOUT = range(0x2500, 0x2600)
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_MODIFIERS = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*+"
_UP_TO = re.compile(r"(?:(?<=[\d%)])|(?<=[\d%)] ))→ ?\d")


class UnspokenWarning(UserWarning):
    """Some of the text could not be spoken."""


class Unspoken(NamedTuple):
    """`start` and `end` are offsets in the text as given."""

    text: str
    start: int
    end: int


def find_unspoken(text: str, entries: Container[str] = ()) -> Iterator[Unspoken]:
    """`entries` are those of the user's lexicon, which may give any of these a reading."""
    if is_usual(text):
        return
    kinds = {character: _kind(character) for character in set(text)}
    # A surrogate fills each class, since none may be empty.
    letter, mark, sign = (
        "[\udfff{}]".format("".join(sorted(each for each in kinds if kinds[each] == kind)))
        for kind in (_LETTER, _MARK, _SIGN)
    )
    word, emoji = f"{letter}(?:[\u200c\u200d]?(?:{letter}|{mark}))*+", sign + _MODIFIERS
    for found in re.finditer(f"{word}|{_FLAG}|{emoji}(?:\u200d{emoji})*+", text):
        if found[0] not in entries and not _UP_TO.match(text, found.start()):
            yield Unspoken(found[0], *found.span())


def describe(found: Iterable[Unspoken]) -> str:
    """One short line, such as "cannot speak 😀 (grinning face), 你好"; or "" for none."""
    texts = list(dict.fromkeys(each.text for each in found))
    names = ", ".join(map(_name, texts[:_NAMED]))
    more = f" and {len(texts) - _NAMED} more" * (len(texts) > _NAMED)
    return f"cannot speak {names}{more}" if texts else ""


def _name(text: str) -> str:
    if text[0].isalpha():
        return text[:_LONGEST_SHOWN] + "…" * (len(text) > _LONGEST_SHOWN)
    if not (name := unicodedata.name(text[0], "").lower()):
        return f"U+{ord(text[0]):04X}"
    if re.fullmatch(_FLAG, text):
        name = "flag " + "".join(unicodedata.name(letter)[-1] for letter in text)
    return f"{text[:_LONGEST_SHOWN]} ({name})"


@lru_cache(maxsize=4096)
def _kind(character: str) -> int | None:
    category = unicodedata.category(character)
    if clean_word(character).isascii() or character in SIGNS_READ or ord(character) in _LAYOUT:
        return None
    if category[0] == "L":
        return None if category == "Lm" or transliterate(character).spelling else _LETTER
    if category[0] == "M":
        return _MARK
    return _SIGN if category in ("Sc", "Sm", "So", "Co", "Cn", "Cs") else None
