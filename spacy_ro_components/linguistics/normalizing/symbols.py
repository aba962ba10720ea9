"""Signs that are read: "2 + 3 = 5" -> "doi plus trei egal cinci"."""

import html
import re
import unicodedata

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.dates import MONTH, numeric_date
from spacy_ro_components.linguistics.normalizing.labels import label_before
from spacy_ro_components.linguistics.normalizing.notation import Number
from spacy_ro_components.linguistics.normalizing.ordinals import Ordinal
from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    LETTER,
    UPPER,
    WORD_END,
    Found,
    Text,
    one_of,
    pattern,
    replace,
    rows,
)
from spacy_ro_components.linguistics.normalizing.times import is_verse
from spacy_ro_components.linguistics.normalizing.units import STANDALONE
from spacy_ro_components.linguistics.numerals import Gender

_ALWAYS = {
    sign: words
    for signs, words in rows("""
        + | plus; ± +/- +- | plus minus; = | egal; ≠ != | diferit de; ≈ | aproximativ; × | ori
        ≤ <= ⩽ | mai mic sau egal cu; ≥ >= ⩾ | mai mare sau egal cu; ÷ | împărțit la; & | și
        √ | radical din; ∞ | infinit; § | paragraful; §§ | paragrafele; № | numărul; @ | arond
        ° | grade; α | alfa; β | beta; γ | gama; δ Δ ∆ | delta; ε | epsilon; θ | teta; κ | capa
        λ | lambda; μ µ | miu; π | pi; ρ | ro; σ Σ | sigma; τ | tau; φ Φ | fi; ω Ω | omega
        ζ | zeta; η | eta; ν | niu; ξ | csi; χ | hi; ψ | psi; ∑ | sumă din; ∫ | integrală din
        ∈ | aparține lui; ∅ | mulțimea vidă; ⇒ | rezultă
    """)
    for sign in signs.split()
}
_BEFORE_NUMBER = {"<": "mai mic decât", ">": "mai mare decât", "~": "aproximativ", "#": "numărul"}
_BETWEEN_NUMBERS = {"*": "ori", "·": "ori", "⁄": "pe"} | dict.fromkeys(("...", "…", "→"), "până la")
SIGNS_READ = frozenset({*_ALWAYS, *STANDALONE, "−", "⁄", "⁻"})

_SIGN = pattern(one_of(_ALWAYS))
# Left in text that was taken from HTML or SGML.
_ENTITY = pattern(r"&(?:b\.)?([A-Za-z]{2,8});")
_NOT_A_SIGN = pattern(r"=[=>)]|\+\+\+|[Ͱ-Ͽ]{2}")
_NUMBER_NEXT = pattern(rf" ?(?:{DASH}|[+$€£(])?\d")
_NUMBER_LAST = pattern(r"[\d%)] ?$")
_TIMES = pattern(rf"[xX]{WORD_END}(?= ?\d| mai )")
# A bullet of the Wingdings font is an "l" in plain text.
_BULLET = pattern(rf"l [{UPPER}]")
_SMILEY = pattern(r"(?:(?<=(?<!\S)[:;])|(?<=(?<!\S)[:;]-))[DPp](?![\w.-])")
_POINTS = {"N": "nord", "S": "sud", "E": "est", "V": "vest", "W": "vest"}
_COMPASS = pattern(r"(?:(?<=\d[°º′″])|(?<=\d[°º′″] ))[NSEVW](?=[,.;)]|$| \d| și | lat| long)")
_MULTIPLIED = pattern(r"\d(?: ?[a-z]{1,3}\.? )? ?$")

_OPERAND = r"(?:[\d.,]+|\b[a-z]\b|[ ()²³^+*/:×x−–-])"
_EQUATION_AFTER = pattern(rf"{_OPERAND}{{1,40}}?(?:=|face? \d|egal\b| [+*×] )")
_EQUATION_BEFORE = pattern(
    rf"(?:(?:\d|\b[a-mo-z]) ?=|\d [+*×]|(?i:\bcât (?:face?|este|e)|\bcalcul\w+:?)) ?{_OPERAND}+$"
)
_BEFORE_BARE_POINT = pattern(r"(?:^|[<>=(] ?|\bde )$")
_SLASH_IN_CODE = pattern(rf"\d/{LETTER}|{LETTER}/\d")
_RAISED = pattern("⁻?[⁰¹²³⁴-⁹]{1,9}")
_CARET = pattern(r"\^(-?\d{1,9})")
_BASE = pattern(r"(?:\d+|\b[a-z]|\b[IVXL]+|\))$")


def in_arithmetic(text: Text, at: int) -> bool:
    return bool(_EQUATION_AFTER.match(text.chars, at + 1) or text.ends_with(_EQUATION_BEFORE, at))


