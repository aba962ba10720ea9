"""Dates: "01.12.1918" -> "întâi decembrie o mie nouă sute optsprezece"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.labels import MONTHS, PARTS, label_before
from spacy_ro_components.linguistics.normalizing.quantities import is_measured
from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    WORD_END,
    Found,
    Text,
    one_of,
    pattern,
    replace,
)

MONTH_ABBREVIATIONS = {
    **{month[:3]: month for month in MONTHS if month != "mai" and month != "noiembrie"},
    **{"febr": "februarie", "mart": "martie", "sept": "septembrie"},
    **{"nov": "noiembrie", "noiem": "noiembrie"},
}
_COMPARATIVE = r" (?:mul|puțin|mar[ei]|mic|bun|bine|devreme|târziu|sus|jos|vech|no[iu]|sunt|au )"
MONTH = rf"(?i:{one_of([*MONTHS, *MONTH_ABBREVIATIONS])}){WORD_END}(?!(?<=mai){_COMPARATIVE})"

_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_TWO_DIGIT_MONTH = r"(?:1[0-2]|0[1-9])"
_YEAR = r"[12]\d{3}"
_END = r"(?![.,/]?\d)"
_WHOLE_DATES = [
    pattern(form + _END)
    for form in (
        rf"(?P<day>{_DAY})(?P<mark>[./-]) ?(?P<month>{_MONTH})(?P=mark) ?(?P<year>{_YEAR})",
        rf"(?P<day>{_DAY})[. /-] ?(?P<month>[IVX]{{1,4}})[. /-] ?(?P<year>{_YEAR})",
        rf"(?P<year>{_YEAR})(?P<mark>[./-])(?P<month>{_TWO_DIGIT_MONTH})(?P=mark)(?P<day>{_DAY})",
        rf"(?P<month>{_MONTH})/(?P<day>{_DAY})/(?P<year>{_YEAR})",
    )
]
_SHORT_YEAR = pattern(
    rf"(?P<day>{_DAY})(?P<mark>[./])(?P<month>{_TWO_DIGIT_MONTH})(?P=mark)(?P<year>\d\d){_END}"
)
_NO_YEAR = pattern(rf"(?P<day>{_DAY})[./](?P<month>{_TWO_DIGIT_MONTH}){_END}")
_NO_DAY = pattern(rf"(?P<month>0[1-9])[./](?P<year>{_YEAR}){_END}")
_DATE_CUE = pattern(
    rf"(?i:\b(?:pe|data|data de|ziua de|perioada|termen:?)) (?:\d\d?(?:\.\d\d)? ?{DASH} ?)?$"
)
_UNTIL_DATE = pattern(rf" ?{DASH} ?{_DAY}\.{_TWO_DIGIT_MONTH}\.{_YEAR}")
_NEXT_DAY = rf"(?: ?{DASH} ?|/|, | (?:și|sau|spre|la|până la|până pe) ){_DAY}"
_DAY_OF_MONTH = pattern(rf"({_DAY})(?=(?:{_NEXT_DAY}){{0,4}}[ -]?{MONTH})")
_ABBREVIATION = pattern(rf"(?i:{one_of(MONTH_ABBREVIATIONS)}){WORD_END}")
_BESIDE_NUMBER = pattern(rf"\.?(?: ?{DASH} ?\w{{3,4}}\.?)? ?\d{{4}}")
_DECADE = pattern(r"['’‘`](\d\d)(?![\d'’])")


@dataclass(frozen=True)
class Date:
    day: int | None = None
    month: int | None = None
    year: str = ""

    def say(self) -> str:
        parts = []
        if self.day:
            parts.append("întâi" if self.day == 1 else numerals.cardinal(self.day))
        if self.month:
            parts.append(MONTHS[self.month - 1])
        if self.year:
            parts.append(numerals.whole(self.year))
        return " ".join(parts)


def recognize(text: Text, at: int) -> list[Found] | None:
    if text.follows_letter(at):
        return None
    if match := numeric_date(text, at):
        fields = match.groupdict()
        month = numerals.roman_value(fields["month"]) or int(fields["month"].strip("IVX") or 13)
        if month <= 12:
            date = Date(int(fields.get("day", 0)), month, fields.get("year", ""))
            return [Found(at, match.end(), date)]
    match = _DAY_OF_MONTH.match(text.chars, at)
    if match and not label_before(text, at):
        return [Found(at, match.end(), Date(int(match[1])))]
    return None


def numeric_date(text: Text, at: int) -> re.Match[str] | None:
    for form in _WHOLE_DATES:
        if match := form.match(text.chars, at):
            return match
    if match := _SHORT_YEAR.match(text.chars, at):
        return None if label_before(text, at) in PARTS else match
    if match := _NO_DAY.match(text.chars, at):
        return None if label_before(text, at) else match
    match = _NO_YEAR.match(text.chars, at)
    if match and (text.ends_with(_DATE_CUE, at) or _UNTIL_DATE.match(text.chars, match.end())):
        return None if is_measured(text, match.end()) else match
    return None


def recognize_month(text: Text, at: int) -> list[Found] | None:
    """Read a shortened month beside its day or its year."""
    match = _ABBREVIATION.match(text.chars, at)
    if match is None:
        return None
    has_day = text.before(at, 3).rstrip(" -")[-1:].isdecimal()
    has_year = _BESIDE_NUMBER.match(text.chars, match.end())
    if not (has_day or has_year):
        return None
    return replace(at, text.past_full_stop(match.end()), MONTH_ABBREVIATIONS[match[0].lower()])


def recognize_decade(text: Text, at: int) -> list[Found] | None:
    """Read a year whose century an apostrophe replaces: "anii '90"."""
    match = _DECADE.match(text.chars, at)
    if match is None or text.before(at, 1).isdecimal():
        return None
    return [Found(at, match.end(), Date(year=match[1]))]
