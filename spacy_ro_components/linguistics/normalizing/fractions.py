"""Fractions: "2/3" -> "două treimi", "½ kg" -> "o jumătate de kilogram"."""

import unicodedata
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing import units
from spacy_ro_components.linguistics.normalizing.labels import label_before
from spacy_ro_components.linguistics.normalizing.nouns import counted_noun
from spacy_ro_components.linguistics.normalizing.text import Found, Text, pattern, replace
from spacy_ro_components.linguistics.numerals import Gender

_SIGN = "[¼-¾⅐-⅞]"
_FRACTION = pattern(
    rf"(?:([1-9]\d?)(?: |(?={_SIGN})))?(?:([1-9])[/⁄](10{{1,3}}|[2-9])(?![./,]?\d)|({_SIGN}))"
)
_PARTS = {
    **{2: "doime", 3: "treime", 4: "pătrime", 5: "cincime", 6: "șesime", 7: "șeptime"},
    **{8: "optime", 9: "noime", 10: "zecime", 100: "sutime", 1000: "miime"},
}


@dataclass(frozen=True)
class Fraction:
    numerator: int
    denominator: int
    whole: int = 0
    gender: Gender = Gender.MASCULINE
    add_de: bool = False

    def say(self) -> str:
        one = self.numerator == 1
        if self.denominator == 2:
            words = "jumătate" if self.whole else "o jumătate"
        elif self.denominator == 4:
            words = (
                "un sfert"
                if one
                else f"{numerals.cardinal(self.numerator, Gender.NEUTER)} sferturi"
            )
        else:
            part = _PARTS[self.denominator]
            count = numerals.attributive(self.numerator, Gender.FEMININE)
            words = f"{count} {part if one else part[:-1] + 'i'}"
        if self.whole:
            words = f"{numerals.cardinal(self.whole, self.gender)} și {words}"
        return words + (" de" if self.add_de else "")


def recognize(text: Text, at: int) -> list[Found] | None:
    match = _FRACTION.match(text.chars, at)
    if match is None:
        return None
    if match[4]:
        numerator, denominator = map(int, unicodedata.normalize("NFKC", match[4]).split("⁄"))
    else:
        numerator, denominator = int(match[2]), int(match[3])
        glued = text.before(at, 1) == "/" or text.follows_letter(at)
        if numerator >= denominator or glued or label_before(text, at):
            return None
    end, whole = match.end(), int(match[1] or 0)
    unit = units.unit_at(text, end + (text.after(end, 1) == " "))
    noun = unit.unit if unit else counted_noun(text, end, singular=not whole)
    gender = noun.gender if noun else None
    fraction = Fraction(
        numerator, denominator, whole, gender or Gender.MASCULINE, add_de=bool(gender) and not whole
    )
    found = [Found(at, end, fraction)]
    return (
        found + replace(unit.start, unit.end, unit.unit.name(plural=whole > 0)) if unit else found
    )
