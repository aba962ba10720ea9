"""What the layout of plain text says about a sentence: a heading, a list item, or dialogue."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from ro_tts_engine.utterance import Kind
from spacy_ro_components.linguistics.wrapping import ITEM, LONG_LINE, stands_apart

_LONGEST_HEADING = 100
_SPEECH = re.compile(r"[—―]|[-–]\s*[A-ZĂÂÎȘȚŞŢ].*[.?!…]$|[„«“\"].*[?!,.…][”»“\"]")
_CUT_SHORT = re.compile(r"[?!][^\w\n]{1,4}\Z")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


class Lines:
    """Of a clean text. `place` finds in it the offsets that each method takes."""

    def __init__(self, text: str, place: Callable[[int], int] = int) -> None:
        self._text, self._place = text, place
        lines = text.splitlines(keepends=True)
        self._starts = [0, *accumulate(map(len, lines))]
        self._lines = [line.strip() for line in lines]

    def kind_of(self, start: int, end: int) -> Kind:
        """The kind of the sentence whose words are `text[start:end]`."""
        start, end = self._place(start), self._place(end)
        number = self._number(start)
        before = self._lines[number - 1] if number else ""
        after = self._lines[number + 1] if number + 1 < len(self._lines) else None
        kind = _kind(before, self._lines[number], after)
        if kind == "heading" and end > self._starts[number + 1]:
            return "prose"  # The first line of a wrapped paragraph.
        follows_speech = _CUT_SHORT.search(self._text, max(start - 5, 0), start)
        if kind == "dialogue" and follows_speech and self._text[start].islower():
            return "aside"  # — Vii? întrebă el.
        return kind

    def mark_ending(self, start: int, end: int) -> str:
        """The punctuation that a line's end in this gap stands for, unless it was wrapped there."""
        if (line_end := self._text.find("\n", self._place(start), self._place(end))) < 0:
            return ""
        number = self._number(line_end)
        line, following = self._lines[number], "".join(self._lines[number + 1 : number + 2])
        if not line or not following or stands_apart(following):
            return "."
        if len(line) >= LONG_LINE:
            return ""
        return "," if following[0].islower() or line[-1] == "," else "."

    def ends_paragraph(self, end: int) -> bool:
        return self._lines_after(end)[:1] == [""]

    def precedes_item(self, end: int) -> bool:
        return ITEM.match("".join(self._lines_after(end))) is not None

    def goes_on(self, end: int) -> bool:
        """More words follow on this line."""
        end = self._place(end)
        line_end = self._starts[self._number(end - 1) + 1]
        return _LETTER_OR_DIGIT.search(self._text, end, line_end) is not None

    def _lines_after(self, end: int) -> list[str]:
        """The next two lines, if the word that ends here is the last on its own."""
        number = self._number(self._place(end) - 1)
        return [] if self.goes_on(end) else self._lines[number + 1 : number + 3]

    def _number(self, offset: int) -> int:
        return bisect_right(self._starts, offset, 1, len(self._lines)) - 1


def _kind(before: str, line: str, after: str | None) -> Kind:
    """`after` is None at the end of the text, where nothing is left to head."""
    if not line:
        return "prose"
    if _SPEECH.match(line):
        return "dialogue"
    is_title = len(line) <= _LONGEST_HEADING and line[-1] not in ".?!…,;:" and not line[0].islower()
    if ITEM.match(line):
        is_section = is_title and line[0].isdigit() and before == after == ""
        return "heading" if is_section else "item"
    return "heading" if is_title and before == "" and after is not None else "prose"
