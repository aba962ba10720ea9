"""Numbers as they are written, in either convention: "1.234,5", "1,234.5", "15 000"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.text import pattern
from spacy_ro_components.linguistics.numerals import Gender

_HEAD = r"[1-9]\d{0,2}"
_ROMANIAN = rf"{_HEAD}(?:\.\d{{3}}){{1,4}}(?!\.?\d)"
_SPACED = rf"(?!\d{{3}}_(?!000)\d{{3}}\b){_HEAD}(?:[ _]\d{{3}}){{1,4}}(?!\d)"
# One comma is a decimal comma, unless a decimal point follows or it reads "10,000", "2,500 de".
_ENGLISH = (
    rf"{_HEAD}(?:(?:,\d{{3}}){{2,4}}|,000|,\d{{3}}(?=\.\d| de )|(?<=\$\d),\d{{3}}"
    rf"|(?<=\$\d\d),\d{{3}}|(?<=\$\d\d\d),\d{{3}})(?!,?\d)"
)
GROUPED = f"(?:{_ROMANIAN}|{_SPACED}|{_ENGLISH})"
# In "12,0.03" the comma parts two numbers.
_DECIMAL_MARK = r"(?:\.|,(?!0\.\d))"
NUMBER = rf"(?:{GROUPED}|\d++)(?:{_DECIMAL_MARK}\d++)?"

# The dash of "70,- lei" says that the sum is whole.
_PARTS = pattern(rf"({GROUPED}|\d++)(?:{_DECIMAL_MARK}(\d++)|,-(?= ?(?:lei|RON|euro|EUR|€)))?")


@dataclass(frozen=True)
class Number:
    """The digits before and after the decimal mark."""

    whole: str
    decimals: str = ""

    @property
    def integer(self) -> int | None:
        """The value, if it is whole and is read as a number, not digit by digit."""
        if self.decimals or len(self.whole) > numerals.MAX_DIGITS:
            return None
        return None if self.whole.startswith("0") and self.whole != "0" else int(self.whole)

    @property
    def size(self) -> float:
        return float(f"{self.whole}.{self.decimals}")

    @property
    def takes_de(self) -> bool:
        """The last words said decide: "unu virgulă optzeci de metri"."""
        if self.decimals:
            last = self.decimals.lstrip("0")
            return 0 < len(last) <= 3 and numerals.takes_de(int(last))
        return numerals.takes_de(self.integer or 0)

    def say(self, gender: Gender = Gender.MASCULINE) -> str:
        if not self.decimals:
            return numerals.whole(self.whole, gender)
        # "Două" agrees on both sides of the comma, and "unu" on neither.
        gender = Gender.NEUTER if gender is Gender.FEMININE else gender
        decimals = numerals.decimals(self.decimals, gender)
        return f"{numerals.whole(self.whole, gender)} virgulă {decimals}"


def read_number(chars: str, at: int) -> tuple[Number, int]:
    """Return the number whose first digit is at `at`, and where it ends."""
    match = _PARTS.match(chars, at)
    if match is None:
        raise ValueError(f"no digit at offset {at}")
    return Number(re.sub(r"\D", "", match[1]), match[2] or ""), match.end()


def is_year(digits: str) -> bool:
    return len(digits) == 4 and digits.isdecimal() and "1000" <= digits <= "2100"
