"""How often training shows each word of the lexicon, and which reading of a homograph prevails."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.vocab import Vocab

from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.training.pronouncing.lexicon import Entry, read_listed_words, spellings
from spacy_ro_components.training.reading import read_corpus
from spacy_ro_components.training.treebank import read_treebank

TEXTS = "open/text"
TREEBANK = "open/ud_rrt/ro_rrt-ud-train.conllu.xz"

_CHARACTERS_PER_TEXT = 1_500_000
_LISTED_WORD_COUNT = 30
# How likely a verb form is beside the other forms of its lemma.
_PRIORS = {word_classes.PERFECT: 0.1, word_classes.INFINITIVE: 0.3, word_classes.IMPERFECT: 0.1}
# A reading this much rarer than another of its part of speech is likelier a fault of the tagger.
_NEGLIGIBLE = 0.02
_PREVAILING = 0.75


class Weighted(NamedTuple):
    entries: Sequence[Entry]
    weights: np.ndarray
    # Whether to teach that the entry keeps its reading under a wrong tag.
    is_sure: np.ndarray
    # The word classes that each homograph has a reading for, and that are no wrong tags.
    classes: dict[str, set[str]]
    prevailing: set[str]  # The words that have a sure reading.


def unweighted(entries: Sequence[Entry]) -> Weighted:
    return Weighted(entries, np.ones(len(entries)), np.zeros(len(entries), bool), {}, set())


def weigh(entries: Sequence[Entry], counts: Counter[str], data: Path) -> Weighted:
    readings = defaultdict(list)
    for index, word in enumerate(spellings(entries)):
        readings[word].append(index)
    # A lemma is as common as those of its forms that no other lemma has.
    support: Counter[str] = Counter()
    for word in counts.keys() & readings.keys():
        if len(lemmas := {entries[index].lemma for index in readings[word]}) == 1:
            support[lemmas.pop()] += counts[word]
    support[""] = _LISTED_WORD_COUNT

    weighted, uses = unweighted(entries), _treebank_uses(data)
    for word, indexes in readings.items():
        if len(indexes) == 1 and word not in counts:
            continue
        rivals = [entries[index] for index in indexes]
        is_homograph = len({entry.respelling for entry in rivals}) > 1
        floor = 0.4 if is_homograph else 0.1
        priors = [_PRIORS.get(e.word_class, 1) * (support[e.lemma] + 1) for e in rivals]
        odds = [
            prior / sum(priors) + uses[word, entry.word_class]
            for prior, entry in zip(priors, rivals, strict=True)
        ]
        shares = [(odd / sum(odds), entry) for odd, entry in zip(odds, rivals, strict=True)]
        for index, (share, entry) in zip(indexes, shares, strict=True):
            alike = sum(s for s, e in shares if e.respelling == entry.respelling)
            best = max(s for s, e in shares if e.word_class[:1] == entry.word_class[:1])
            is_taught = entry.word_class.startswith(word_classes.VERB) or share > _NEGLIGIBLE * best
            weighted.weights[index] = (1 + 3 * counts[word] ** 0.5) * (share + floor * is_taught)
            if alike > _PREVAILING and counts[word] > 4:
                weighted.is_sure[index] = True
                weighted.prevailing.add(word)
            if is_homograph and is_taught:
                weighted.classes.setdefault(word, set()).add(entry.word_class)
    return weighted


def count_words(data: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in sorted((data / TEXTS).glob("*.txt.xz")):
        counts.update(re.findall(r"\w+", read_corpus(path)[:_CHARACTERS_PER_TEXT].lower()))
    return counts | Counter(dict.fromkeys(spellings(read_listed_words()), _LISTED_WORD_COUNT))


def _treebank_uses(data: Path) -> Counter[tuple[str, str]]:
    if not (data / TREEBANK).exists():
        return Counter()
    tokens = (token for doc in read_treebank(Vocab(), data / TREEBANK) for token in doc)
    return Counter((t.text.lower(), word_classes.word_class(t.tag_)) for t in tokens)
