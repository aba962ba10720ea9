"""How often, as prescriptions write it: "x 3/zi" and "3x/zi" -> "de trei ori pe zi"."""

from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.text import Found, Text, pattern
from spacy_ro_components.linguistics.numerals import Gender

_COUNT = r"([1-9]\d{0,2})"
_PER_PERIOD = r"(?: ?/ ?| pe )(?:zi|săpt|lună|an\b)"
_FREQUENCY = pattern(rf"[xX×] ?{_COUNT}(?={_PER_PERIOD})|{_COUNT} ?[xX×](?={_PER_PERIOD}| mai )")


@dataclass(frozen=True)
class Frequency:
    times: int
    add_de: bool

    def say(self) -> str:
        if self.times == 1:
            return "o dată"
        return "de " * self.add_de + f"{numerals.attributive(self.times, Gender.FEMININE)} ori"


def recognize(text: Text, at: int) -> list[Found] | None:
    match = _FREQUENCY.match(text.chars, at)
    if match is None:
        return None
    add_de = text.word_before(at).text.lower() != "de"
    return [Found(at, match.end(), Frequency(int(match[1] or match[2]), add_de))]
