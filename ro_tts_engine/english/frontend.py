"""English text as sentences that a Piper voice can say."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import cast

from ro_tts_engine.english.numbers import NUMBER, number_in_words
from ro_tts_engine.english.phonemizer import Phonemizer
from ro_tts_engine.sentences import sentence_spans
from ro_tts_engine.unwrapping import Unwrapped
from ro_tts_engine.utterance import PAUSE_BREAK, Ending, Sentence, Word

_SIGNS = {"%": "percent", "&": "and", "+": "plus", "=": "equals", "@": "at"}
_SIGNS |= {"°": "degrees", "°C": "degrees celsius", "°F": "degrees fahrenheit"}
_UNITS = {"km": "kilometers", "kg": "kilograms", "cm": "centimeters", "mm": "millimeters"}
_TOKEN = re.compile(
    rf"(?P<number>(?=[$€£]){NUMBER} (?:thousand|[mb]illion|trillion)\b|{NUMBER})"
    r"|(?P<pause>[,;:()—–]|\s-+\s)|°[CF]?|[%&+=@]|(?:[^\W\d_]\.){2,}"
    r"|[^\W\d_](?:['’]?[^\W\d_]|[\u0300-\u036f])*"
)
_ENDING = re.compile(r"([?!,])\W{0,3}\Z")
_VOWELS = tuple("aeiouæɐɑɔəɚɛɜɪʊʌᵻ")
_BEFORE_VOWEL: dict[tuple[str, ...], tuple[str, ...]] = {
    ("ð", "ə"): ("ð", "ɪ"),
    ("t", "ə"): ("t", "ʊ"),
}


@dataclass(frozen=True, slots=True)
class EnglishWord(Word):
    def __post_init__(self) -> None:
        """Its phonemes are not those of Romanian."""


class EnglishFrontend:
    def __init__(self) -> None:
        self._phonemizer = Phonemizer()

    def read(self, source: object) -> Iterator[Sentence]:
        """`source` is a string, or a Doc, of which only the text counts."""
        unwrapped = Unwrapped(str(source))
        for start, end in sentence_spans(text := unwrapped.text):
            found = _ENDING.search(text, start, end)
            ending = cast(Ending, found[1] if found else ".")
            yield unwrapped.as_given(Sentence(self._words(text, start, end), ending))

    def _words(self, text: str, start: int, end: int) -> tuple[Word, ...]:
        words: list[Word] = []
        for token in _TOKEN.finditer(text, start, end):
            if token["pause"] and words:
                words[-1] = replace(words[-1], break_level=PAUSE_BREAK)
            for phonemes in filter(None, map(self._phonemizer.pronounce, _spoken(token))):
                if words and phonemes[0].lstrip("ˈˌ").startswith(_VOWELS):
                    before = words[-1].phonemes
                    words[-1] = replace(words[-1], phonemes=_BEFORE_VOWEL.get(before, before))
                words.append(EnglishWord(phonemes, token[0], *token.span()))
        return tuple(words)


def _spoken(token: re.Match[str]) -> list[str]:
    written = token[0]
    if token["number"]:
        return number_in_words(written).split()
    if written.endswith("."):  # "a.m." and "U.S." are spelled out.
        return [f"{letter}." for letter in written[::2] if letter.isascii()]
    plain = unicodedata.normalize("NFKD", (_SIGNS | _UNITS).get(written, written).replace("’", "'"))
    return re.findall(r"[A-Za-z']+", plain.encode("ascii", "ignore").decode())
