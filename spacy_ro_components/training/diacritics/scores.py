"""How much of a restored text is right. A word is a run of letters, so "s-a" is two."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

from spacy_ro_components.linguistics.letters import standardize, strip_diacritics

_WORD = re.compile(r"[^\W\d_]+")
_LETTER_SETS = {"a": "a_ă_â", "i": "i_î", "s": "s_ș", "t": "t_ț"}
MEASURES = ("words", "trigrams", "sentences", "letters", *_LETTER_SETS.values())


def score_texts(pairs: Iterable[tuple[str, str]]) -> dict[str, float | None]:
    """Return the share that is right, by each measure, of (restored, correct) sentences.

    Trigrams are every three words in a row. Letters are only those that can take a mark.
    """
    right: Counter[str] = Counter()
    seen: Counter[str] = Counter()

    def tally(measure: str, outcomes: list[bool]) -> None:
        right[measure] += sum(outcomes)
        seen[measure] += len(outcomes)

    for restored, correct in pairs:
        restored, correct = standardize(restored), standardize(correct)
        bare = strip_diacritics(correct)
        if strip_diacritics(restored) != bare:
            raise ValueError(f"more than diacritics differ: {restored!r} and {correct!r}")
        words = [restored[word.start() : word.end()] == word[0] for word in _WORD.finditer(correct)]
        tally("words", words)
        tally("trigrams", [all(words[i : i + 3]) for i in range(len(words) - 2)])
        tally("sentences", [all(words)])
        for letter, measure in _LETTER_SETS.items():
            places = [found.start() for found in re.finditer(f"[{letter}{letter.upper()}]", bare)]
            letters = [restored[i] == correct[i] for i in places]
            tally(measure, letters)
            tally("letters", letters)
    return {name: right[name] / seen[name] if seen[name] else None for name in MEASURES}


@registry.scorers("ro.DiacriticsScorer.v1")
def make_scorer() -> Callable[..., dict[str, float | None]]:
    def score(examples: Iterable[Example], **options: Any) -> dict[str, float | None]:
        scores = score_texts((eg.predicted.text, eg.reference.text) for eg in examples)
        return {f"diacritics_{measure}": value for measure, value in scores.items()}

    return score
