"""A text as its reader takes it, and the way back to the text as it was given."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from spacy_ro_components.linguistics.edited import Edit, Edited, substitutions
from spacy_ro_components.linguistics.letters import INVISIBLE, UNSEEN, compose
from spacy_ro_components.linguistics.verbatim import CODE_LINE
from spacy_ro_components.linguistics.wrapping import joints

# Spaces and ligatures, which NFKC makes plain. For a regular expression's character class.
TYPESET = r"\xa0\u2000-\u200a\u202f\u205f\u3000\ufb00-\ufb06"

_IS_UNTIDY = re.compile(rf"[\r\x1b{INVISIBLE}\u0300-\u036f{TYPESET}]")
_UNTIDY = re.compile(
    rf"(?P<line_end>\r\n?)|(?P<typeset>[{TYPESET}])"
    rf"|(?<=\w)\xad[ \t]*+\r?\n[ \t]*+(?=\w)|{UNSEEN.pattern}"
)
_COMPOSABLE = re.compile(
    r"(?:.(?=[\u0300-\u036f]))?[\u0300-\u1fff\u2126-\u212b\u3040-\ud7ff\uf900-\ufb4f]+"
)


@dataclass(frozen=True)
class Prose:
    """`text` is `source` after some rounds of edits."""

    source: str
    rounds: tuple[Edited, ...] = ()

    @property
    def text(self) -> str:
        return self.rounds[-1].text if self.rounds else self.source

    def edited(self, edits: Iterable[Edit]) -> "Prose":
        """The edits are of `text`, in order."""
        after = Edited(self.text, edits)
        return self if after.text == self.text else Prose(self.source, (*self.rounds, after))

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        for edited in reversed(self.rounds):
            start, end = edited.given_span(start, end)
        return start, end

    def source_offset(self, offset: int) -> int:
        return self.source_span(offset, offset + 1)[0]

    def place(self, source_offset: int) -> int:
        """Where an offset of the source lies in `text`."""
        for edited in self.rounds:
            source_offset = edited.place(source_offset)
        return source_offset

    def respelt(self, start: int, letters: str) -> tuple[int, str]:
        """Put `letters` over as many at `start`, and return that stretch of the source.

        What the reader does not see stays among them, and an entity stays as it is written.
        """
        if not self.rounds:
            return start, letters
        first, last = self.source_span(start, start + len(letters))
        stretch, given = list(self.source[first:last]), self.text[start : start + len(letters)]
        for offset, (old, new) in enumerate(zip(given, letters, strict=True), start):
            if old != new and self.source[at := self.source_offset(offset)] == old:
                stretch[at - first] = new
        return first, "".join(stretch)

    def rewritten(self, letters: str) -> str:
        """The source, with `letters` put over the whole text in that way."""
        start, stretch = self.respelt(0, letters) if letters else (0, "")
        return self.source[:start] + stretch + self.source[start + len(stretch) :]


def tidy(text: str, *, find_wraps: Callable[[str], Iterable[Edit]] = joints) -> Prose:
    """Compose letters, drop what is invisible, make spaces and line ends plain, and unwrap."""
    prose = Prose(text)
    if _IS_UNTIDY.search(text):
        prose = prose.edited(substitutions(_UNTIDY, _tidied, text))
        prose = prose.edited(decomposed_letters(prose.text))
    if "\n" in (text := prose.text).rstrip():
        code = {edge for line in CODE_LINE.finditer(text) for edge in _edges(line)}
        prose = prose.edited(wrap for wrap in find_wraps(text) if code.isdisjoint(wrap[:2]))
    return prose


def decomposed_letters(text: str) -> Iterator[Edit]:
    return substitutions(_COMPOSABLE, lambda found: compose(found[0]), text)


def _tidied(found: re.Match[str]) -> str:
    if found["typeset"]:
        return unicodedata.normalize("NFKC", found[0])
    return "\n" if found["line_end"] else ""


def _edges(line: re.Match[str]) -> tuple[int, int]:
    return line.end() - len(line[0].lstrip()), line.start() + len(line[0].rstrip())
