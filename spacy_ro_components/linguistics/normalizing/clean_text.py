"""A text as it would be if it were typed with care, however it was saved, wrapped or pasted."""

import re

from spacy_ro_components.linguistics.edited import substitutions
from spacy_ro_components.linguistics.letters import replace_cedillas
from spacy_ro_components.linguistics.normalizing.characters import is_usual, odd_characters
from spacy_ro_components.linguistics.normalizing.text import pattern
from spacy_ro_components.linguistics.prose import Prose, decomposed_letters
from spacy_ro_components.linguistics.wrapping import LINE_END, joints

_GAP = pattern(
    rf"(?=[\s\xad])(?:(?P<line>\xad?(?<![ \t])[ \t]*+(?:{LINE_END}) *+)"
    r"|(?P<column>(?<=\d) {3,}+(?=[1-9]))|(?P<margin>\A +)| {2,})"
)
_GAPS = {"line": "\n", "column": "\t", "margin": "", None: " "}


class CleanText:
    """`text` has usual characters, single spaces, and "\\n" only where a line was not wrapped."""

    def __init__(self, given: str) -> None:
        prose = Prose(given)
        if not is_usual(given):
            prose = prose.edited(odd_characters(prose.text))
            prose = prose.edited(decomposed_letters(prose.text))
        if not prose.text.isprintable() or "  " in prose.text or prose.text.startswith(" "):
            prose = prose.edited(joints(prose.text))
            prose = prose.edited(substitutions(_GAP, _single_gap, prose.text))
        self.place, self.given_span = prose.place, prose.source_span
        self.text = replace_cedillas(prose.text)


def _single_gap(found: re.Match[str]) -> str:
    return _GAPS[found.lastgroup]
