"""Numbers that count or measure: "21 m²" -> "douăzeci și unu de metri pătrați"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing import units
from spacy_ro_components.linguistics.normalizing.labels import MONTHS, PARTS, label_before
from spacy_ro_components.linguistics.normalizing.notation import Number, is_year, read_number
from spacy_ro_components.linguistics.normalizing.nouns import Noun, counted_noun, plural_gender
from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    LETTER,
    WORD_END,
    Found,
    Text,
    one_of,
    pattern,
    replace,
    word_set,
)
from spacy_ro_components.linguistics.normalizing.units import Unit, Written
from spacy_ro_components.linguistics.numerals import Gender

_MILLION = Unit("milion", "milioane", Gender.NEUTER)
_BILLION = Unit("miliard", "miliarde", Gender.NEUTER)
_THOUSAND = Unit("mie", "mii", Gender.FEMININE)
_INCH = Unit("inci", "inci", Gender.MASCULINE)
_SCALE_WORDS = {form: s for s in (_THOUSAND, _MILLION, _BILLION) for form in (s.singular, s.plural)}
_SCALES = _SCALE_WORDS | {"mil": _MILLION, "mln": _MILLION, "mld": _BILLION, "mlrd": _BILLION}
_SCALE = pattern(rf" ?(?:de )?({one_of(_SCALES)}){WORD_END}")
# As in "$5M" and "20k euro".
_SCALE_LETTERS = {"k": _THOUSAND, "K": _THOUSAND, "M": _MILLION}
_SCALE_LETTER = pattern(rf"[kKM]{WORD_END}")
_MONEY = pattern(rf" ?(?:de )?(?:{units.CURRENCY_SIGN}|lei|euro|dolari){WORD_END}")

_CURRENCY_FIRST = pattern(rf"({units.CURRENCY_SIGN}) ?(?=\d)")
_CURRENCY_WORD = pattern(
    rf" (?:de )?(lei|euro|dolari){WORD_END}(?! (?:noi|vechi|\w+(?:[ae]ni|ești))\b)"
)
_CURRENCY_WORDS = {"lei": "RON", "euro": "EUR", "dolari": "USD"}
_CENTS = {"leu": ("ban", "bani"), "euro": ("cent", "cenți"), "dolar": ("cent", "cenți")}

_GAP = pattern(r"[ _]?(de )?")
_NEXT_NUMBER = pattern(rf"(?: ?{DASH} ?|, | (?:și|sau|ori|la|până la|din|respectiv) ){DASH}?(?=\d)")
_IN_RANGE = pattern(rf"\d ?{DASH} ?$")
_PART_OF = pattern(r" (?:dintre|din) (?:cele |cei )?")
_ELLIPSIS = pattern(r"(\d(?: de)?) [^\d.;]+(?:,|care|doar|numai) $")
_FEMININE_DETERMINERS = word_set(
    "cele primele ultimele toate alte aceste acele următoarele celelalte primelor ultimelor"
)
_BEFORE_YEAR = word_set("în din pe după până pentru lui între") | set(MONTHS)
_GLUED = pattern(rf"(?:(?:{LETTER}{LETTER}|[A-Za-wyz]){DASH}?|[\d)] ?[/^]|\d:)$")
_IN_CODE = pattern(r"(?:[A-Z]-?|[a-wyz])$")
_TIMES_NUMBER = pattern(r" ori \d")
_MINUTES_OF_ARC = pattern(r"(?:[°º]|(\d['′’])) ?$")
_IN_INCHES = pattern(r'(?i:ecran|diagonal|monitor\b|display|televizor|laptop|jant)[^"„“]*$')
_PRIME = pattern(r"""''|["″”'′’]""")
_FEMININE_PREDICATE = pattern(r" (?:sunt|erau|au fost|vor fi) \w{2,30}[^r\W]e\b")


@dataclass(frozen=True)
class Amount:
    """A number that agrees with a gender, and may stand right before its noun."""

    number: Number
    gender: Gender = Gender.MASCULINE
    before_noun: bool = False
    add_de: bool = False
    as_pronoun: bool = False

    def say(self) -> str:
        if self.as_pronoun and self.number.integer == 1 and self.gender is not Gender.FEMININE:
            return "unul"
        if self.before_noun and self.number.integer == 1:
            return numerals.attributive(1, self.gender)
        return self.number.say(self.gender) + (" de" if self.add_de else "")


