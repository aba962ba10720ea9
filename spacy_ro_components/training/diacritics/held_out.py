"""Keeping the sentences that a model is scored on out of the text that it learns from."""

import re
from collections.abc import Iterable, Iterator

from spacy_ro_components.linguistics.letters import strip_diacritics

_WORD = re.compile(r"[a-z]+")
_RUN_WORDS = 8


class HeldOut:
    """`line in HeldOut(sentences)` if it is one of them, or shares eight words in a row with one.

    Case, diacritics, digits and punctuation do not count, since corpora copy with changes.
    """

    def __init__(self, sentences: Iterable[str]) -> None:
        self._runs = {run for sentence in sentences for run in _runs(sentence)}

    def __contains__(self, line: str) -> bool:
        return bool(self._runs) and not self._runs.isdisjoint(_runs(line))


def _runs(line: str) -> Iterator[tuple[str, ...]]:
    words = _WORD.findall(strip_diacritics(line).lower())
    return zip(*(words[i:] for i in range(min(_RUN_WORDS, len(words)))), strict=False)
