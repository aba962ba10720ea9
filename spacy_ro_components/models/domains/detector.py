"""The domains of a text's sentences, with no spaCy."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Protocol, Self

import numpy as np

from spacy_ro_components.linguistics.terms import has_words
from spacy_ro_components.models.domains import arn, linear
from spacy_ro_components.models.domains.smoothing import Smoothing
from spacy_ro_components.models.weights import WEIGHTS_FILE, Weights, damage_in

KIND = "ro_domain"
FORMAT_VERSION = 1
NEUTRAL = "neutral"

_CLASSIFIERS: dict[str, Callable[[Weights], Callable[[Sequence[str]], np.ndarray]]] = {
    linear.METHOD: linear.LinearClassifier,
    arn.METHOD: arn.ARNLogits,
}
# Neutral gets the unsure sentences too, so it must win its own by a margin.
_NEUTRAL_HANDICAP = 0.35
_BATCH_SENTENCES = 1024
# A sentence's opening tells its domain, and a line with no end must not fill the memory.
_SENTENCE_CHARACTERS = 2000


class Learner(Protocol):
    domains: list[str]

    def learn(
        self, sentences: Sequence[str], labels: Sequence[int], *, drop: float = 0.0
    ) -> float: ...

    def export(self) -> Weights: ...


class Detector:
    def __init__(self, weights: Weights, smoothing: Smoothing | None = None) -> None:
        self.smoothing = smoothing or Smoothing()
        with damage_in(weights.origin):
            self.domains: list[str] = weights.settings["domains"]
            self._classify = _CLASSIFIERS[weights.settings["method"]](weights)
            if self._classify(["probă"]).shape != (1, len(self.domains)):
                raise ValueError("its table does not fit its domains")
        self._handicaps = np.array([_NEUTRAL_HANDICAP * (name == NEUTRAL) for name in self.domains])

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Read the weights in a component's folder, or the shipped ones."""
        if folder is None:
            return cls(Weights.from_pipeline(None, kind=KIND, version=FORMAT_VERSION))
        return cls(Weights.from_file(folder / WEIGHTS_FILE, kind=KIND, version=FORMAT_VERSION))

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        """A domain for each of the consecutive sentences of one text."""
        is_worded = list(map(has_words, sentences))
        worded = [sentence for sentence, kept in zip(sentences, is_worded, strict=True) if kept]
        if not worded:
            return [NEUTRAL] * len(sentences)
        found = self._named(self.logits(worded))
        # A sentence with no words, such as "12." or "* * *", goes with the one before it.
        return [found[max(count - 1, 0)] for count in np.cumsum(is_worded).tolist()]

    def each_alone(self, sentences: Sequence[str]) -> list[str]:
        """The domain that each sentence would have as a text of its own."""
        return [self._named(logits[None])[0] for logits in self.logits(sentences)]

    def logits(self, sentences: Sequence[str]) -> np.ndarray:
        """Of shape (sentences, domains), for each sentence alone."""
        openings = [sentence[:_SENTENCE_CHARACTERS] for sentence in sentences]
        starts = range(0, len(openings), _BATCH_SENTENCES)
        return np.concatenate([self._classify(openings[i : i + _BATCH_SENTENCES]) for i in starts])

    def _named(self, logits: np.ndarray) -> list[str]:
        found: list[str] = []
        for domain, length in self.smoothing.runs(logits - self._handicaps):
            found += [NEUTRAL if domain is None else self.domains[domain]] * length
        return found


def prevailing(domains: Iterable[str]) -> str:
    """The domain that has more than half of the count, or else neutral."""
    counts = Counter(domains)
    return next((name for name, n in counts.items() if 2 * n > counts.total()), NEUTRAL)
