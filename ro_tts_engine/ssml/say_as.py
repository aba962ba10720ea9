"""<say-as>: the content, written so that the normalizer can read it only one way."""

import re

from spacy_ro_components.linguistics.alphabet import LETTER_NAMES
from spacy_ro_components.linguistics.letters import standardize
from spacy_ro_components.linguistics.normalizing.labels import MONTHS
from spacy_ro_components.linguistics.normalizing.spelling import spell
from spacy_ro_components.linguistics.numerals import (
    MAX_DIGITS,
    Gender,
    cardinal,
    digit_by_digit,
    ordinal,
    roman_value,
)

_SIGNS = {
    **{"-": "liniuță", ".": "punct", ",": "virgulă", "/": "bară", "_": "linie jos", "+": "plus"},
    **{"?": "semnul întrebării", "!": "semnul exclamării", ":": "două puncte", "#": "diez"},
    **{";": "punct și virgulă", "(": "paranteză deschisă", ")": "paranteză închisă"},
    **{"*": "asterisc", "\\": "bară inversă", "'": "apostrof", '"': "ghilimele", "=": "egal"},
}
_ARTICLE = re.compile(r"(?<![\w-])(al?) +\Z", re.IGNORECASE)
_DIGITS_IN_GROUP = re.compile(r"\d{1,4}(?!\d)|\d{3}|[^\W\d]+|[+*#]")


def say_as(content: str, interpretation: str, layout: str, before: str) -> str:
    """What is not of the kind that is named is read as usual, as the standard asks.

    `before` is the text that leads up to the element.
    """
    content = standardize(content).strip()
    if interpretation in ("characters", "spell-out", "letters", "verbatim"):
        return ", ".join(map(_spelled, content.split()))
    if interpretation in ("digits", "number_digit"):
        return re.sub(r"\d+(?:[.,]\d+)*", lambda found: f" {_spelled(found[0])} ", content).strip()
    if interpretation == "telephone":
        groups = _DIGITS_IN_GROUP.findall(content)
        said = ", ".join(group if group.isalpha() else _spelled(group) for group in groups)
        return said.replace("plus,", "plus")
    if interpretation == "ordinal" and (value := _whole(content)):
        return _rank(value, layout, before)
    if interpretation in ("cardinal", "number") and (value := _whole(content)):
        # In digits it agrees with its noun, but a longer one might be taken for a code.
        return str(value) if value < 100 else cardinal(value)
    if interpretation == "date":
        return _date(content, layout.lower()) or content
    if interpretation == "time":
        return re.sub(r"^(\d\d?)[.h ]?(\d\d)$", r"\1:\2", content)
    return content


def _spelled(text: str) -> str:
    return " ".join(map(_character, text))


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


def _rank(value: int, layout: str, before: str) -> str:
    """An article that is already written, as in "clasa a 3", gives the gender and is said once."""
    written = _ARTICLE.search(before[-20:])
    is_feminine = written[1].lower() == "a" if written else layout == "feminine"
    if value == 1:
        return "prima" if is_feminine else "primul"
    article, rank = (
        ("a", ordinal(value, Gender.FEMININE)) if is_feminine else ("al", ordinal(value))
    )
    return rank if written else f"{article} {rank}"


def _date(content: str, layout: str) -> str | None:
    numbers = re.split(r"[-./ ]+", content)
    if content.isdecimal() and len(content) == len(layout):  # 20200503 as yyyymmdd
        numbers = [content[slice(*run.span())] for run in re.finditer("d+|m+|y+", layout)]
    order = "".join(dict.fromkeys(re.findall("[dmy]", layout)))
    if len(numbers) != len(order) or not all(re.fullmatch(r"\d{1,4}", each) for each in numbers):
        return None
    parts = dict(zip(order, map(int, numbers), strict=True))
    if not (1 <= parts.get("m", 1) <= 12 and 1 <= parts.get("d", 1) <= 31):
        return None
    month = MONTHS[parts["m"] - 1] if "m" in parts else ""
    year = numbers[order.index("y")] if "y" in parts else ""  # With the zero of "05".
    return f"{parts.get('d', '')} {month} {year}".strip()
