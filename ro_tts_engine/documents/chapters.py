"""Finding a document's chapters: by its table of contents, its headings, or "Capitolul 1"."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ro_tts_engine.documents.document import Document, Entry, Heading
from spacy_ro_components.linguistics.letters import plain

_ROMAN = r"(?-i:[IVXLC]{1,8})"
_COUNTED = (
    r"unu|doi|dou[aă]|trei|patru|cinci|[sșş]ase|[sșş]apte|opt|nou[aă]|zece|"
    r"\w{2,5}(?:sprezece|zeci(?:\s[sșş]i\s\w+)?)"
)
_NUMBER = rf"""
      (?:al?\s)? (?:\d{{1,4}}|{_ROMAN}|{_COUNTED}) (?:-?(?:u?lea|a))?
    | [iî]nt[aâî]ia? | a\spatra
"""
# What follows the number is a title. "Capitolul 3 arată că" is prose, and so is "Partea a doua, ".
_TITLE = r"(?:\s*[.:–—-](?:.*[^.,;])?|\s+(?-i:[A-ZĂÂÎȘȚŞŢ„(]).*[^.,;])?\.?"
_CHAPTER = re.compile(
    rf"(?:(?:capitolul|capitol|cap\.)\s*(?:{_NUMBER})|prolog|epilog){_TITLE}", re.I | re.X
)
_PART = re.compile(rf"(?:partea|cartea|volumul|actul)\s+(?:{_NUMBER}){_TITLE}", re.I | re.X)
_NUMERAL = re.compile(rf"(?:\d{{1,3}}|{_ROMAN})\.?")
_SHORT_LINE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+(\S[^\r\n]{0,99})(?![^\r\n])")
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]")
_LETTER = re.compile(r"[^\W_]")
_PART_LEVEL, _CHAPTER_LEVEL = 1, 2


class Chapter(NamedTuple):
    title: str
    document: Document


def names_chapter(line: str) -> bool:
    return _CHAPTER.fullmatch(plain(line)) is not None


def with_typed_headings(document: Document) -> Document:
    """Unless the markup divides the document, take its headings from what their lines say."""
    if len(document.headings) > 1:
        return document
    marked = document.headings
    typed = [
        heading
        for heading in _typed_headings(document.text)
        if not any(each.start <= heading.start < each.end for each in marked)
    ]
    return replace(document, headings=tuple(sorted([*marked, *typed])))


def _typed_headings(text: str) -> list[Heading]:
    named, numerals = [], []
    for found in _SHORT_LINE.finditer(text):
        start, line = found.start(1), plain(found[1]).strip()
        end = start + len(found[1].rstrip())
        is_chapter = names_chapter(line)
        if not (is_chapter or _PART.fullmatch(line) or _NUMERAL.fullmatch(line)):
            continue
        before = plain(text[max(start - 200, 0) : start])
        kept = before.rstrip()
        follows_gap = not kept or _BLANK_LINE.search(before, len(kept))
        if _NUMERAL.fullmatch(line):
            if follows_gap and _BLANK_LINE.match(text, found.end()):
                numerals.append(Heading(start, end, _CHAPTER_LEVEL))
        elif not line[0].islower() and (follows_gap or kept[-1] in '.?!…”»"'):
            named.append(Heading(start, end, _CHAPTER_LEVEL if is_chapter else _PART_LEVEL))
    if len(named) > 1:
        return named
    first = [plain(text[each.start : each.end]).rstrip(".") for each in numerals[:2]]
    return sorted(named + numerals) if first in (["1", "2"], ["I", "II"]) else named


def chapters(document: Document) -> list[Chapter]:
    """The whole text, in order. A title with nothing under it stays with what follows."""
    text, headings = document.text, document.headings
    entries: Sequence[Entry] = sorted(document.contents, key=lambda entry: entry.start)
    if len({entry.start for entry in entries}) < 2:
        entries = [Entry(start, level, text[start:end]) for start, end, level in headings]
    openings = [Entry(0, 0, ""), *_chapter_entries(entries), Entry(len(text), 0, "")]
    starts = [heading.start for heading in headings]

    def headings_in(start: int, end: int) -> Sequence[Heading]:
        return headings[bisect_left(starts, start) : bisect_left(starts, end)]

    kept, start = [], 0
    for opening, following in pairwise(openings):
        inside = headings_in(opening.start, following.start)
        edges = [opening.start, *(at for each in inside for at in each[:2]), following.start]
        if any(_LETTER.search(text, *gap) for gap in zip(edges[::2], edges[1::2], strict=True)):
            kept.append((start, " ".join(plain(opening.title).split())))
            start = following.start
    return [
        Chapter(title, _excerpt(document, start, end, headings_in(start, end)))
        for (start, title), (end, _) in pairwise([*(kept or [(0, "")]), (len(text), "")])
    ]


def _chapter_entries(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Down to the outermost level that repeats, or the next one if that is of "Partea I"."""
    counts = Counter(entry.level for entry in entries)
    parts = Counter(entry.level for entry in entries if _PART.fullmatch(plain(entry.title)))
    repeated = [level for level in sorted(counts) if counts[level] > 1] or sorted(counts)
    deepest = next((level for level in repeated if parts[level] < 2), max(repeated, default=0))
    return (each for each in entries if each.level <= deepest or names_chapter(each.title))


def _excerpt(document: Document, start: int, end: int, headings: Sequence[Heading]) -> Document:
    moved = (Heading(each.start - start, each.end - start, each.level) for each in headings)
    return Document(document.text[start:end], tuple(moved), is_ssml=document.is_ssml)
