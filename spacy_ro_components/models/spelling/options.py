"""What the user may choose about a spell check."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from spacy_ro_components.linguistics.letters import plain

THRESHOLD = 0.9


class Language(StrEnum):
    AUTO = "auto"
    ROMANIAN = "ro"
    ENGLISH = "en"


@dataclass(frozen=True, kw_only=True)
class Options:
    language: str = Language.AUTO
    # If false, missing diacritics are no mistake, and a line that has none gets none.
    diacritics: bool = True
    threshold: float = THRESHOLD
    words: Collection[str] = ()  # The user's own, which are right in any case.

    def __post_init__(self) -> None:
        if self.language not in tuple(Language):
            raise ValueError(f"the language is one of {', '.join(Language)}, not {self.language}")
        if not 0 <= self.threshold <= 1:
            raise ValueError(f"the threshold is a probability from 0 to 1, not {self.threshold}")

    @cached_property
    def own_words(self) -> frozenset[str]:
        return frozenset(plain(word).lower() for word in self.words)
