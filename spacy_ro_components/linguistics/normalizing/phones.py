"""Phone numbers and codes, digit by digit: "0256-490" -> "zero doi cinci șase, patru nouă zero"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.quantities import is_measured
from spacy_ro_components.linguistics.normalizing.text import Found, Text, pattern

_GROUPS = pattern(
    r"(?:\+|\(\+?(?=\d{2,5}\)))?\d{1,40}(?:(?:\) ?|[ ./-]| \(0\) ?)\d{2,12}){0,6}(?!\d)"
)
_DIALLED = pattern(r"\(?(?:\+[1-9]\d{0,2}(?!\d{0,2}\.\d{3}\.)|0\d\d)")
_CUE = pattern(
    r"(?i:\b(?:tel|telefon(?:ul|ului)?|fax|mobil|CNP|CUI|CIF|PIN|IBAN|ISBN|ISSN|poștal|parola"
    r"|codul(?: de \w+)?))(?:-ul)?\b[.:]{0,2}(?: (?:este|e|meu|nr\.|numărul):?){0,2} ?$"
)
_EMERGENCY_CUE = pattern(r"(?i:\bsun|\bapel|urgenț|\bform[ae]|\btel|dispecer)")


@dataclass(frozen=True)
class Code:
    groups: tuple[str, ...]
    plus: bool = False

    def say(self) -> str:
        pieces = [piece for group in self.groups for piece in _in_threes(group)]
        return ("plus " if self.plus else "") + ", ".join(map(numerals.digit_by_digit, pieces))


def recognize(text: Text, at: int) -> list[Found] | None:
    match = _GROUPS.match(text.chars, at)
    if match is None:
        return None
    written = match[0]
    groups = tuple(re.findall(r"\d+", written))
    count = sum(map(len, groups))
    if _DIALLED.match(written) and count >= (9 if "+" in written else 6):
        is_code = "+" not in written or not is_measured(text, match.end())
    elif text.follows_letter(at) and len(groups[0]) > 5:
        return [Found(at, at + len(groups[0]), Code(groups[:1]))]
    elif written == "112":
        is_code = bool(_EMERGENCY_CUE.search(text.before(at))) and not is_measured(
            text, match.end()
        )
    elif written[0].isdecimal() and count >= 4:
        is_long = count >= 10 and len(groups) == 1 and not written.endswith("000")
        is_code = bool(is_long or text.ends_with(_CUE, at)) and not is_measured(text, match.end())
    else:
        is_code = False
    if not is_code or re.match(r",\d", text.after(match.end(), 2)):
        return None
    return [Found(at, match.end(), Code(groups, plus="+" in written))]


def _in_threes(digits: str) -> list[str]:
    """Break a long group as a mobile number is broken: 0700 123 456."""
    if len(digits) <= 5:
        return [digits]
    head = 3 + len(digits) % 3 if len(digits) % 3 < 2 else 2
    return [digits[:head], *re.findall("...", digits[head:])]
