"""How a detector does on single sentences and on passages, and how often it switches."""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from spacy_ro_components.models.domains.detector import NEUTRAL, Detector

Passage = Sequence[str]
Scores = dict[str, float]

PASSAGE_SENTENCES = 20
_JOINED_TEXTS = 300


def passages(lines: Sequence[str], count: int) -> list[Passage]:
    """Up to `count` runs of consecutive sentences, none of which overlap."""
    starts = range(0, len(lines) - PASSAGE_SENTENCES + 1, PASSAGE_SENTENCES)
    chosen = random.Random(0).sample(starts, min(count, len(starts)))
    return [lines[start : start + PASSAGE_SENTENCES] for start in chosen]


def score_passages(detector: Detector, domain: str, texts: Sequence[Passage]) -> Scores:
    """Percentages of the sentences, read alone and in their passages."""
    scores: Scores = {"sentences": sum(map(len, texts))}
    readings: dict[str, Callable] = {"alone": detector.each_alone, "in passage": detector}
    for reading, label in readings.items():
        labelled = list(map(label, texts))
        found = [name for names in labelled for name in names]
        right = found.count(domain)
        wrong = sum(name not in (domain, NEUTRAL) for name in found)
        scores[f"{reading}: right"] = 100 * right / len(found)
        scores[f"{reading}: wrong"] = 100 * wrong / len(found)
        scores[f"{reading}: switches"] = 100 * sum(map(_switches, labelled)) / len(found)
    return scores


def score_joined(detector: Detector, texts: Mapping[str, Sequence[Passage]], half: int) -> Scores:
    """On texts that change domain once, after `half` sentences."""
    chance = random.Random(0)
    right = switches = once = placed = 0
    for _ in range(_JOINED_TEXTS):
        domains = chance.sample(list(texts), 2)
        found = detector([line for name in domains for line in chance.choice(texts[name])[:half]])
        gold = [name for name in domains for _ in range(half)]
        right += sum(map(str.__eq__, found, gold))
        switches += _switches(found)
        once += _switches(found) == 1
        placed += found == gold
    return {
        "sentences right": 100 * right / (2 * half * _JOINED_TEXTS),
        "switches a text": switches / _JOINED_TEXTS,
        "one switch": 100 * once / _JOINED_TEXTS,
        "all right": 100 * placed / _JOINED_TEXTS,
    }


def _switches(domains: Sequence[str]) -> int:
    return sum(before != after for before, after in pairwise(domains))