@dataclass(frozen=True)
class Price:
    """A sum with two decimals: "12,50 lei" -> "doisprezece lei și cincizeci de bani"."""

    whole: int
    cents: int
    currency: Unit

    def say(self) -> str:
        names = (self.currency.singular, self.currency.plural), _CENTS[self.currency.singular]
        parts = [
            numerals.counted(count, singular, plural, Gender.MASCULINE)
            for count, (singular, plural) in zip((self.whole, self.cents), names, strict=True)
            if count
        ]
        return " și ".join(parts) or f"zero {self.currency.plural}"


def recognize(text: Text, at: int) -> list[Found] | None:
    """Read a number with its scale and unit. At a digit, this never fails."""
    sign = _CURRENCY_FIRST.match(text.chars, at)
    start = sign.end() if sign else at
    if not text.after(start, 1).isdecimal():
        return None
    number, end = read_number(text.chars, start)
    currency = units.UNITS[sign[1]] if sign else None
    if scale := _scale_at(text, end, of_money=currency is not None):
        return _scaled(text, at, end, number, scale, currency)
    if currency:
        if price := _price(number, currency):
            return [Found(at, end, price)]
        amount = _amount(number, currency.gender, de_written=False)
        return replace(at, end, f"{amount.say()} {currency.name(plural=number.integer != 1)}")
    return _measured(text, at, end, number) or [Found(at, end, _counted(text, at, end, number))]


def is_measured(text: Text, end: int) -> bool:
    """Tell whether a scale, a unit or a noun follows the number that ends at `end`."""
    return _gender_after(text, end) is not None or _unit_after(text, end) is not None


def _amount(number: Number, gender: Gender | None, *, de_written: bool) -> Amount:
    if gender is None:
        return Amount(number)
    return Amount(number, gender, before_noun=True, add_de=number.takes_de and not de_written)


def _past_de(text: Text, end: int) -> tuple[int, bool]:
    gap = _GAP.match(text.chars, end)
    return (gap.end(), bool(gap[1])) if gap else (end, False)


def _unit_after(text: Text, end: int) -> Written | None:
    return units.unit_at(text, _past_de(text, end)[0])


def _scale_at(text: Text, end: int, *, of_money: bool = False) -> Written | None:
    if match := _SCALE.match(text.chars, end):
        stop = match.end()
        if match[1] not in _SCALE_WORDS:
            stop = text.past_full_stop(
                stop, may_end_sentence=not _MONEY.match(text.chars, stop + 1)
            )
        return Written(_SCALES[match[1]], match.start(1), stop)
    match = _SCALE_LETTER.match(text.chars, end)
    if match and (of_money or _MONEY.match(text.chars, match.end())):
        return Written(_SCALE_LETTERS[match[0]], *match.span())
    return None


def _scaled(
    text: Text, at: int, end: int, number: Number, scale: Written, currency: Unit | None
) -> list[Found]:
    amount = _amount(number, scale.unit.gender, de_written=_past_de(text, end)[1])
    written = text.chars[scale.start : scale.end]
    words = written if written in _SCALE_WORDS else scale.unit.name(plural=number.integer != 1)
    unit = None if currency else _unit_after(text, scale.end)
    if currency:
        words += f" de {currency.plural}"
    elif not _past_de(text, scale.end)[1] and (unit or counted_noun(text, scale.end)):
        words += " de"
    found = [Found(at, end, amount), *replace(scale.start, scale.end, words)]
    return found + replace(unit.start, unit.end, unit.unit.plural) if unit else found


def _price(number: Number, currency: Unit) -> Price | None:
    whole = Number(number.whole).integer
    if len(number.decimals) != 2 or whole is None or currency.singular not in _CENTS:
        return None
    return Price(whole, int(number.decimals), currency)


def _measured(text: Text, at: int, end: int, number: Number) -> list[Found] | None:
    in_range = text.ends_with(_IN_RANGE, at)
    word = _CURRENCY_WORD.match(text.chars, end)
    if word and not in_range and (price := _price(number, units.UNITS[_CURRENCY_WORDS[word[1]]])):
        return [Found(at, word.end(), price)]
    written = _unit_after(text, end) or _prime(text, at, end)
    if written is None:
        return None
    symbol = text.chars[written.start : written.end]
    ambiguous = symbol.rstrip(".").isalpha() and symbol not in units.STANDALONE
    if ambiguous and (_is_name(text, at, end) or text.ends_with(_IN_CODE, at)):
        return None
    if not in_range and (price := _price(number, written.unit)):
        return [Found(at, written.end, price)]
    amount = _amount(number, written.unit.gender, de_written=_past_de(text, end)[1])
    name = written.unit.name(plural=number.integer != 1)
    return [Found(at, end, amount), *replace(written.start, written.end, name)]


