"""A decision tree over word endings, learnt from a lexicon, that gives any word a class."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Self
from zlib import crc32

import numpy as np

from spacy_ro_components.models.morphology.spelling import hashes

_LONGEST_ENDING = 16


class Guesser:
    """The rule with the longest matching ending wins; with none, the class is 0.

    A rule is kept only where it overturns a shorter one, so regular words leave no trace,
    and a word that the lexicon lacks gets the class of those that end like it.
    """

    def __init__(self, endings: np.ndarray, classes: np.ndarray) -> None:
        self.endings = endings
        self.classes = classes
        self._rules = dict(zip(endings.tolist(), classes.tolist(), strict=True))

    @classmethod
    def learn(cls, class_of: Mapping[str, int]) -> Self:
        rules: dict[str, int] = {}
        pending = [("", 0, [(f" {word}", label) for word, label in class_of.items()])]
        while pending:
            ending, inherited, words = pending.pop()
            branches = defaultdict(list)
            for entry in words:
                branches[entry[0][-len(ending) - 1 :]].append(entry)
            for longer, branch in branches.items():
                counts = Counter([label for _, label in branch])
                label, most = counts.most_common(1)[0]
                if counts[inherited] == most:
                    label = inherited
                else:
                    rules[longer] = label
                if len(counts) > 1 and len(longer) < _LONGEST_ENDING:
                    pending.append((longer, label, branch))
        return cls(hashes(rules), np.array(list(rules.values()), dtype=np.uint16))

    def __call__(self, word: str) -> int:
        word = f" {word}"[-_LONGEST_ENDING:]
        rule = self._rules.get
        for start in range(len(word)):
            if (label := rule(crc32(word[start:].encode()))) is not None:
                return label
        return 0
