"""A text as it would be if it were typed with care, however it was saved, wrapped or pasted."""

import re
from collections.abc import Callable, Iterable

from spacy_ro_components.linguistics.edited import Edit, Edited, substitutions
from spacy_ro_components.linguistics.letters import replace_cedillas
from spacy_ro_components.linguistics.normalizing.characters import (
    decomposed_letters,
    is_usual,
    odd_characters,
)
from spacy_ro_components.linguistics.normalizing.text import pattern
from spacy_ro_components.linguistics.wrapping import LINE_END, joints

_GAP = pattern(
    rf"(?=[\s\xad])(?:(?P<line>\xad?(?<![ \t])[ \t]*+(?:{LINE_END}) *+)"
    r"|(?P<column>(?<=\d) {3,}+(?=[1-9]))|(?P<margin>\A +)| {2,})"
)
_GAPS = {"line": "\n", "column": "\t", "margin": "", None: " "}


class CleanText:
    """`text` has usual characters, single spaces, and "\\n" only where a line was not wrapped."""

    def __init__(self, given: str) -> None:
        self.text = given
        self._steps: list[Edited] = []
        if not is_usual(given):
            self._edit(odd_characters)
            self._edit(decomposed_letters)
        if not self.text.isprintable() or "  " in self.text or self.text.startswith(" "):
            self._edit(joints)
            self._edit(lambda text: substitutions(_GAP, _single_gap, text))
        self.text = replace_cedillas(self.text)

    def given_span(self, start: int, end: int) -> tuple[int, int]:
        for step in reversed(self._steps):
            start, end = step.given_span(start, end)
        return start, end

    def place(self, given_offset: int) -> int:
        for step in self._steps:
            given_offset = step.place(given_offset)
        return given_offset

    def _edit(self, find: Callable[[str], Iterable[Edit]]) -> None:
        if (step := Edited(self.text, find(self.text))).text != self.text:
            self._steps.append(step)
            self.text = step.text


def _single_gap(found: re.Match[str]) -> str:
    return _GAPS[found.lastgroup]
