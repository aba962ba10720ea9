"""Abbreviations, in the case and number that the sentence needs: "str." -> "strada", "străzii"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics.normalizing.abbreviation_tables import (
    ADDRESS,
    BIOGRAPHICAL,
    CLOSING,
    NEED_FULL_STOP,
    NUMBERED,
    OPENING,
    PLACES,
    TITLES,
    WORDS_TOO,
    WRITTEN,
)
from spacy_ro_components.linguistics.normalizing.cases import is_oblique
from spacy_ro_components.linguistics.normalizing.labels import ITEM
from spacy_ro_components.linguistics.normalizing.notation import NUMBER
from spacy_ro_components.linguistics.normalizing.quantities import is_measured
from spacy_ro_components.linguistics.normalizing.text import (
    DASH,
    LETTER,
    UPPER,
    WORD_END,
    Found,
    Text,
    pattern,
    replace,
    word_set,
)


@dataclass(frozen=True)
class Inflected:
    """`forms` are the definite direct and oblique singular, then the same in the plural."""

    forms: tuple[str, ...]
    oblique: bool = False
    plural: bool = False

    def say(self) -> str:
        return self.forms[(2 * self.plural + self.oblique) % len(self.forms)]


_CANDIDATE = pattern(rf"{LETTER}{{1,8}}{WORD_END}")
_CONTINUATION = pattern(rf"(?:\. ?|-){LETTER}{{1,8}}{WORD_END}")
_NUMBER_NEXT = pattern(rf"\.? ?(?:{ITEM}|a [IVX\d]+-a|al [IVX\d]+-lea|[A-Z]{{1,2}}\d*\b(?!-))")
_LETTER_NEXT = pattern(r"\. ?[a-z]\b(?!-)")
_SEVERAL = pattern(
    rf"\.? ?{ITEM}(?:{DASH}| {DASH} (?=\d)|, | și ){ITEM}(?![\d/%]| de | ?[a-z]+\.? ?\d{{4}})"
)
_COUNT_NEXT = pattern(rf"\.? ?{NUMBER}")
_NAME_NEXT = pattern(rf'(?:\. ?| )[„"«]?(?:[{UPPER}]|\d)')
_REFERENCE = rf"(?:(?:art|alin|lit|pct)\. ?|{ITEM}|[ ,–-]|\b(?:și|sau|ori)\b)"
_COORDINATED = pattern(r"(?:,| și| sau| ori) $")
_ANOTHER_REFERENCE = pattern(rf"{_REFERENCE}*+")
_TITLE = "|".join([*TITLES, *ADDRESS, "univ", "domnul", "domnului", "doamna", "doamnei"])
_TITLE_BEFORE = pattern(rf"(?i:\b(?:{_TITLE}))[. -]{{1,2}}$")
_TITLE_AFTER = pattern(rf"[. -]{{1,2}}(?i:{_TITLE}){WORD_END}")
_SIGNATORY = pattern(r"\. (?i:președint|ministr|director|primar|secretar|prim-|șef|conformit)")
_MEN_IN_A = word_set("Mircea Luca Toma Horia Horea Sava Nichita Ilia Mina Zaharia Ieremia Costea")
_SAINTED_WOMEN = word_set("Treime Cruce Vineri Liturghie Scriptură Fecioară Parascheva")
_IN_CAPITALS = word_set("nr dr str p.s n.b m.o")
_INDEFINITE = word_set("un acest orice niciun fiecare alt ce")


def recognize(text: Text, at: int) -> list[Found] | None:
    for key, end in _candidates(text, at):
        dotted = text.after(end, 1) == "."
        written = text.chars[at:end]
        if key in NEED_FULL_STOP and not dotted:
            continue
        # Otherwise capitals make an acronym: "DNA", "S.A.".
        shoutable = key in _IN_CAPITALS or (key in NUMBERED and len(key) > 2)
        if written.isupper() and not (shoutable and dotted):
            continue
        if text.before(at, 1) in ("-", "/") and text.follows_letter(at - 1) and not dotted:
            continue
        if found := _read(text, key, at, end):
            return found
    return None


def _candidates(text: Text, at: int) -> list[tuple[str, int]]:
    """Return the known abbreviations that start here with their ends, the longest first."""
    ends: list[int] = []
    match = _CANDIDATE.match(text.chars, at)
    while match and len(ends) < 4:
        ends.append(match.end())
        match = _CONTINUATION.match(text.chars, match.end())
    keys = ((text.chars[at:end].lower().replace(" ", ""), end) for end in reversed(ends))
    return [(key, end) for key, end in keys if key in WRITTEN]


def _read(text: Text, key: str, at: int, end: int) -> list[Found] | None:
    stop = text.past_full_stop(end, may_end_sentence=False)
    if words := _special(text, key, at, end):
        return replace(at, stop, words)
    if key in CLOSING:
        if _are_initials(text.chars[at:end]):
            return None
        return replace(at, text.past_full_stop(end), CLOSING[key][0])
    if key in OPENING:
        return replace(at, stop, OPENING[key][0]) if _is_opening(text, key, at, end) else None
    if key in ADDRESS:
        return [Found(at, stop, Inflected(ADDRESS[key], is_oblique(text, at, person=True)))]
    item = _numbered(text, key, at, end) or _place(text, key, at, end) or _title(text, key, at, end)
    return [Found(at, stop, item)] if item else None


def _special(text: Text, key: str, at: int, end: int) -> str | None:
    previous = text.word_before(at).text.lower()
    if key == "nr":
        if previous in _INDEFINITE:
            return "număr"
        # In "Legea nr. 5" the number stands in apposition.
        governed = text.after(end, 5) == ". de " or previous in ("conform", "potrivit")
        return "numărului" if governed and is_oblique(text, at) else "numărul"
    if key == "v" or key in BIOGRAPHICAL:
        in_brackets = text.chars[at] == key and re.search(r"(?:\(|[-–—;,] ) ?$", text.before(at, 3))
        if not in_brackets or text.after(end, 1) != ".":
            return None
        if key == "v":
            return "vezi" if text.word_after(end + 1).text else None
        return BIOGRAPHICAL[key] if _COUNT_NEXT.match(text.chars, end) else None
    if key == "p" and text.chars[at] == "p" and _SIGNATORY.match(text.chars, end):
        return "pentru"
    if key == "sf":
        return _saint(text, at, end)
    if key == "ex" and text.after(end, 1) != "-":
        if previous == "de":
            return "exemplu"
        is_example = text.after(end, 1) in (".", ":") and (
            text.before(at, 1) == "(" or not previous
        )
        return "de exemplu" if is_example and not _COUNT_NEXT.match(text.chars, end) else None
    if key == "min" and (count := _COUNT_NEXT.match(text.chars, end)):
        return "minimum" if is_measured(text, count.end()) else None
    if key == "univ" and text.ends_with(_TITLE_BEFORE, at):
        return "universitar"
    return None


def _saint(text: Text, at: int, end: int) -> str | None:
    name = text.word_after(end + (text.after(end, 1) == ".")).text
    if name.startswith("sec"):
        return "sfârșitul"
    if not name[:1].isupper():
        return "Sfântul" if text.after(end, 1) == "." else None
    # A church is named in apposition, and a feast in the genitive.
    previous = text.word_before(at).text.lower()
    named = re.match(
        "biseric|catedral|m[ăâ]n[aă]stir|spital|strad|școal|lice|oraș|braț|lac", previous
    )
    oblique = not named and is_oblique(text, at)
    if name in ("Apostoli", "Arhangheli", "Împărați", "Părinți", "Voievozi"):
        return "Sfinților" if oblique else "Sfinții"
    if _is_woman(name) or name in _SAINTED_WOMEN:
        return "Sfintei" if oblique else "Sfânta"
    return "Sfântului" if oblique else "Sfântul"


def _is_woman(name: str) -> bool:
    return name.endswith("a") and name not in _MEN_IN_A


def _is_opening(text: Text, key: str, at: int, end: int) -> bool:
    if key == "max":
        is_name = text.chars[at].isupper() and not text.starts_sentence(at)
        return bool(_COUNT_NEXT.match(text.chars, end)) and not is_name
    if key == "țel":
        return bool(re.match(r"[.:]{0,2} ?[+(]?\d{3}", text.after(end, 7)))
    if key in ("tg", "rm"):
        return text.chars[at].isupper() and bool(_NAME_NEXT.match(text.chars, end))
    if key == "m.o":
        return "nr." in text.after(end, 8)
    if key == "tel":
        return text.after(end, 1) in (".", ":", "/") or bool(_COUNT_NEXT.match(text.chars, end))
    if key == "p.s" and not text.starts_sentence(at):
        return False
    return not _are_initials(text.chars[at:end])


def _are_initials(written: str) -> bool:
    """Tell "A. C. Popescu" from "a. c."."""
    return " " in written and len(written) == 4 and not written.islower()


def _numbered(text: Text, key: str, at: int, end: int) -> Inflected | None:
    if key not in NUMBERED:
        return None
    number = _NUMBER_NEXT.match(text.chars, end)
    cited = key == "lit" or (key == "al" and text.before(at, 2).strip(" ,").isdecimal())
    lettered = cited and _LETTER_NEXT.match(text.chars, end)
    if not (number or lettered or _is_unnumbered(text, key, at, end)):
        return None
    if number and key in WORDS_TOO and not _is_reference(text, key, at, end, number):
        return None
    plural = len(NUMBERED[key]) == 4 and bool(_SEVERAL.match(text.chars, end))
    return Inflected(NUMBERED[key], is_oblique(text, _first_of_list(text, at, end)), plural)


def _is_unnumbered(text: Text, key: str, at: int, end: int) -> bool:
    if key not in ("art", "alin", "lit", "pct", "pag", "fig") or text.after(end, 1) != ".":
        return False
    # "Te alin." is a sentence, and "pop art." ends one.
    goes_on = re.match(r" [a-zăîș]", text.after(end + 1, 2))
    in_citation = re.search(r"(?:[\d)],?|\b(?:la|și|din)) $", text.before(at, 6))
    return bool(goes_on or in_citation or (key != "alin" and is_oblique(text, at)) or key == "pct")


def _is_reference(text: Text, key: str, at: int, end: int, number: re.Match[str]) -> bool:
    """Tell "cap. 3" from a sentence that ends in "cap" before one that opens with "3 oameni"."""
    if key == "al":
        return "(" in number[0] or text.before(at, 2).strip(" ,").isdecimal()
    if number[0].lstrip(". ").isalpha() and key not in ("sc", "cat"):
        following = text.word_after(number.end()).text
        is_roman = not number[0].strip(". IVXL") and text.after(number.end(), 1) != "-"
        return is_roman and following not in ("s-a", "s-au", "se")
    return not is_measured(text, number.end())


def _first_of_list(text: Text, at: int, end: int) -> int:
    """Find the word whose case this one shares in "prevederile art. 5 alin. (1) și art. 7"."""
    written = text.chars[at:end].lower() + "."
    for _ in range(6):
        if not text.ends_with(_COORDINATED, at):
            break
        window = text.before(at, 80)
        offset = window.lower().rfind(written)
        if offset < 0 or not _ANOTHER_REFERENCE.fullmatch(window.lower(), offset):
            break
        at -= len(window) - offset
    return at


def _place(text: Text, key: str, at: int, end: int) -> Inflected | None:
    if key not in PLACES:
        return None
    named = _NAME_NEXT.match(text.chars, end) or (key == "str" and text.after(end, 1) == ".")
    if not named or (key in ("loc", "sos") and not _is_set_apart(text, at)):
        return None
    # In an address, a place follows another without depending on it.
    follows_name = text.word_before(at).text.istitle() and not text.starts_sentence(
        text.word_before(at).start
    )
    return Inflected(PLACES[key], not follows_name and is_oblique(text, at))


def _is_set_apart(text: Text, at: int) -> bool:
    return text.chars[at].isupper() or text.before(at, 2).strip()[-1:] in (",", "(")


def _title(text: Text, key: str, at: int, end: int) -> Inflected | None:
    if key not in TITLES:
        return None
    after_title = text.ends_with(_TITLE_BEFORE, at)
    beside_title = after_title or _TITLE_AFTER.match(text.chars, end)
    name = _NAME_NEXT.match(text.chars, end)
    is_short = text.after(end, 1) == "." or key in ("dr", "prof", "ing", "g-ral")
    if not is_short or not (name or beside_title or key in ("dr", "prof", "ing")):
        return None
    if key in ("gen", "col", "asist") and not (beside_title or _is_set_apart(text, at)):
        return None
    if key == "mr" and text.chars[at].isupper():
        return Inflected(("mister",))
    direct, oblique, bare = TITLES[key]
    if after_title or (name and _is_woman(text.word_after(name.end() - 1).text)):
        return Inflected((bare,))
    if is_oblique(text, at, person=True):
        return Inflected((oblique,))
    return Inflected((bare if beside_title or not name else direct,))
