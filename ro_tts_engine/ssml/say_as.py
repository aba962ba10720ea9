"""<say-as>: the content, written so that the normalizer can read it only one way."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise

from spacy_ro_components.linguistics.alphabet import LETTER_NAMES
from spacy_ro_components.linguistics.normalizing.characters import clean_word
from spacy_ro_components.linguistics.normalizing.labels import MONTHS
from spacy_ro_components.linguistics.normalizing.notation import GROUPED, Number
from spacy_ro_components.linguistics.normalizing.spelling import spell
from spacy_ro_components.linguistics.normalizing.times import Time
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
    **{"<": "mai mic", ">": "mai mare", "|": "bară verticală", "~": "tildă", "^": "circumflex"},
    **{"[": "paranteză dreaptă deschisă", "]": "paranteză dreaptă închisă", "`": "accent grav"},
    **{"{": "acoladă deschisă", "}": "acoladă închisă", "$": "dolar", "%": "procent"},
    **dict.fromkeys("„“”«»", "ghilimele"),
    **{"’": "apostrof", "–": "linie de pauză", "—": "linie de dialog", "…": "puncte de suspensie"},
}
_ARTICLE = re.compile(r"(?<![\w-])(al?) +\Z", re.IGNORECASE)
_DIGITS_IN_GROUP = re.compile(r"\d{1,4}(?!\d)|\d{3}|[^\W\d]+|[+*#]")
_GROUP_SIZES = re.compile(r"\d{1,4}(?: \d{1,4})*")
_WHOLE = re.compile(rf"{GROUPED}|\d+")
_TIME = re.compile(
    r"(?<![\d.:])(?P<hour>2[0-4]|[01]?\d)"
    r"(?:(?P<mark>[:.h ]?)(?P<minute>[0-5]\d)"
    r"(?:(?P=mark)(?P<second>[0-5]\d)(?:[.,](?P<part>\d+))?)?)?"
    r"(?![.:]?\d)(?: ?(?P<half>[ap])(?:\.m\.|m)?(?!\w))?",
    re.IGNORECASE,
)


def say_as(content: str, interpretation: str, layout: str, before: str, detail: str = "") -> str:
    """What is not of the kind that is named is read as usual, as the standard asks.

    `layout` is the attribute `format`, and `before` the text that leads up to the element.
    """
    content = " ".join(clean_word(content).split())
    match interpretation:
        case "characters" | "spell-out" | "letters" | "verbatim":
            return ", ".join(map(partial(_spelled, layout=layout), _groups(content, detail)))
        case "digits" | "number_digit":
            return re.sub(r"\d+(?:[.,]\d+)*", lambda run: f" {_spelled(run[0])} ", content).strip()
        case "telephone":
            groups = _DIGITS_IN_GROUP.findall(content)
            said = ", ".join(group if group.isalpha() else _spelled(group) for group in groups)
            return said.replace("plus,", "plus")
        case "ordinal" if value := _whole(content.removesuffix("."), detail):
            return _rank(value, layout, before)
        case "cardinal" | "number":
            return _cardinal(content, layout, detail) or content
        case "date":
            return _dates(content, layout.lower() or "dmy")
        case "time":
            return _TIME.sub(_time, content)
    return content


def _groups(content: str, detail: str) -> list[str]:
    """`detail` may give the sizes of the groups: "3 1 2"."""
    ends = list(accumulate(map(int, detail.split()))) if _GROUP_SIZES.fullmatch(detail) else []
    if ends[-1:] != [len(joined := content.replace(" ", ""))]:
        return content.split()
    return [joined[start:end] for start, end in pairwise([0, *ends]) if start < end]


def _spelled(text: str, layout: str = "") -> str:
    names = (_character(each) + " mare" * (layout == "glyphs" and each.isupper()) for each in text)
    return " ".join(names)


def _character(character: str) -> str:
    if unicodedata.normalize("NFD", character.lower())[0] in LETTER_NAMES:
        return spell(character)
    if character.isdecimal():
        return digit_by_digit(character)
    return _SIGNS.get(character, character)


def _whole(content: str, grouping: str) -> int | None:
    if len(grouping) == 1 and not grouping.isalnum():
        content = content.replace(grouping, "")
    if not _WHOLE.fullmatch(content):
        return roman_value(content.upper())
    return int(digits) if len(digits := re.sub(r"\D", "", content)) <= MAX_DIGITS else None


def _cardinal(content: str, decimal_mark: str, grouping: str) -> str | None:
    sign = {"-": "minus ", "−": "minus ", "+": "plus "}.get(content[:1], "")
    whole, decimals = content[bool(sign) :], ""
    if len(decimal_mark) == 1 and not decimal_mark.isalnum():
        whole, _, decimals = whole.partition(decimal_mark)
    elif "," in whole and grouping != ",":
        return None
    if (value := _whole(whole or "0" * bool(decimals), grouping)) is None:
        return None
    if decimals:
        return sign + Number(str(value), decimals).say() if decimals.isdecimal() else None
    # In digits its end agrees with the noun, while the whole might be taken for a code.
    hundreds, rest = divmod(value, 100)
    if not hundreds:
        return f"{sign}{rest}"
    return sign + (f"{cardinal(100 * hundreds)} {rest}" if rest > 1 else cardinal(value))


def _rank(value: int, layout: str, before: str) -> str:
    """An article that is already written, as in "clasa a 3", gives the gender and is said once."""
    written = _ARTICLE.search(before)
    is_feminine = written[1].lower() == "a" if written else layout == "feminine"
    if value == 1:
        return "prima" if is_feminine else "primul"
    article, rank = (
        ("a", ordinal(value, Gender.FEMININE)) if is_feminine else ("al", ordinal(value))
    )
    return rank if written else f"{article} {rank}"


def _dates(content: str, layout: str) -> str:
    if content.isdecimal() and len(content) == len(layout):  # 20200503 as yyyymmdd
        numbers = [content[slice(*run.span())] for run in re.finditer("d+|m+|y+", layout)]
        return _date(numbers, layout) or content
    fields = r"[-./ ]+".join([r"(\d{1,4})"] * len(set(layout) & set("dmy")))
    date = rf"(?<!\d)(?<!\d[-./]){fields}(?![-./]?\d)"
    return re.sub(date, lambda found: _date(found.groups(), layout) or found[0], content)


def _date(numbers: Sequence[str], layout: str) -> str | None:
    order = dict.fromkeys(re.findall("[dmy]", layout))
    if len(numbers) != len(order) or any(len(number) > 4 for number in numbers):
        return None
    parts = dict(zip(order, numbers, strict=True))
    day, month = int(parts.get("d", 1)), int(parts.get("m", 1))
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return None
    said = [str(day) * ("d" in parts), MONTHS[month - 1] * ("m" in parts), parts.get("y", "")]
    return " ".join(filter(None, said))


def _time(found: re.Match[str]) -> str:
    hour, minute, second = (int(found[name] or 0) for name in ("hour", "minute", "second"))
    said = Time(hour, minute, second).say()
    if part := found["part"]:
        seconds = Number(str(second), part).say(Gender.FEMININE)
        said = f"{Time(hour, minute).say()}, {seconds} secunde"
    return said + {"a": " a em", "p": " pe em"}.get((found["half"] or "").lower(), "")
