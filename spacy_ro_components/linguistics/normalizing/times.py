"""Times of day: "ora 12:05" -> "ora douăsprezece și cinci minute"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.notation import GROUPED, Number
from spacy_ro_components.linguistics.normalizing.quantities import is_measured
from spacy_ro_components.linguistics.normalizing.text import (
    ALONE,
    DASH,
    WORD_END,
    Found,
    Text,
    pattern,
    replace,
    word_set,
)
from spacy_ro_components.linguistics.numerals import Gender

_HOUR = r"(?:2[0-4]|[01]?\d)"
_TIME = pattern(rf"({_HOUR})(?:([:.,]|h)([0-5]\d)(?::([0-5]\d))?)?(?![.,:]?\d)")
_ANY_TIME = rf"{_HOUR}(?:[:.,]\d\d)?"
_LINK = rf"(?: ?{DASH} ?|, | (?:și|sau|la|până la) )"
_CUE_BEFORE = pattern(
    rf"(?i:\b(?:ora|orei|orele|orelor|orar|ceasurile))(?: locală| exactă)?:? ?"
    rf"(?:{_ANY_TIME}{_LINK})*$"
)
_CUE_AFTER = pattern(
    rf"(?:{_LINK}{_ANY_TIME})? ?(?:dimineața|seara|noaptea|după[- ]amiaz[aă]|după[- ]mas[aă]|ziua"
    rf"|fix|fără (?:un sfert|\d)|și (?:jumătate|un sfert)(?! de)"
    rf"|[ap]\.m\.|pm|(?<=\d)am|AM|PM|GMT|UTC){WORD_END}"
)
_ROUND = rf"(?!0\.){_HOUR}[.:](?:[03]0|[14]5)"
_SPAN = pattern(rf"{_ROUND} ?{DASH} ?{_ROUND}(?!\d)")
_SPAN_START = pattern(rf"\b{_ROUND} ?{DASH} ?$")
_AT = pattern(r"(?<!t )(?<!s )\b[Ll]a $")
_HAPPENS_AT = pattern(r"(?i:\b(?:încep|deschi|închi|plec|sos|vedem|trez|întâln))\w* (?:de )?la $")
_HOUR_MARK = pattern(rf" ?h{ALONE}")
_MINUTE_MARK = pattern(rf" ?(?:min|m){ALONE}")
_RACE_TIME = pattern(r"([1-9]|[1-5]\d):([0-5]\d)[.,](\d{1,3})(?![.,:]?\d)")
_DAYS = {"L": "luni", "J": "joi", "V": "vineri", "S": "sâmbătă", "D": "duminică"}
_OPENING_DAYS = pattern(rf"([LVS]) ?{DASH} ?([JVSD])(?=[:,]? (?:ora |orele |între )?\d\d?\b)")
_HALF_OF_DAY = pattern(rf" ?(pm|(?<=\d)am|am(?![ -]?\w)){WORD_END}")
_SCRIPTURE = word_set("""
    Matei Marcu Luca Ioan Fapte Faptele Romani Corinteni Galateni Efeseni Evrei Apocalipsa Geneza
    Facerea Exodul Ieșirea Levitic Numeri Deuteronom Psalmul Psalmi Proverbe Isaia Ieremia Regi
""")


@dataclass(frozen=True)
class Time:
    hour: int
    minute: int = 0
    second: int = 0
    is_duration: bool = False

    def say(self) -> str:
        hour = numerals.cardinal(self.hour, Gender.NEUTER)
        if self.is_duration:
            hour = numerals.counted(self.hour, "oră", "ore", Gender.FEMININE)
        minutes = numerals.counted(self.minute, "minut", "minute", Gender.NEUTER)
        if self.second:
            seconds = numerals.counted(self.second, "secundă", "secunde", Gender.FEMININE)
            return f"{hour}, {minutes} și {seconds}"
        if not self.minute:
            return hour
        # Without "minute", 20:05 would be heard as 25.
        if self.minute < 10 or self.is_duration:
            return f"{hour} și {minutes}"
        return f"{hour} și {numerals.cardinal(self.minute, Gender.NEUTER)}"


def recognize(text: Text, at: int) -> list[Found] | None:
    if race := _RACE_TIME.match(text.chars, at):
        minutes = numerals.counted(int(race[1]), "minut", "minute", Gender.NEUTER)
        seconds = Number(str(int(race[2])), race[3])
        unit = " de" * seconds.takes_de + " secunde"
        return replace(at, race.end(), f"{minutes} și {seconds.say(Gender.FEMININE)}{unit}")
    match = _TIME.match(text.chars, at)
    if match is None or text.follows_letter(at) or is_verse(text, at):
        return None
    hour, mark, minute, second = match.groups()
    end = match.end()
    cued = bool(text.ends_with(_CUE_BEFORE, at) or _CUE_AFTER.match(text.chars, end))
    unit_mark = _MINUTE_MARK if mark == "h" else _HOUR_MARK
    if suffix := (cued or mark in (":", "h")) and unit_mark.match(text.chars, end):
        end = suffix.end()
    if mark not in (":", "h"):
        direct = text.word_before(at).text.lower() in ("ora", "orei", "orele")
        likely = cued or _is_likely(text, at, match[0])
        if not likely or (not direct and is_measured(text, end)):
            return None
    is_duration = not cued and (bool(second) or mark == "h") and text.word_before(at).text != "la"
    found = [Found(at, end, Time(int(hour), int(minute or 0), int(second or 0), is_duration))]
    if half := _HALF_OF_DAY.match(text.chars, end):
        found += replace(*half.span(1), "pe em" if half[1] == "pm" else "a em")
    return found


def recognize_days(text: Text, at: int) -> list[Found] | None:
    """Read the days before opening hours: "L-V 9-17"."""
    if match := _OPENING_DAYS.match(text.chars, at):
        return replace(at, match.end(), f"de {_DAYS[match[1]]} până {_DAYS[match[2]]}")
    return None


def is_verse(text: Text, at: int) -> bool:
    """Tell "Ioan 3:16" from a time."""
    return text.word_before(at).text in _SCRIPTURE


def _is_likely(text: Text, at: int, written: str) -> bool:
    """Tell "pleacă la 12" and "9.30-12.00" from other numbers."""
    if written.isdecimal():
        return bool(text.ends_with(_HAPPENS_AT, at)) and not re.match(GROUPED, text.after(at))
    if _SPAN.match(text.chars, at):
        return True
    cues = (_SPAN_START, _AT, _HAPPENS_AT)
    return bool(re.fullmatch(_ROUND, written)) and any(text.ends_with(cue, at) for cue in cues)
