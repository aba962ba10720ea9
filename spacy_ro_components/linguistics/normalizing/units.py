"""Units and currencies: "mg/dl" -> "miligrame pe decilitru"."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from spacy_ro_components.linguistics.normalizing.labels import LABELS
from spacy_ro_components.linguistics.normalizing.nouns import FUNCTION_WORDS
from spacy_ro_components.linguistics.normalizing.text import (
    ALONE,
    LETTER,
    UPPER,
    Found,
    Text,
    one_of,
    pattern,
    replace,
    rows,
    word_set,
)
from spacy_ro_components.linguistics.numerals import Gender


@dataclass(frozen=True)
class Unit:
    """A unit with no gender is not a noun, and its number does not agree: "doi la sută"."""

    singular: str
    plural: str
    gender: Gender | None

    def name(self, *, plural: bool) -> str:
        return self.plural if plural else self.singular


class Written(NamedTuple):
    unit: Unit
    start: int
    end: int


# Symbols | singular | plural | gender | the metric prefixes that they take.
_TABLE = """
    m | metru | metri | m | k d c m µ n; l L | litru | litri | m | h d c m µ
    g | gram | grame | n | k m µ n p; s | secundă | secunde | f | m µ n
    W | watt | wați | m | k M G m; Wh | watt-oră | wați-oră | m | k M G T
    V | volt | volți | m | k m; A | amper | amperi | m | m; Ah | amper-oră | amperi-oră | m | m
    Hz | herț | herți | m | k M G; Pa | pascal | pascali | m | h k M; J | joule | jouli | m | k M
    mol | mol | moli | m | m µ n p; cal | calorie | calorii | f | k G; Ω | ohm | ohmi | m | k M
    B | bait | baiți | m | k K M G T; iB | bait | baiți | m | K M G T
    bit | bit | biți | m | k M G; bps | bit pe secundă | biți pe secundă | m | k K M G
    Sv | sivert | siverți | m | m µ; Eq | echivalent | echivalenți | m | m
    Da | dalton | daltoni | m | k; kb | kilobază | kilobaze | f; Å | angstrom | angstromi | m
    Km KM | kilometru | kilometri | m; Kg KG | kilogram | kilograme | n; gr | gram | grame | n
    Kw kw KW | kilowatt | kilowați | m; kwh KWh Kwh | kilowatt-oră | kilowați-oră | m
    KHz | kiloherț | kiloherți | m; Mb | megabit | megabiți | m; Gb | gigabit | gigabiți | m
    mcg ug | microgram | micrograme | n; kgc Kgc | kilogram corp | kilograme corp | n
    t | tonă | tone | f; ha | hectar | hectare | n; h | oră | ore | f; min | minut | minute | n
    sec | secundă | secunde | f | m; săpt sapt | săptămână | săptămâni | f
    mp | metru pătrat | metri pătrați | m; kmp | kilometru pătrat | kilometri pătrați | m
    mc | metru cub | metri cubi | m; cmc cc | centimetru cub | centimetri cubi | m
    °C ºC ˚C ℃ | grad Celsius | grade Celsius | n; ° º ˚ | grad | grade | n
    °F ºF ℉ | grad Fahrenheit | grade Fahrenheit | n; °K | kelvin | kelvini | m
    % | la sută | la sută | -; ‰ | la mie | la mie | -; ppm | parte pe milion | părți pe milion | f
    mmHg | milimetru coloană de mercur | milimetri coloană de mercur | m
    atm | atmosferă | atmosfere | f; mbar | milibar | milibari | m; dB | decibel | decibeli | m
    CP | cal-putere | cai-putere | m; Nm | newton-metru | newton-metri | m
    rpm | rotație pe minut | rotații pe minut | f; bpm | bătaie pe minut | bătăi pe minut | f
    mph | milă pe oră | mile pe oră | f; kmh | kilometru pe oră | kilometri pe oră | m
    px | pixel | pixeli | m; Mpx | megapixel | megapixeli | m; eV | electronvolt | electronvolți | m
    UI U.I ui IU | unitate internațională | unități internaționale | f | m µ
    U | unitate | unități | f | m µ; Gy | grei | grei | m; ft | picior | picioare | n
    cp cpr comp tb | comprimat | comprimate | n; cps caps | capsulă | capsule | f
    f | fiolă | fiole | f; lgț | linguriță | lingurițe | f; lg | lingură | linguri | f
    pic | picătură | picături | f; buc | bucată | bucăți | f; pers | persoană | persoane | f
    loc | locuitor | locuitori | m; pag | pagină | pagini | f; pct | punct | puncte | n
    vol | volum | volume | n; ex | exemplar | exemplare | n; cam | cameră | camere | f
    pp p.p | punct procentual | puncte procentuale | n
    RON ROL MDL | leu | lei | m; € EUR Eur eur | euro | euro | m; $ USD US$ usd | dolar | dolari | m
    £ GBP | liră sterlină | lire sterline | f; CHF | franc elvețian | franci elvețieni | m
    ¥ JPY | ien | ieni | m; HUF | forint | forinți | m; ₽ RUB | rublă | ruble | f
    DM DEM | marcă germană | mărci germane | f; BTC ₿ | bitcoin | bitcoini | m
    CAD | dolar canadian | dolari canadieni | m; ¢ | cent | cenți | m; ₴ UAH | grivnă | grivne | f
    ₹ INR | rupie | rupii | f; ₺ | liră turcească | lire turcești | f; PLN | zlot | zloți | m
