"""A dash beside a number: a sign, a range, a score, a subtraction or part of a name."""

import re

from spacy_ro_components.linguistics.normalizing import units
from spacy_ro_components.linguistics.normalizing.acronyms import HYPHEN_ENDING
from spacy_ro_components.linguistics.normalizing.dates import MONTH
from spacy_ro_components.linguistics.normalizing.labels import PARTS, label_before
from spacy_ro_components.linguistics.normalizing.notation import (
    NUMBER,
    Number,
    is_year,
    read_number,
)
from spacy_ro_components.linguistics.normalizing.nouns import counted_noun
from spacy_ro_components.linguistics.normalizing.quantities import is_measured
from spacy_ro_components.linguistics.normalizing.symbols import in_arithmetic
from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    LETTER,
    UPPER,
    Found,
    Text,
    pattern,
    replace,
)
from spacy_ro_components.linguistics.numerals import roman_value

_LEFT = pattern(
    rf"(?<!\d)(?<!\d[.,:^/])(?P<first>{NUMBER})(?P<rest>(?:[.:^/]\d{{1,4}}){{0,2}})"
    rf"(?P<unit> ?(?:[%°]C?|{MONTH}\.?(?: \d{{4}})?|{LETTER}{{1,4}}))?(?P<gap> ?)$"
)
_RIGHT = pattern(rf"(?P<gap> ?)(?P<sign>{units.CURRENCY_SIGN}|['’])?(?=\d)")
_SIGNED = pattern(r" [-−+]\d")
_ITEM_BEFORE = pattern(r"(?:\b([IVX]{1,6})|\(?[\da-z][\d^]{0,5}\)) ?$")
_ITEM_AFTER = pattern(r" ?(?:([IVX]{1,6})\b|\(?[\da-z][\d^]{0,5}\))")
_AFTER_TEAM = pattern(rf"\b[{UPPER}]\w+\W{{1,3}}$")
_DOUBLED = pattern(r"--\(?\d")
# Under "Ingrediente:" or under another item, "-2 ouă" is an item.
_IN_LIST = pattern(rf"(?::|(?:^|\n){DASH}.*)\s*\n *$")
_AFTER_SCORE = pattern(rf"\b\d{DASH}\d(?:, | și )$")
_CHAIN_BEFORE = pattern(rf"\d{DASH}\d+$")
_CHAIN_AFTER = pattern(rf"\d+{DASH}\d")
_SPORT = pattern(
    r"(?i:\bscor|\bmeci|învin|câștig|pierd|\bset|pauz|victori|remiz|\begal|condu|repriz|înfr[âi]n"
    r"|partid[ae]|\bbătut|\bfinal|\brezultat|\btermina|\bîncheia)"
)
_BETWEEN = pattern(rf"(?i:\b[îi]ntre) (?:{LETTER}{{2,12}}\.? )?\(?$")
_AFTER_LIMIT = pattern(r"(?i:\b(?:până|de) la) $")
_UPPER_BOUND = pattern(rf"\S{{1,12}}(?: {LETTER}+)? și [\d.,:]++(?! ?{DASH})")


def recognize(text: Text, at: int) -> list[Found] | None:
    if _DOUBLED.match(text.chars, at) and label_before(text, at + 2):
        return replace(at, at + 2, "până la")
    words = _meaning(text, at)
    return None if words is None else replace(at, at + 1, words)


def _meaning(text: Text, at: int) -> str | None:
    last = _ITEM_AFTER.match(text.chars, at + 1)
    if last and (first := text.ends_with(_ITEM_BEFORE, at)):
        return _between_items(text, first, last)
    right = _RIGHT.match(text.chars, at + 1)
    if right is None:
        if text.before(at, 1).isdecimal() and text.after(at + 1, 1).isalpha():
            return None if HYPHEN_ENDING.match(text.chars, at) else ""
        if _SIGNED.match(text.chars, at + 1) and text.before(at, 2).strip().isdecimal():
            return "minus" if in_arithmetic(text, at) else "până la"
        spaced = text.before(at, 1) == " " == text.after(at + 1, 1)
        return "minus" if text.chars[at] == "−" or (spaced and _in_formula(text, at)) else None
    left = text.ends_with(_LEFT, at)
    if left and _is_bound(left):
        return _between_numbers(text, left, right)
    if right["gap"]:
        return "minus" if text.chars[at] == "−" or _in_formula(text, at) else None
    if text.before(at, 1).isdecimal():
        return ","
    if text.before(at, 1).isalpha() or text.before(at, 1) in (")", "."):
        return "minus" if text.before(at, 2) == ".." or _in_formula(text, at) else ""
    return "minus" if _is_sign(text, at, right.end()) else None