def recognize(text: Text, at: int) -> list[Found] | None:
    sign = text.chars[at]
    if match := _CARET.match(text.chars, at) or _RAISED.match(text.chars, at):
        return _exponent(text, at, match)
    if unicodedata.category(sign) in ("No", "Nl"):
        return replace(at, at + 1, _numeric_character(sign))
    if entity := _ENTITY.match(text.chars, at):
        named = html.unescape(f"&{entity[1]};")
        if words := (_ALWAYS | _BEFORE_NUMBER).get(named):
            return replace(at, entity.end(), words)
    if match := _SIGN.match(text.chars, at):
        around = text.chars[max(0, at - 2) : at + 3]
        repeated = any(m.start() <= min(at, 2) < m.end() for m in _NOT_A_SIGN.finditer(around))
        greek = sign.isalpha() and any("Ͱ" <= c <= "Ͽ" for c in text.before(at, 1))
        return None if repeated or greek else replace(at, match.end(), _ALWAYS[match[0]])
    if sign == "." and text.ends_with(_BEFORE_BARE_POINT, at) and text.after(at + 1, 1).isdecimal():
        return replace(at, at + 1, "zero virgulă")
    if text.after(at, 3) == "...":
        sign = "..."
    words = _by_context(text, sign, at, at + len(sign))
    return replace(at, at + len(sign), words) if words else None


def recognize_letter(text: Text, at: int) -> list[Found] | None:
    """Read the x of "4x4", the N of "45°N", a ß typed for β, a bullet's l and a smiley's D."""
    if _SMILEY.match(text.chars, at):
        return replace(at, at + 1, "")
    if _COMPASS.match(text.chars, at):
        return replace(at, at + 1, _POINTS[text.chars[at]])
    if _BULLET.match(text.chars, at) and text.starts_line(at):
        return replace(at, at + 1, "•")
    if text.chars[at] == "ß" and not text.after(at + 1, 1).isalpha():
        return replace(at, at + 1, _ALWAYS["β"])
    if _TIMES.match(text.chars, at) and text.ends_with(_MULTIPLIED, at):
        return replace(at, at + 1, "ori")
    return None


def _by_context(text: Text, sign: str, at: int, end: int) -> str | None:
    number_next = _NUMBER_NEXT.match(text.chars, end)
    if sign in _BEFORE_NUMBER:
        if sign in "<>" and text.before(at, 1) == " " == text.after(end, 1):
            number_next = number_next or re.match(r" \w\b", text.after(end, 3))
        is_markup = (sign in "#>" and text.starts_line(at) and text.after(end, 1) == " ") or (
            sign == ">" and re.search(r"(?:</?\w+|[-=])$", text.before(at, 12))
        )
        return _BEFORE_NUMBER[sign] if number_next and not is_markup else None
    if sign == "/" and _SLASH_IN_CODE.match(text.chars, max(0, at - 1)):
        return "pe"
    if not (number_next and text.ends_with(_NUMBER_LAST, at)):
        return None
    if (sign == ":" or (sign == "/" and text.before(at, 1) == " ")) and in_arithmetic(text, at):
        return "împărțit la"
    if sign == "/":
        return _slash(text, at, number_next.end() - 1)
    if sign == ":" and text.after(end, 1).isdecimal():
        start = at - len(text.before(at)) + len(text.before(at).rstrip("0123456789"))
        return "cu" if is_verse(text, start) else "la"
    if sign in ("...", "…") and text.before(at, 1) != " " == text.after(end, 1):
        return None
    return _BETWEEN_NUMBERS.get(sign)


def _slash(text: Text, at: int, second: int) -> str:
    if numeric_date(text, second):
        return "din"
    if re.match(rf"\d\d? {MONTH}", text.after(second)):
        return "din" if re.search(r"(?:\d{3}|nr\. ?\d+) ?$", text.before(at)) else "spre"
    return "din" if re.search(r"\b24/(?:7|24)\b", text.chars[max(0, at - 3) : at + 4]) else "pe"


def _exponent(text: Text, at: int, match: re.Match[str]) -> list[Found]:
    """Read a power, the index of an inserted article or the mark of a footnote."""
    written = unicodedata.normalize("NFKC", match[0]).lstrip("^")
    digits = written.lstrip("-−")
    number = numerals.whole(digits)
    base = text.ends_with(_BASE, at)
    if base is None:
        words = number if digits == written else f"minus {number}"
    elif digits != written:
        words = f"la puterea minus {number}"
    elif label_before(text, base.start(), listed=True) or (
        match[0][0] == "^"
        and base[0].isdecimal()
        and base[0] not in ("2", "10")
        and not in_arithmetic(text, at)
    ):
        words = f"indice {number}"
    elif digits == "2":
        words = "la pătrat"
    elif value := Number(digits).integer:
        words = f"la puterea {Ordinal(value, Gender.FEMININE, add_article=True).say()}"
    else:
        words = f"la puterea {number}"
    return replace(at, match.end(), words)


def _numeric_character(character: str) -> str:
    """Read the likes of ₂, ⑤ and Ⅻ."""
    value = unicodedata.numeric(character, 0)
    whole, _, decimals = f"{abs(value):.3f}".rstrip("0").partition(".")
    return Number(whole, decimals).say()