"""
_PREFIXES = {
    **{"T": "tera", "G": "giga", "M": "mega", "k": "kilo", "K": "kilo", "h": "hecto"},
    **{"d": "deci", "c": "centi", "m": "mili", "µ": "micro", "n": "nano", "p": "pico"},
}
_POWERS = {"2²": ("pătrat", "pătrați"), "3³": ("cub", "cubi")}


def _units() -> dict[str, Unit]:
    units = {}
    for symbols, singular, plural, code, *prefixes in rows(_TABLE):
        gender = None if code == "-" else Gender(code)
        for symbol in symbols.split():
            units[symbol] = Unit(singular, plural, gender)
            for prefix in "".join(prefixes).split():
                name = _PREFIXES[prefix]
                units[prefix + symbol] = Unit(name + singular, name + plural, gender)
    for symbol in ("m", "km", "dm", "cm", "mm"):
        length = units[symbol]
        for (digit, raised), (one, many) in _POWERS.items():  # type: ignore[str-unpack]
            unit = Unit(f"{length.singular} {one}", f"{length.plural} {many}", length.gender)
            units |= dict.fromkeys((symbol + digit, symbol + raised, f"{symbol}^{digit}"), unit)
    for micro in ("μ", "&mu;", "&b.mu;"):
        units |= {s.replace("µ", micro): unit for s, unit in units.items() if "µ" in s}
    units["mm Hg"] = units["mmHg"]
    units |= {
        f"{s[0]} {s[1]}": unit for s, unit in units.items() if s[1:] in ("C", "F") and s[0] in "°º"
    }
    # Left as the words that they are, and never read alone.
    return {s: unit for s, unit in units.items() if s not in ("cal", "mol", "bit", "iB", "B", "Da")}


UNITS = _units()
CURRENCY_SIGN = one_of(("US$", "$", "€", "£", "EUR", "USD", "RON", "GBP", "CHF", *"¥₽₿₴₹₺"))
# These mean nothing else, so they are read with no number too: "câțiva km".
STANDALONE = word_set("""
    km Km kg Kg cm mm mg ml mp kmp kW kWh MWh MW GHz MHz kHz mmHg mmol kcal mcg µg μg km² m² m³
    °C ºC ℃ °F ℉ % ‰ € $ £ ¥ ₽ ₿ ¢ ₴ ₹ ₺ EUR USD RON GBP CHF
