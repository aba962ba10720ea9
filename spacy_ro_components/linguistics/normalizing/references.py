"""The numbering of documents: "alin. (3)", "lit. b)", "art. 5^1", "pct. 2.1.3", "1. "."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.labels import PARTS, label_before
from spacy_ro_components.linguistics.normalizing.loans import LOANS
from spacy_ro_components.linguistics.normalizing.notation import GROUPED
from spacy_ro_components.linguistics.normalizing.quantities import is_measured
from spacy_ro_components.linguistics.normalizing.spelling import spell
from spacy_ro_components.linguistics.normalizing.text import LETTER, Found, Text, pattern, replace

_ITEM = pattern(r"(?:\((?=\w{1,3}(?:\^\d{1,3})?\)))?(\d{1,3}|[a-zșț])(?:\^(\d{1,3}))?\)")
_DOTTED = pattern(r"\d++(?:\.\d++)++")
_GROUPED = pattern(GROUPED)
_NETWORK_ADDRESS = pattern(r"(?:1\d\d|2[0-4]\d)(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}")
_LIST = pattern(r"\d++(?:,\d++(?!\.\d)){2,}+|(?<=\[)\d++,\d++(?=\])")
_PAIR = pattern(r"(?<=\()(\d{2,3}),(\d{2,3})(?=\))")
_LIST_NUMBER = pattern(rf"\d{{1,3}}\.(?= {LETTER})")
_BEFORE_LIST_NUMBER = pattern(r"""(?:[^.]\.|[;"”]|(:))["”]? $""")


@dataclass(frozen=True)
class Item:
    """A paragraph's number or a letter, with the index of one that was inserted later."""

    name: str
    index: str = ""

    def say(self) -> str:
        words = numerals.whole(self.name) if self.name.isdecimal() else spell(self.name)
        return f"{words} indice {numerals.whole(self.index)}" if self.index else words


@dataclass(frozen=True)
class Sequence:
    numbers: tuple[str, ...]
    separator: str

    def say(self) -> str:
        return self.separator.join(map(numerals.whole, self.numbers))


def recognize_item(text: Text, at: int) -> list[Found] | None:
    """Read an item without its brackets, which would be heard as pauses."""
    match = _ITEM.match(text.chars, at)
    if match is None or text.before(at, 1).isalnum():
        return None
    bracketed = match[0].startswith("(") or match[1].isalpha()
    if bracketed and label_before(text, at, listed=True) in PARTS:
        return [Found(at, match.end(), Item(match[1], match[2] or ""))]
    if match[2] and not match[0].startswith("("):
        return [Found(at, match.end(2), Item(match[1], match[2]))]
    return None


def recognize(text: Text, at: int) -> list[Found] | None:
    if _GROUPED.match(text.chars, at) and not _NETWORK_ADDRESS.match(text.chars, at):
        return None
    if match := _LIST.match(text.chars, at) or _two_sources(text, at):
        return [Found(at, match.end(), Sequence(tuple(match[0].split(",")), ", "))]
    if match := _DOTTED.match(text.chars, at):
        numbers = tuple(match[0].split("."))
        if len(numbers) > 2 or _is_section_or_version(text, at, match.end()):
            end = text.past_full_stop(match.end(), may_end_sentence=not text.starts_line(at))
            return [Found(at, end, Sequence(numbers, " punct "))]
    match = _LIST_NUMBER.match(text.chars, at)
    if match and _opens_item(text, at, match[0]):
        return replace(at, match.end(), f"{numerals.whole(match[0][:-1])},")
    return None


def _two_sources(text: Text, at: int) -> re.Match[str] | None:
    """Tell "(21,22)", which cites two neighbours in a bibliography, from a decimal."""
    match = _PAIR.match(text.chars, at)
    return match if match and int(match[2]) == int(match[1]) + 1 else None


def _opens_item(text: Text, at: int, number: str) -> bool:
    if text.starts_line(at):
        return True
    gap = text.ends_with(_BEFORE_LIST_NUMBER, at)
    return bool(gap and (number == "1." or not gap[1]) and not label_before(text, at))


def _is_section_or_version(text: Text, at: int, end: int) -> bool:
    if label_before(text, at, listed=True) in PARTS or text.follows_letter(at):
        return True
    if is_measured(text, end):
        return False
    if text.starts_sentence(at):
        return text.after(end, 2) == ". " or text.word_after(end).text[:1].isupper()
    product = text.word_before(at)
    if product.text.isupper() and text.after(at, 2) == "0.":
        return False
    is_name = product.text[:1].isupper() and (
        not text.starts_sentence(product.start) or product.text.lower() in LOANS
    )
    return is_name or (len(product.text) > 2 and product.text.isupper())
