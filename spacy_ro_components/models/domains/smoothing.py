"""From each sentence's evidence to runs of sentences of one domain."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np

from spacy_ro_components.models.domains.linear import log_softmax


@dataclass(frozen=True)
class Smoothing:
    # What a change of domain costs, in nats.
    switch_cost: float = 6.0
    # The probability under which a run has no domain, from 0 (chance) to 1 (certainty).
    threshold: float = 0.4

    def __post_init__(self) -> None:
        if not (self.switch_cost >= 0 and 0 <= self.threshold <= 1):
            raise ValueError("switch_cost cannot be negative, and threshold is from 0 to 1")

    def runs(self, logits: np.ndarray) -> Iterator[tuple[int | None, int]]:
        """Yield each run's domain, or None if it is unsure, and its number of sentences."""
        evidence = logits - logits.max(axis=1, keepdims=True)
        if self.switch_cost:
            # Less than a switch costs, so that no sentence makes a run by itself.
            path = _best_path(np.maximum(evidence, -0.75 * self.switch_cost), self.switch_cost)
        else:
            path = evidence.argmax(axis=1).tolist()
        start, chance = 0, 1 / logits.shape[1]
        for domain, group in groupby(path):
            length = len(list(group))
            # Sentences of one text are far from independent, so their sum is tempered.
            pooled = evidence[start : start + length].sum(axis=0) / np.sqrt(length)
            is_sure = np.exp(log_softmax(pooled)[domain]) >= chance + self.threshold * (1 - chance)
            yield domain if is_sure else None, length
            start += length


def _best_path(evidence: np.ndarray, switch_cost: float) -> list[int]:
    """Viterbi, where every switch costs the same."""
    totals = evidence.copy()
    for before, now in pairwise(totals):
        now += np.maximum(before - before.max(), -switch_cost)
    leaders = totals.argmax(axis=1).tolist()
    is_overtaken = (totals < totals.max(axis=1, keepdims=True) - switch_cost).tolist()
    path = [leaders[-1]]
    for step in reversed(range(len(totals) - 1)):
        path.append(leaders[step] if is_overtaken[step][path[-1]] else path[-1])
    return path[::-1]
