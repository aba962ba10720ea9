"""How far what was heard is from what was said, in words and in characters."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from spacy_ro_components.linguistics import letters


@dataclass(frozen=True)
class Errors:
    """Edits, and the length of what was said. The rates are in percent, and may pass 100."""

    word_edits: int = 0
    words: int = 0
    character_edits: int = 0
    characters: int = 0

    @property
    def wer(self) -> float:
        return 100 * self.word_edits / max(self.words, 1)

    @property
    def cer(self) -> float:
        return 100 * self.character_edits / max(self.characters, 1)

    def __add__(self, other: "Errors") -> "Errors":
        return Errors(*(count + vars(other)[name] for name, count in vars(self).items()))


def plain(text: str) -> str:
    """The words alone, in lower case: "Şi-a luat 2!" -> "și a luat 2"."""
    return " ".join(re.findall(r"[^\W_]+", letters.plain(text).lower()))


def count_errors(said: str, heard: str, *, diacritics: bool = True) -> Errors:
    said, heard = plain(said), plain(heard)
    if "î" in said:
        said = _spelled_as_heard(said, heard)
    if not diacritics:
        said, heard = letters.strip_diacritics(said), letters.strip_diacritics(heard)
    word_edits = Levenshtein.distance(said.split(), heard.split())
    return Errors(word_edits, len(said.split()), Levenshtein.distance(said, heard), len(said))


def error_rates(said: Iterable[str], heard: Iterable[str]) -> Errors:
    """Over many sentences, so that a long one counts for more than a short one."""
    return sum((count_errors(*pair) for pair in zip(said, heard, strict=True)), Errors())


def _spelled_as_heard(said: str, heard: str) -> str:
    """Whoever hears "cînd sînt", of before 1993, is right to write "când sunt"."""
    known = set(letters.strip_diacritics(heard).split())
    written = set(heard.split())
    modern = re.sub(r"\Bî\B", "â", re.sub(r"\bsînt", "sunt", said))
    return " ".join(
        new if old not in written and letters.strip_diacritics(new) in known else old
        for old, new in zip(said.split(), modern.split(), strict=True)
    )
