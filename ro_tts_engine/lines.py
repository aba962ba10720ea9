"""What the layout of plain text says about a sentence: a heading, a list item, or dialogue."""

import re
from bisect import bisect_right
from itertools import accumulate

from ro_tts_engine.utterance import Kind

_LONGEST_HEADING = 100
_SPEECH = re.compile(r"[—―]|[-–]\s*[A-ZĂÂÎȘȚŞŢ].*[.?!…]$|[„«“\"].*[?!,.…][”»“\"]")
_ITEM = re.compile(r"(?:[-–*•·▪]|\(?(?:\d{1,3}|[a-z])[.)])\s")
_CUT_SHORT = re.compile(r"[?!][^\w\n]{1,4}\Z")
_BLANK_LINE_NEXT = re.compile(r"[^\w\n]{0,20}\n[^\S\n]*\n")


class Lines:
    def __init__(self, text: str) -> None:
        self._text = text
        lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in lines)]
        bare = ["", *(line.strip() for line in lines), None]
        self._kinds = [_kind(*three) for three in zip(bare, bare[1:], bare[2:], strict=False)]

    def kind_of(self, start: int, end: int) -> Kind:
        """The kind of the sentence whose words are `text[start:end]`."""
        line = bisect_right(self._starts, start) - 1
        kind = self._kinds[line]
        if kind == "heading" and end >= self._starts[line + 1]:
            return "prose"  # The first line of a wrapped paragraph.
        follows_speech = _CUT_SHORT.search(self._text, max(start - 5, 0), start)
        if kind == "dialogue" and follows_speech and self._text[start].islower():
            return "aside"  # — Vii? întrebă el.
        return kind

    def ends_paragraph(self, end: int) -> bool:
        return _BLANK_LINE_NEXT.match(self._text, end) is not None


def _kind(before: str | None, line: str | None, after: str | None) -> Kind:
    """`after` is None at the end of the text, where nothing is left to head."""
    if not line:
        return "prose"
    if _SPEECH.match(line):
        return "dialogue"
    is_title = len(line) <= _LONGEST_HEADING and line[-1] not in ".?!…,;:" and not line[0].islower()
    if _ITEM.match(line):
        is_section = is_title and line[0].isdigit() and before == after == ""
        return "heading" if is_section else "item"
    return "heading" if is_title and before == "" and after is not None else "prose"
