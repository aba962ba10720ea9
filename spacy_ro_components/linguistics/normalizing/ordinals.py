"""Ordinals with a written ending: "al 2-lea" -> "al doilea", "a IX-a" -> "a noua"."""

from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.labels import label_before
from spacy_ro_components.linguistics.normalizing.text import (
    ALONE,
    DASH,
    Found,
    Text,
    pattern,
    replace,
)
from spacy_ro_components.linguistics.numerals import Gender

_ORDINAL = pattern(
    rf"([1-9]\d{{0,2}}(?:\.\d{{3}}){{1,2}}|[1-9]\d{{0,8}}|[IVXLCDM]{{1,12}})"
    rf"( ?{DASH} ?| |)((?i:lea|a|ul|ului)|th|st|nd|rd){ALONE}"
)
_FIRST = {"ul": "primul", "ului": "primului"}
# "V-a spus", "I-a dat" and "L-a văzut" open with pronouns.
_PRONOUNS = ("I", "V", "L", "M", "C", "D", "VI", "LI", "MI")


@dataclass(frozen=True)
class Ordinal:
    value: int
    gender: Gender = Gender.MASCULINE
    add_article: bool = False

    def say(self) -> str:
        if not self.add_article:
            return numerals.ordinal(self.value, self.gender)
        if self.value == 1:
            return "întâi"
        article = "a" if self.gender is Gender.FEMININE else "al"
        return f"{article} {numerals.ordinal(self.value, self.gender)}"


def recognize(text: Text, at: int) -> list[Found] | None:
    match = _ORDINAL.match(text.chars, at)
    if match is None or text.follows_letter(at):
        return None
    written, mark, ending = match[1], match[2], match[3].lower()
    is_roman = written.isalpha()
    value = numerals.roman_value(written) if is_roman else int(written.replace(".", ""))
    article = text.word_before(at).text.lower()
    labelled = bool(label_before(text, at))
    if value is None or (is_roman and not mark and (len(written) == 1 or match[3].isupper())):
        return None
    if ending in _FIRST:
        if value != 1 or mark == " ":
            return None
        return replace(at, match.end(), "întâi" if labelled else _FIRST[ending])
    if ending == "a":
        hyphenated = len(mark) == 1 and mark != " "
        doubtful = written in _PRONOUNS or (is_roman and written.strip("IVX"))
        if article != "a" and not (hyphenated and (labelled or not doubtful)):
            return None
        if doubtful and written not in "VI" and written != "L":
            return None
    elif ending != "lea" and (is_roman or mark):
        return None
    gender = Gender.FEMININE if ending == "a" else Gender.MASCULINE
    return [Found(at, match.end(), Ordinal(value, gender, add_article=article not in ("a", "al")))]
