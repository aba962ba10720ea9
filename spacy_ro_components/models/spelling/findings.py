"""What a spell check finds, in any language."""

from collections.abc import Iterable, Sequence
from math import exp
from typing import NamedTuple

from spacy_ro_components.linguistics.edited import Edited

_MOST_SUGGESTIONS = 5
_LEAST_PROBABILITY_AGAINST_BEST = 1e-3


class Misspelling(NamedTuple):
    """`text[start:end]` is wrong. `probability` is that of the first suggestion, or 0."""

    start: int
    end: int
    text: str
    suggestions: tuple[str, ...]
    probability: float


def rank(start: int, typed: str, gains: Sequence[tuple[float, str]]) -> Misspelling:
    """Each gain is the log odds of a replacement against the words as they are typed."""
    top = max([0.0, *(gain for gain, _ in gains)])
    odds: dict[str, float] = {}
    for gain, text in gains:
        odds[text] = odds.get(text, 0.0) + exp(gain - top)
    best = max(odds.values(), default=0.0)
    ranked = sorted(odds, key=odds.__getitem__, reverse=True)[:_MOST_SUGGESTIONS]
    suggestions = tuple(s for s in ranked if odds[s] >= best * _LEAST_PROBABILITY_AGAINST_BEST)
    probability = best / (sum(odds.values()) + exp(-top))
    return Misspelling(start, start + len(typed), typed, suggestions, probability)


def in_case_of(typed: str, meant: str) -> str:
    """Give `meant` the capitals of `typed`: ("Întro", "într-o") -> "Într-o"."""
    if typed.islower():
        return meant
    if typed.isupper() and len(typed) > 1:
        return meant.upper()
    letters = [letter for letter in typed if letter.isalpha()]
    if "".join(letters).lower() == "".join(filter(str.isalpha, meant)).lower():
        capitals = map(str.isupper, letters)
        return "".join(c.upper() if c.isalpha() and next(capitals) else c for c in meant)
    return meant[0].upper() + meant[1:] if typed[0].isupper() else meant


def apply_corrections(text: str, misspellings: Iterable[Misspelling]) -> str:
    """Put each first suggestion in its place. They come in order, and do not overlap."""
    return Edited(text, ((m.start, m.end, m.suggestions[0]) for m in misspellings)).text
