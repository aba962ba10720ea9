"""Numbers in Romanian words: 22 -> "douăzeci și doi", or "douăzeci și două" before "ore"."""

from enum import Enum

# Up to the trillions. Longer strings of digits are codes, and are read digit by digit.
MAX_DIGITS = 15


class Gender(Enum):
    """Neuter nouns take the masculine "unu" and the feminine "două"."""

    MASCULINE = "m"
    FEMININE = "f"
    NEUTER = "n"


_BELOW_TWENTY = (
    *("zero", "unu", "doi", "trei", "patru", "cinci", "șase", "șapte", "opt", "nouă", "zece"),
    *("unsprezece", "doisprezece", "treisprezece", "paisprezece", "cincisprezece"),
    *("șaisprezece", "șaptesprezece", "optsprezece", "nouăsprezece"),
)
_TENS = (
    *("douăzeci", "treizeci", "patruzeci", "cincizeci"),
    *("șaizeci", "șaptezeci", "optzeci", "nouăzeci"),
)
_SCALES = (
    (10**12, "trilion", "trilioane", Gender.NEUTER),
    (10**9, "miliard", "miliarde", Gender.NEUTER),
    (10**6, "milion", "milioane", Gender.NEUTER),
    (1000, "mie", "mii", Gender.FEMININE),
    (100, "sută", "sute", Gender.FEMININE),
)
# The end of a cardinal, and what replaces it in the feminine ordinal. The first match wins.
_FEMININE_ORDINAL_ENDINGS = (
    *(("cinci", "cincea"), ("zeci", "zecea"), ("sute", "suta"), ("mie", "mia"), ("mii", "mia")),
    *(("ion", "ioana"), ("ioane", "ioana"), ("arde", "arda"), ("una", "una")),
    *(("ă", "a"), ("u", "a"), ("", "a")),
)
_ROMAN = (
    *(("M", 1000), ("CM", 900), ("D", 500), ("CD", 400), ("C", 100), ("XC", 90), ("L", 50)),
    *(("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1)),
)


def cardinal(value: int, gender: Gender = Gender.MASCULINE) -> str:
    """Return a number from zero to `MAX_DIGITS` digits as it is said with no noun after it."""
    if not 0 <= value < 10**MAX_DIGITS:
        raise ValueError(f"{value} is not a whole number of at most {MAX_DIGITS} digits")
    if value == 1 and gender is Gender.FEMININE:
        return "una"
    if value in (2, 12) and gender is not Gender.MASCULINE:
        return "două" if value == 2 else "douăsprezece"
    if value < 20:
        return _BELOW_TWENTY[value]
    if value < 100:
        tens, rest = divmod(value, 10)
        return _TENS[tens - 2] + (f" și {cardinal(rest, gender)}" if rest else "")
    size, singular, plural, scale_gender = next(scale for scale in _SCALES if value >= scale[0])
    count, rest = divmod(value, size)
    head = counted(count, singular, plural, scale_gender)
    return f"{head} {cardinal(rest, gender)}" if rest else head


def takes_de(value: int) -> bool:
    """Tell whether "de" joins the number to its noun: "20 de ani" but "119 ani"."""
    return value >= 20 and not 0 < value % 100 < 20


def attributive(value: int, gender: Gender) -> str:
    """Return a number as it is said before its noun: "o", "două", "douăzeci de"."""
    if value == 1:
        return "o" if gender is Gender.FEMININE else "un"
    return cardinal(value, gender) + (" de" if takes_de(value) else "")


def counted(value: int, singular: str, plural: str, gender: Gender) -> str:
    """Return a number with its noun: "o oră", "douăzeci de ore"."""
    return f"{attributive(value, gender)} {singular if value == 1 else plural}"


def ordinal(value: int, gender: Gender = Gender.MASCULINE) -> str:
    """Return the word that follows "al" or "a": 8 -> "optulea", "opta"."""
    if value == 1:
        return "întâia" if gender is Gender.FEMININE else "întâilea"
    if gender is Gender.FEMININE:
        words = cardinal(value, gender).removeprefix("un ")
        old, new = next(pair for pair in _FEMININE_ORDINAL_ENDINGS if words.endswith(pair[0]))
        return words.removesuffix(old) + new
    words = cardinal(value).removeprefix("un ")
    return words + ("ulea" if words[-1] in "tnd" else "lea")


def digit_by_digit(digits: str) -> str:
    return " ".join(_BELOW_TWENTY[int(digit)] for digit in digits)


def whole(digits: str, gender: Gender = Gender.MASCULINE) -> str:
    """Read any string of digits: as a number, unless it is too long or opens with a zero."""
    if len(digits) > MAX_DIGITS or digits.startswith("0"):
        return digit_by_digit(digits)
    return cardinal(int(digits), gender)


def decimals(digits: str, gender: Gender = Gender.MASCULINE) -> str:
    """Read what follows the decimal comma: "075" -> "zero șaptezeci și cinci"."""
    significant = digits.lstrip("0")
    if not 0 < len(significant) <= 3:
        return digit_by_digit(digits)
    return "zero " * (len(digits) - len(significant)) + cardinal(int(significant), gender)


def roman_value(letters: str) -> int | None:
    """Return the value of a well-formed Roman numeral in capitals: "XIV" -> 14."""
    value, rest = 0, letters
    for symbol, size in _ROMAN:
        while rest.startswith(symbol) and value < 4000:
            value, rest = value + size, rest[len(symbol) :]
    return value if 0 < value < 4000 and _roman(value) == letters else None


def _roman(value: int) -> str:
    letters = ""
    for symbol, size in _ROMAN:
        count, value = divmod(value, size)
        letters += symbol * count
    return letters
