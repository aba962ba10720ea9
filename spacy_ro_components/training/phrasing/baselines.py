"""Breaks by rule, for the models to beat."""

from collections.abc import Iterator

import numpy as np

from spacy_ro_components.linguistics.phrasing.words import Mark
from spacy_ro_components.training.phrasing.scores import LEVELS, Gold

_SPACINGS = range(2, 13)


def baselines(dev: Gold, scored: Gold) -> dict[str, dict[str, float]]:
    """Score both rules, each with the setting that suits each level best on `dev`."""
    punctuation, rule = [], []
    for level in LEVELS.values():
        weakest = max(
            (Mark.COMMA, Mark.STOP), key=lambda mark: dev.measure(dev.marks >= mark, level)["f"]
        )
        every = max(_SPACINGS, key=lambda n: dev.measure(by_rule(dev, n), level, bare=True)["f"])
        punctuation.append(scored.marks >= weakest)
        rule.append(by_rule(scored, every))
    return {
        "punctuation only": scored.scores(punctuation),
        "conjunctions and every few words": scored.scores(rule),
    }


def by_rule(gold: Gold, every: int) -> np.ndarray:
    """Break at punctuation, before a conjunction, and `every` words after the last break."""

    def breaks() -> Iterator[bool]:
        for words, marks, _ in gold.sentences:
            count = 0
            for index, mark in enumerate(marks):
                count += 1
                if mark or count == every or words[index + 1].first_tag.startswith("C"):
                    count = 0
                yield count == 0

    return np.fromiter(breaks(), dtype=bool)