""")
# Abbreviated words, which may have a full stop of their own. Some of them are whole words too.
_NEED_FULL_STOP = word_set("loc cam pic comp ex vol f lg")
_ABBREVIATED = _NEED_FULL_STOP | word_set(
    "min sec săpt sapt cp cpr tb cps lgț buc pers pag pct gr U.I p.p"
)

_UNIT = pattern(rf"({one_of(UNITS)})(?:(?<!{LETTER})|{ALONE}(?!\d(?<!h\d)))")
_NUMBERED = pattern(r"\.? ?(?:\(?\d|[IVX]+\b)")
_NAME = pattern(rf"\.? [{UPPER}]")
_CURRENT = pattern(r"curent|siguranț|intensit|amper|\d ?V\b|încărc", re.IGNORECASE)
_ENGINE = pattern(r"(?i:motor|putere|\bcmc)")
_RATE = pattern(r"\d ?(?:de )?(?P<first>[^\s/\d]{0,20}[23]?)(?: ?/ ?[^\s/]{1,20})* ?$")
_PRICE = pattern(r"\b(?:lei|euro)(?:/[^\s/]{1,20})* ?$")
_TEMPERATURE_SCALE = pattern(f"[CF]{ALONE}")
_PERIODS = word_set("zi oră ora lună an săptămână minut secundă noapte persoană bucată")
_TAKE_DE = word_set("zeci sută sute mie mii milion milioane miliard miliarde")
_ONE = word_set("un o pe per fiecare niciun nicio")


def unit_at(text: Text, at: int) -> Written | None:
    """Return the unit written at `at`, where a number or a slash has made one likely."""
    match = _UNIT.match(text.chars, at)
    if match is None:
        return None
    symbol, end = match[1], match.end()
    if (
        (symbol in _NEED_FULL_STOP and text.after(end, 1) != ".")
        or (symbol in LABELS and symbol != "sec" and _NUMBERED.match(text.chars, end))
        or (symbol == "dl" and text.before(at, 1) != "/" and _NAME.match(text.chars, end))
        or (symbol in "AJU" and text.after(end, 1) != "/" and not _CURRENT.search(text.before(at)))
        or (len(symbol) == 1 and symbol.isalpha() and re.match(r"\.\w", text.after(end, 2)))
    ):
        return None
    if symbol in _ABBREVIATED or re.match(r"\.(?:[,;/]| [a-zîș])", text.after(end, 3)):
        end = text.past_full_stop(end)
    if symbol == "cp" and _ENGINE.search(text.before(at)):
        symbol = "CP"
    return Written(UNITS[symbol], at, end)


def recognize(text: Text, at: int) -> list[Found] | None:
    """Read a unit that has no number, or the slash of a rate with what follows it."""
    if text.after(at, 1) == "/":
        return _rate(text, at)
    if (scale := _TEMPERATURE_SCALE.match(text.chars, at)) and text.word_before(at).text == "grade":
        return replace(at, at + 1, "Celsius" if scale[0] == "C" else "Fahrenheit")
    match = _UNIT.match(text.chars, at)
    if match is None or match[1] not in STANDALONE:
        return None
    in_word = text.before(at, 1) == "-" and text.follows_letter(at - 1)
    if in_word or (match[1] == "$" and text.after(at + 1, 1).isalpha()):
        return None
    if match[1].lower() == "km" and _NUMBERED.match(text.chars, match.end()):
        return replace(at, text.past_full_stop(match.end()), "kilometrul")
    previous = text.word_before(at).text.lower()
    name = UNITS[match[1]].name(plural=previous not in _ONE)
    return replace(at, match.end(), f"de {name}" if previous in _TAKE_DE else name)


def _rate(text: Text, at: int) -> list[Found] | None:
    start = at + 1 + (text.after(at + 1, 1) == " ")
    rate = text.ends_with(_RATE, at)
    before = text.word_before(at - (text.before(at, 1) == ".")).text
    after = text.word_after(start).text
    measured = rate is not None and rate["first"] not in FUNCTION_WORDS
    # "Zi/noapte" is a choice.
    periodic = after in _PERIODS and before not in _PERIODS
    if not (measured or periodic or before in UNITS or text.ends_with(_PRICE, at)):
        return None
    if text.after(start, 1).isdecimal():
        return replace(at, at + 1, "la") if len(before) > 1 or before.islower() else None
    written = unit_at(text, start)
    if written and not (len(after) == 1 and after.isupper() and before not in UNITS):
        return replace(at, at + 1, "pe") + replace(start, written.end, written.unit.singular)
    return replace(at, at + 1, "pe") if after else None
