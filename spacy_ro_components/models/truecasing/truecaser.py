"""Restoring the capitals of plain text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

import numpy as np

from spacy_ro_components.linguistics.edited import Edit
from spacy_ro_components.linguistics.letters import compose, modernize
from spacy_ro_components.linguistics.prose import tidy
from spacy_ro_components.linguistics.wrapping import joints
from spacy_ro_components.models.diacritics.words import BREAK, SIGN
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.packing import unpack
from spacy_ro_components.models.spelling.lexicon import key_of, shipped_lexicon
from spacy_ro_components.models.truecasing.features import (
    LOWER,
    REACH,
    UPPER,
    CaseCounts,
    counted_keys,
    extract,
    hide_addresses,
    lower_case,
    read_words,
)
from spacy_ro_components.models.weights import Weights, damage_in

KIND, FORMAT_VERSION = "ro_truecaser", 1
STEPS_PER_LOGIT = 10

_PASSAGE = re.compile(r".{1,40000}(?:.{0,10000}?[.!?]\s|[^\n]{0,10000}\S{0,100})\s*", re.DOTALL)
# Between texts, so that no word is in sight of another text.
_GAP = "\n." * (REACH // 2) + "\n"
_LINE = re.compile(r"[^\n]+")
_AFTER_COMMA = re.compile(r"(?<=,)\n(?=\w)")
_PUNCTUATION = re.compile("[.,!?]")
_PUNCTUATION_WITHIN = 400
# Where the writer does use capitals, one is added only at these log odds.
_SURE = 4.5
_SMALL_LETTER = re.compile("[a-z]")


class Truecaser:
    """`Truecaser.load().restore(["ion e în sua."])` gives `["Ion e în SUA."]`."""

    def __init__(self, weights: Weights) -> None:
        with damage_in(weights.origin):
            tables = unpack(weights.arrays["tables"])
            self._counts = CaseCounts(
                tables["keys"].astype(np.uint32), tables["counts"].astype(np.float32)
            )
            self._network = Graph(weights.graphs["network"])
            self._table = tables["table"]
            self._mixed = {form.lower(): form for form in weights.settings["mixed"]}
        self._mixed_keys = np.array(list(map(key_of, self._mixed)), np.int64)
        self._statistics = shipped_lexicon().statistics

    @classmethod
    def load(cls, pipeline: Path | None = None) -> Self:
        """Read the weights in a pipeline's folder, or the shipped ones, without importing spaCy."""
        return cls(Weights.from_pipeline(pipeline, kind=KIND, version=FORMAT_VERSION))

    def restore(self, texts: Iterable[str]) -> list[str]:
        """Return the texts in NFC, where nothing but case has changed."""
        tidied = [tidy(compose(text), find_wraps=_wraps) for text in texts]
        given = [prose.text for prose in tidied]
        joined, hidden = _GAP.join(given), _GAP.join(map(hide_addresses, given))
        restored = "".join(
            self._restore(joined[slice(*passage.span())], passage[0])
            for passage in _PASSAGE.finditer(hidden)
        )
        starts = np.cumsum([0, *(len(text) + len(_GAP) for text in given)]).tolist()
        return [
            prose.rewritten(restored[at : at + len(prose.text)])
            for at, prose in zip(starts, tidied, strict=False)
        ]

    def _restore(self, text: str, hidden: str) -> str:
        flowing = _AFTER_COMMA.sub(" ", hidden)
        words = read_words(f"{_GAP}{modernize(flowing)}{_GAP}")
        if not len(at := np.flatnonzero(words.shapes < SIGN)):
            return text
        counts = self._counts.of(counted_keys(words, self._statistics))
        traits, ngrams = extract(words, counts, self._statistics)
        logits = self._network(traits=traits.astype(np.int64))[0][at]
        logits += self._table[ngrams[at]].sum(1) / STEPS_PER_LOGIT
        odds = logits.max(1)
        odds[words.shapes[at - 1] == BREAK] = np.inf

        lines = list(_LINE.finditer(hidden))
        starts = words.starts[at] - len(_GAP)
        line_of = np.searchsorted([line.start() for line in lines], starts, side="right") - 1
        shouted = np.array([_is_shouted(line[0]) for line in lines])[line_of]
        cased = ~shouted & ~np.array([line[0].islower() for line in lines])[line_of]
        cases = np.where(odds > _SURE * cased, 1 + logits.argmax(1), LOWER)

        pieces: list[str] = []
        done = 0
        mixed = np.isin(words.keys[at], self._mixed_keys)
        for i in np.flatnonzero((cases != LOWER) | shouted | mixed).tolist():
            start = int(starts[i])
            end = start + len(words.forms[at[i]])
            if (typed := text[start:end]).islower() or shouted[i]:
                word = self._in_case(lower_case(typed), cases[i])
                # ß and İ do not survive a change of case.
                is_same = len(word) == len(typed) and word.upper() == typed.upper()
                pieces += text[done:start], word if is_same else typed
                done = end
        return "".join(pieces) + text[done:]

    def _in_case(self, word: str, case: int) -> str:
        if word in self._mixed:
            return self._mixed[word]
        if case == LOWER:
            return word
        if word.startswith("mc") and len(word) > 4:
            return f"Mc{word[2:].capitalize()}"
        return word.upper() if case == UPPER else word.capitalize()


def _wraps(text: str) -> Iterator[Edit]:
    """With no capitals to go by, only punctuation tells wrapped lines from a sentence to a line."""
    for start, end, joint in joints(text if _SMALL_LETTER.search(text) else lower_case(text)):
        if _PUNCTUATION.search(text, end, end + _PUNCTUATION_WITHIN):
            yield start, end, joint


def _is_shouted(line: str) -> bool:
    """All capitals. Some programs make them of the English letters alone: "ȚARă"."""
    return not line.islower() and _SMALL_LETTER.search(line) is None
