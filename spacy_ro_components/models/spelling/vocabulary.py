"""The words that the spell checker knows, and how likely each is."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice, product
from math import log

import numpy as np

from spacy_ro_components.linguistics.derivation import without_name_ending, without_prefix
from spacy_ro_components.linguistics.hyphens import attachments
from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.linguistics.verbatim import PLACEHOLDER
from spacy_ro_components.models.spelling.lexicon import Lexicon
from spacy_ro_components.models.spelling.ngrams import STEPS_PER_NAT, Word

LINE_BREAK, NUMBER = "¶", "0"
LONGEST_WORD = 40
_PART = r"[^\W_][\w\u0300-\u036f\u00ad]*"
TOKEN = re.compile(rf"{_PART}(?:[-‐‑'’]{_PART})*|{PLACEHOLDER}+|\S")
LETTERS = 28  # a to z, the edge of a word, and any other.

_PLAIN = str.maketrans("‐‑„”“«»–—", '--"""""--', "\u00ad")
# The log probability of a form that was never seen, of a lemma that was seen once.
_UNSEEN_FORM = -18.5
_COMPOUND, _UNKNOWN_HOST, _DERIVED = 2.0, 4.0, 4.0
# Triples of letters make a long word seem less likely than it is.
_LETTER_WEIGHT = 0.85
_LIGHTEST = -200.0


def uniform(lower: str) -> str:
    """Write each kind of hyphen and quotation mark in one way, and any number as 0."""
    if lower.isalpha():
        return lower
    return NUMBER if any(map(str.isdigit, lower)) else lower[:LONGEST_WORD].translate(_PLAIN)


def group_of(bare: str, groups: Mapping[str, int]) -> int:
    """`groups` numbers some words, and some endings, which have a space before them."""
    return groups.get(bare) or groups.get(f" {bare[-3:]}") or groups.get(f" {bare[-2:]}", 0)


def letter_triples(bare: str) -> list[int]:
    codes = [0, 0, *(ord(c) - 96 if "a" <= c <= "z" else LETTERS - 1 for c in bare), 0]
    return [
        (a * LETTERS + b) * LETTERS + c
        for a, b, c in zip(codes, codes[1:], codes[2:], strict=False)
    ]


class Vocabulary:
    """The words of the training text, then the dictionary's, then those made with a hyphen.

    A `bare` word is in lower case and has no diacritics.
    """

    def __init__(
        self, tables: Mapping[str, np.ndarray], groups: Sequence[str], lexicon: Lexicon
    ) -> None:
        self.lexicon = lexicon
        text = tables["spellings"].tobytes().decode()
        self._spellings = text.split("\n")  # A name has its capital.
        self._bare = strip_diacritics(text.lower()).split("\n")  # Sorted.
        self.numbers = dict(zip(self._bare[::-1], range(len(self._bare))[::-1], strict=True))
        self._weights = (tables["weights"] / -STEPS_PER_NAT).data
        self._letters = (tables["letters"] / -STEPS_PER_NAT).data
        self._groups = {group: number for number, group in enumerate(groups, 1)}
        self.readings = lru_cache(maxsize=1 << 16)(self._readings)

    def commonest(self, bare: str) -> Word | None:
        """The first of `readings`, for a word of the training text, at a fraction of the cost."""
        if (row := self.numbers.get(bare)) is None:
            return None
        return Word(self._spellings[row], row, group_of(bare, self._groups), self._weights[row])

    def _readings(self, bare: str) -> list[Word]:
        """Return every right spelling of these letters."""
        weights = {}
        number = row = self.numbers.get(bare, len(self._bare))
        while row < len(self._bare) and self._bare[row] == bare:
            weights[self._spellings[row]] = self._weights[row]
            row += 1
        seen = {spelling.lower() for spelling in weights}
        for spelling, weight in self._unseen(bare):
            if spelling.lower() not in seen:
                weights[spelling] = max(weight, weights.get(spelling, weight))
        if not weights:
            return []
        total, group = max(*weights.values(), _LIGHTEST), group_of(bare, self._groups)
        return [Word(text, number, group, total, w - total) for text, w in weights.items()]

    def _unseen(self, bare: str) -> Iterable[tuple[str, float]]:
        if "-" not in bare:
            for spelling, lemma_uses in self.lexicon.spellings(bare).items():
                yield spelling, _UNSEEN_FORM + 0.4 * log(1 + min(lemma_uses, 1000))
            return
        for before, host, after, cost, any_host in attachments(bare):
            for word in self.readings(host):
                yield before + word.spelling + after, word.weight + word.share - cost
            if any_host and not self.readings(host):
                yield before + host + after, self.unknown(host).weight - cost - _UNKNOWN_HOST

    def compounds(self, bare: str) -> list[Word]:
        """Read words joined by hyphens, as in "ruso-ucrainean" and "Paris-Dakar"."""
        parts = [
            self.readings(part) or [self.unknown(part)] * (part.endswith("o") and len(part) > 3)
            for part in bare.split("-")
        ]
        return [
            self.unknown(bare)._replace(
                spelling="-".join(word.spelling for word in words),
                weight=max(sum(word.weight for word in words) - _COMPOUND, _LIGHTEST),
            )
            for words in islice(product(*parts), 64)
        ]

    def derived_weight(self, lower: str) -> float | None:
        """The log probability of a word that is another with a prefix, or a name with an ending."""
        weights = [
            word.weight - _DERIVED
            for bases, is_name in [
                (without_prefix(lower), False),
                (without_name_ending(lower), True),
            ]
            for base in bases
            for word in self.readings(strip_diacritics(base))
            if word.spelling == (base.capitalize() if is_name else base)
        ]
        return max(weights, default=None)

    def unknown(self, bare: str) -> Word:
        """A word whose probability is that of its letters."""
        weight = _LETTER_WEIGHT * sum(map(self._letters.__getitem__, letter_triples(bare)))
        return Word(bare, len(self._bare), group_of(bare, self._groups), weight)

    def is_plausible(self, bare: str) -> bool:
        """Whether it starts as a word of the text does, and has no odd run of letters."""
        stem = bare[: max(4, len(bare) - 4)]
        row = bisect_left(self._bare, stem)
        has_kin = any(other.startswith(stem) for other in self._bare[row : row + 1])
        return has_kin and min(map(self._letters.__getitem__, letter_triples(bare))) > -6

    def beginning_with(self, letter: str) -> list[str]:
        after = chr(ord(letter) + 1)
        return self._bare[bisect_left(self._bare, letter) : bisect_left(self._bare, after)]

    @cached_property
    def hyphenated(self) -> dict[str, list[str]]:
        """The words that have a hyphen, by their letters: "sau" -> ["s-au"]."""
        by_letters = defaultdict(list)
        for bare in self.numbers:
            if "-" in bare:
                by_letters[bare.replace("-", "")].append(bare)
        return dict(by_letters)