def _between_items(text: Text, first: re.Match[str], last: re.Match[str]) -> str | None:
    """Read the dash of "alin. (1)-(3)" and of "clasele I-IV"."""
    if text.ends_with(_BETWEEN, first.start()):
        return "și"
    if first[1] and last[1]:
        step = (roman_value(last[1]) or 0) - (roman_value(first[1]) or 0)
        return "până la" if step > 1 else ","
    is_range = not first[0].endswith(" ") or label_before(text, first.start(), listed=True)
    return "până la" if is_range and not (first[1] or last[1]) else None


def _in_formula(text: Text, at: int) -> bool:
    return len(text.word_before(at).text) == 1 and in_arithmetic(text, at)


def _is_bound(left: re.Match[str]) -> bool:
    """Tell "10 mg - 20" and "5 mai - 7" from "5 și -7"."""
    unit = (left["unit"] or "").strip()
    return not unit or unit in units.UNITS or bool(re.match(MONTH, unit))


def _is_sign(text: Text, at: int, start: int) -> bool:
    if text.chars[at] == "—":
        return text.word_after(read_number(text.chars, start)[1]).text in ("grade", "de")
    if text.chars[at] == "−" or not text.ends_with(_IN_LIST, at):
        return True
    end = read_number(text.chars, start)[1]
    return counted_noun(text, end) is None or text.word_after(end).text == "grade"


def _between_numbers(text: Text, left: re.Match[str], right: re.Match[str]) -> str | None:
    at, start = left.end(), left.start()
    first = read_number(text.chars, start)[0]
    second, end = read_number(text.chars, right.end())
    spaced = bool(left["gap"] or right["gap"])
    plain = not (left["unit"] or left["rest"])
    label = label_before(text, start, listed=True)
    if not label and ((text.chars[at] == "−" and spaced) or in_arithmetic(text, at)):
        return "minus"
    if plain and (text.ends_with(_CHAIN_BEFORE, at) or _CHAIN_AFTER.match(text.chars, at + 1)):
        return ","
    dated = bool(re.match(rf" ?{MONTH}", text.after(end)))
    measured = is_measured(text, end)
    if text.ends_with(_BETWEEN, start):
        return "," if _UPPER_BOUND.match(text.chars, right.end()) else "și"
    if plain and not (dated or label or measured) and _is_score(text, start, first, second):
        return "la"
    if left["gap"] and not right["gap"] and left["unit"] and not dated:
        return "minus"
    if plain and is_year(left["first"]) and label not in PARTS and not (measured and not spaced):
        return None if spaced else ","
    is_date = dated and bool(left["unit"])
    if not (first.size < second.size or left["rest"] or is_date or second.whole[0] == "0"):
        if left["gap"] and not right["gap"]:
            return "minus"
        return None if spaced else ","
    unit = (left["unit"] or "").strip()
    other_unit = unit in units.UNITS and not text.after(end).lstrip().startswith(unit)
    if spaced and measured and (label or other_unit):
        return None
    if plain and not label and second.size - first.size == 1:
        return ""
    return "," if text.ends_with(_AFTER_LIMIT, start) else "până la"


def _is_score(text: Text, start: int, left: Number, right: Number) -> bool:
    first, second = left.size, right.size
    if max(first, second) >= 200 or text.follows_letter(start):
        return False
    if left.decimals or right.decimals:
        return "scor" in text.before(start, 15)
    if _SPORT.search(text.before(start)) or text.word_before(start).text == "cu":
        return True
    after_team = text.ends_with(_AFTER_TEAM, start) or text.ends_with(_AFTER_SCORE, start)
    if max(first, second) >= 10:
        return first >= second and bool(after_team or _SPORT.search(text.after(start, 20)))
    return first >= second or first == 0 or bool(after_team)
