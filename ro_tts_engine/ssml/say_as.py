"""<say-as>: the content, written so that the normalizer can read it only one way."""

import re

from spacy_ro_components.linguistics.alphabet import LETTER_NAMES
from spacy_ro_components.linguistics.letters import standardize
from spacy_ro_components.linguistics.normalizing.spelling import spell
from spacy_ro_components.linguistics.numerals import (
    MAX_DIGITS,
    Gender,
    cardinal,
    digit_by_digit,
    ordinal,
    roman_value,
)

_MONTHS = """ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie
    decembrie"""
_SIGNS = {"-": "liniuță", ".": "punct", ",": "virgulă", "/": "bară", "_": "linie jos", "+": "plus"}


def say_as(content: str, interpretation: str, layout: str) -> str:
    """What is not of the kind that is named is read as usual, as the standard asks."""
    content = standardize(content).strip()
    if interpretation in ("characters", "spell-out", "letters", "verbatim"):
        return ", ".join(" ".join(map(_character, word)) for word in content.split())
    if interpretation == "digits":
        return re.sub(r"\d+", lambda digits: f" {digit_by_digit(digits[0])} ", content)
    if interpretation == "telephone" and (groups := re.findall(r"\d+", content)):
        groups = [part for group in groups for part in re.findall(r"\d{1,4}$|\d{3}", group)]
        return "plus " * content.startswith("+") + ", ".join(map(digit_by_digit, groups))
    if interpretation in ("cardinal", "number", "ordinal") and (value := _whole(content)):
        return _rank(value, layout) if interpretation == "ordinal" else cardinal(value)
    if interpretation == "date":
        return _date(content, layout) or content
    if interpretation == "time":
        return re.sub(r"^(\d\d?)[.h ]?(\d\d)$", r"\1:\2", content)
    return content


def _character(character: str) -> str:
    if character.lower() in LETTER_NAMES:
        return spell(character)
    if character.isdecimal():
        return digit_by_digit(character)
    return _SIGNS.get(character, character)


def _whole(content: str) -> int | None:
    if content.isdecimal():
        return int(content) if len(content) <= MAX_DIGITS else None
    return roman_value(content.upper())


def _rank(value: int, layout: str) -> str:
    if layout == "feminine":
        return "prima" if value == 1 else f"a {ordinal(value, Gender.FEMININE)}"
    return "primul" if value == 1 else f"al {ordinal(value)}"


def _date(content: str, layout: str) -> str | None:
    numbers = re.split(r"[-./ ]+", content)
    order = "".join(dict.fromkeys(re.findall("[dmy]", layout.lower())))
    if len(numbers) != len(order) or not all(re.fullmatch(r"\d{1,4}", each) for each in numbers):
        return None
    parts = dict(zip(order, map(int, numbers), strict=True))
    if not (1 <= parts.get("m", 1) <= 12 and 1 <= parts.get("d", 1) <= 31):
        return None
    month = _MONTHS.split()[parts["m"] - 1] if "m" in parts else ""
    return f"{parts.get('d', '')} {month} {parts.get('y', '')}"
