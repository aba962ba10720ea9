"""F1 of the breaks after words, everywhere and where there is no punctuation."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_ro_components.linguistics.phrasing.levels import PAUSE, PHRASE
from spacy_ro_components.pipeline.breaks import levels_of, sentences_of

# A pause is also the end of a prosodic phrase.
LEVELS = {"phrase": PHRASE, "pause": PAUSE}


class Gold:
    """Sentences and their levels. Each array has an item for every word, labelled or not."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        pairs = [(each, levels_of(doc, each)) for doc in docs for each in sentences_of(doc)]
        self.sentences = [sentence for sentence, _ in pairs]
        self.sentence_levels = [levels for _, levels in pairs]
        self.levels = np.array([level for _, levels in pairs for level in levels], dtype=float)
        self.is_labelled = ~np.isnan(self.levels)
        self.marks = np.array([mark for sentence in self.sentences for mark in sentence.marks])

    def measure(self, found: np.ndarray, level: int, *, bare: bool = False) -> dict[str, float]:
        """Score a yes or no for each word; if `bare`, for those that no punctuation follows."""
        counted = self.is_labelled & (self.marks == 0) if bare else self.is_labelled
        found, wanted = found[counted], self.levels[counted] >= level
        right = int((found & wanted).sum())
        made, heard = int(found.sum()), int(wanted.sum())
        return {
            "p": right / max(made, 1),
            "r": right / max(heard, 1),
            "f": 2 * right / max(made + heard, 1),
        }

    def scores(self, found: Sequence[np.ndarray]) -> dict[str, float]:
        """Every figure, given a yes or no for each word at each of the two levels."""
        return {
            f"{'bare_' * bare}{name}_{kind}": value
            for bare in (False, True)
            for (name, level), each in zip(LEVELS.items(), found, strict=True)
            for kind, value in self.measure(each, level, bare=bare).items()
        }


def breaks_in(docs: Iterable[Doc]) -> list[np.ndarray]:
    levels = Gold(docs).levels
    return [levels >= level for level in LEVELS.values()]


@registry.scorers("ro.BreakScorer.v1")
def make_scorer() -> Callable[..., dict[str, float]]:
    def score(examples: Iterable[Example], **_: Any) -> dict[str, float]:
        examples = list(examples)
        gold = Gold(example.reference for example in examples)
        return gold.scores(breaks_in(example.predicted for example in examples))

    return score
