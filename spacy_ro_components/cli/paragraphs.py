"""Cutting input of any length into paragraphs of a length that a pipeline can take."""

import re
from collections.abc import Iterable, Iterator

_PARAGRAPH_CHARACTERS = 10_000
# A pipe with no blank line must not fill the memory.
_PENDING_CHARACTERS = 2_000_000
_BLANK_LINE = re.compile(r"\n[^\S\n]*+(?=\n)")
_PARAGRAPH = re.compile(r"^[^\S\n]*+\S.*+(?:\n[^\S\n]*+\S.*+)*+", re.MULTILINE)
# From the best place to cut a long paragraph to the worst.
_CUTS = [re.compile(rf"(?s).*{cut}") for cut in (r"[.!?…]\n", r"[a-ză][.!?] (?=[A-ZÎȘȚ])", r"\s")]


def whole_paragraphs(blocks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield, for each block, the paragraphs that it ends, after the number of their first line."""
    pending, line = "", 1
    for block in blocks:
        searched = max(len(pending) - 1, 0)
        pending += block.replace("\r\n", "\n").replace("\r", "\n")
        end = max((blank.end() + 1 for blank in _BLANK_LINE.finditer(pending, searched)), default=0)
        if not end and len(pending) > _PENDING_CHARACTERS:
            end = len(pending)
        yield line, pending[:end]
        line, pending = line + pending.count("\n", 0, end), pending[end:]
    yield line, pending


def numbered_paragraphs(text: str, line: int = 1) -> Iterator[tuple[int, str]]:
    """Yield each run of lines that are not blank, after the number of its first."""
    counted = 0
    for paragraph in _PARAGRAPH.finditer(text):
        line, counted = line + text.count("\n", counted, paragraph.start()), paragraph.start()
        yield line, paragraph[0]


def short_paragraphs(text: str) -> Iterator[str]:
    """A long paragraph is cut, between sentences where it can be."""
    pieces = (piece.strip() for found in _PARAGRAPH.finditer(text) for piece in _cut(found[0]))
    return filter(None, pieces)


def _cut(paragraph: str) -> Iterator[str]:
    start = 0
    while (limit := start + _PARAGRAPH_CHARACTERS) < len(paragraph):
        halfway = start + _PARAGRAPH_CHARACTERS // 2
        end = next((cut.end() for c in _CUTS if (cut := c.match(paragraph, halfway, limit))), limit)
        yield paragraph[start:end]
        start = end
    yield paragraph[start:]