def _prime(text: Text, at: int, end: int) -> Written | None:
    """Find the minutes or seconds of 45°27'24", and the inches of a screen."""
    mark = _PRIME.match(text.chars, end)
    if mark and (previous := text.ends_with(_MINUTES_OF_ARC, at)):
        return Written(units.UNITS["sec" if previous[1] else "min"], *mark.span())
    if mark and text.ends_with(_IN_INCHES, at) and not is_year(text.chars[at:end]):
        return Written(_INCH, *mark.span())
    return None


def _is_name(text: Text, at: int, end: int) -> bool:
    """Tell whether the number names something: an article, a year or a model."""
    if label_before(text, at):
        return True
    return is_year(text.chars[at:end]) and text.word_before(at).text.lower() in _BEFORE_YEAR


def _counted(text: Text, at: int, end: int, number: Number) -> Amount:
    if text.ends_with(_GLUED, at) or (number.integer is None and not number.decimals):
        return Amount(number)
    start, de_written = _past_de(text, end)
    # Many write "101 de cărți", but "2 de" counts nothing.
    stray_de = de_written and not number.takes_de and number.size < 100
    if stray_de or _TIMES_NUMBER.match(text.chars, end):
        return Amount(number)
    noun = counted_noun(text, start, singular=number.integer == 1) if start > end else None
    if noun and _counts(text, at, end, noun, de_written=de_written):
        return _amount(number, noun.gender, de_written=de_written)
    if noun or _is_name(text, at, end):
        return Amount(number)
    if text.word_before(at).text.lower() in _FEMININE_DETERMINERS or (
        number.integer in (2, 12) and _FEMININE_PREDICATE.match(text.chars, end)
    ):
        return Amount(number, Gender.FEMININE)
    if not number.decimals and (gender := _gender_of_whole(text, end)):
        return Amount(number, gender, as_pronoun=True)
    gender = _distant_gender(text, end) or _earlier_gender(text, at)
    return Amount(number, gender if gender and not number.decimals else Gender.MASCULINE)


def _counts(text: Text, at: int, end: int, noun: Noun, *, de_written: bool) -> bool:
    if de_written:
        return True
    previous = text.word_before(at)
    if is_year(text.chars[at:end]):
        return noun.common and previous.text.lower() not in ("anul", "anului", "în", *MONTHS)
    if noun.common:
        label = label_before(text, at)
        # Both are other words too: "locul 2 luni" on a Monday, "art. 38 ori" before another.
        doubtful = text.word_after(end).text in ("luni", "ori") or text.chars[at:end] == "1"
        return not label or not (doubtful or label in PARTS or label == "nr")
    # "Antena 1 transmite", "Boeing 747 cargo"
    is_model = previous.text[:1].isupper() and not text.starts_sentence(previous.start)
    return not label_before(text, at) and not (is_model and text.chars[at:end] == "1")


def _gender_after(text: Text, end: int) -> Gender | None:
    if written := _scale_at(text, end) or _unit_after(text, end):
        return written.unit.gender
    start = _past_de(text, end)[0]
    noun = counted_noun(text, start, singular=text.before(end, 2).strip(" -–") == "1")
    return noun.gender if noun else None


def _gender_of_whole(text: Text, end: int) -> Gender | None:
    """Find the gender in "2 dintre fete" and "1 din cazurile"."""
    part = _PART_OF.match(text.chars, end)
    word = text.word_after(part.end()) if part else None
    if part is None or word is None or not word.text.endswith(("e", "ea", "i")):
        return None
    if word.text in ("ele", "acestea", "acele", "aceste"):
        return Gender.FEMININE
    analysis = text.analysis(word.start)
    if "dintre" in part[0] or word.text.endswith(("ele", "ile")) or counted_noun(text, part.end()):
        return plural_gender(re.sub("(?<=[ei])le$|(?<=[^i]i)i$", "", word.text), analysis)
    return None


def _earlier_gender(text: Text, at: int) -> Gender | None:
    """Find the gender in "din 5 fete, 2 au plecat" and "5 case, dintre care 2"."""
    match = text.ends_with(_ELLIPSIS, at)
    if match is None or not re.search(r"(?i:\bdin(?:tre)?\b)", text.before(at)):
        return None
    noun = counted_noun(text, match.end(1))
    return noun.gender if noun else None


def _distant_gender(text: Text, end: int) -> Gender | None:
    """Find the gender in "2 sau 3 zile"."""
    for _ in range(4):
        link = _NEXT_NUMBER.match(text.chars, end)
        if link is None:
            break
        end = read_number(text.chars, link.end())[1]
        if gender := _gender_after(text, end):
            return gender
    return None
