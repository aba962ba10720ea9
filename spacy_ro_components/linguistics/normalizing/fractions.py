"""Fractions: "2/3" -> "două treimi", "½ kg" -> "o jumătate de kilogram"."""

import re
import unicodedata
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing import units
from spacy_ro_components.linguistics.normalizing.labels import label_before
from spacy_ro_components.linguistics.normalizing.nouns import SINGULAR_OF, counted_noun
from spacy_ro_components.linguistics.normalizing.text import Found, Text, pattern, replace
from spacy_ro_components.linguistics.normalizing.units import Unit, Written
from spacy_ro_components.linguistics.numerals import Gender

_SIGN = "[¼-¾⅐-⅞]"
_FRACTION = pattern(
    rf"(?:([1-9]\d?)(?: |(?={_SIGN})))?(?:([1-9])[/⁄](10{{1,3}}|[2-9])(?![./,]?\d)|({_SIGN}))"
)
_PARTS = {
    **{2: "jumătate", 3: "treime", 4: "sfert", 5: "cincime", 6: "șesime", 7: "șeptime"},
    **{8: "optime", 9: "noime", 10: "zecime", 100: "sutime", 1000: "miime"},
}


@dataclass(frozen=True)
class Fraction:
    numerator: int
    denominator: int
    add_de: bool = False

    def say(self) -> str:
        part = _PARTS[self.denominator]
        plural, gender = (
            ("sferturi", Gender.NEUTER) if part == "sfert" else (part[:-1] + "i", Gender.FEMININE)
        )
        return numerals.counted(self.numerator, part, plural, gender) + " de" * self.add_de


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
    end = match.end()
    unit = units.unit_at(text, end + (text.after(end, 1) == " "))
    if match[1]:
        return _mixed(text, match, Fraction(numerator, denominator), unit)
    noun = unit.unit if unit else counted_noun(text, end, singular=True)
    found = [Found(at, end, Fraction(numerator, denominator, add_de=bool(noun and noun.gender)))]
    return found + replace(unit.start, unit.end, unit.unit.singular) if unit else found


def _mixed(text: Text, match: re.Match[str], part: Fraction, unit: Written | None) -> list[Found]:
    """The noun comes between the whole and the part: "2½ ani" -> "doi ani și jumătate"."""
    whole, rest = int(match[1]), f"și {part.say()}".replace("o jumătate", "jumătate")
    word = text.word_after(match.end())
    if word.text in SINGULAR_OF and (noun := counted_noun(text, match.end())):
        unit = Written(Unit(SINGULAR_OF[word.text], word.text, noun.gender), word.start, word.end)
    if unit is None or unit.unit.gender is None:
        return replace(*match.span(), f"{numerals.cardinal(whole)} {rest}")
    found = replace(*match.span(), numerals.attributive(whole, unit.unit.gender))
    return found + replace(unit.start, unit.end, f"{unit.unit.name(plural=whole > 1)} {rest}")
