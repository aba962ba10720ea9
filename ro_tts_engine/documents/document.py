"""A document without its markup, and how a reader builds one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape
from itertools import accumulate
from typing import NamedTuple

from ro_tts_engine.text_limits import MAX_CHARACTERS

# A single ordinary space, by far the commonest, is left alone.
_SPACES = re.compile(r"[^\S\n\t]{2,}|[^\S\n\t ]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b\u2060\ufeff]")
_RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_POWER = re.compile(r"[-−]?[0-9]+")


class DocumentError(ValueError):
    """The document cannot be read. The message follows its name: "has no text"."""


class Heading(NamedTuple):
    """Offsets in the text. The lowest `level` is the outermost."""

    start: int
    end: int
    level: int


class Entry(NamedTuple):
    """A line of the table of contents, with the offset that it points at."""

    start: int
    level: int
    title: str


@dataclass(frozen=True)
class Document:
    text: str
    headings: tuple[Heading, ...] = ()
    contents: tuple[Entry, ...] = ()
    is_ssml: bool = False


class Builder:
    """Gathers paragraphs. `length` is the offset that the next one will have."""

    def __init__(self) -> None:
        self.length = 0
        self.contents: list[Entry] = []
        self._paragraphs: list[str] = []
        self.headings: list[Heading] = []

    def add(self, text: str, *, heading: int | None = None) -> None:
        """Line breaks and tabs are kept, since each ends a phrase."""
        lines = _SPACES.sub(" ", _INVISIBLE.sub("", text)).split("\n")
        if not (text := "\n".join(filter(None, map(str.strip, lines)))):
            return
        if heading is not None:
            self.headings.append(Heading(self.length, self.length + len(text), heading))
        self._paragraphs.append(text)
        check_length(self.length + len(text))
        self.length += len(text) + 2

    def build(self) -> Document:
        text = "\n\n".join(self._paragraphs)
        return Document(text, tuple(self.headings), tuple(self.contents))


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise DocumentError(f"is over the limit of {MAX_CHARACTERS:,} characters")


def check_skimmed(size: int, pieces: Iterable[str]) -> None:
    """Count the text in markup of this size, so that too much is refused before it is parsed."""
    if size > MAX_CHARACTERS:
        for count in accumulate(map(len, map(unescape, pieces))):
            check_length(count)


def superscript(text: str) -> str:
    """Keep a raised number apart from the digits before it: 10³ is not 103."""
    return text.translate(_RAISED) if _POWER.fullmatch(text.strip()) else text
