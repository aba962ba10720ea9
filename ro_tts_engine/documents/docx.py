"""The body of a Word document, with its tracked changes accepted."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from lxml import etree

from ro_tts_engine.documents.archive import Archive, xml_parser
from ro_tts_engine.documents.document import (
    Builder,
    Document,
    DocumentError,
    check_skimmed,
    superscript,
)

RELATIONSHIPS = "_rels/.rels"
_STYLES = "word/styles.xml"
# Text that was removed, formatting that was, and the second copy of a text box.
_UNSPOKEN = {"del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Built-in styles have these names in every language.
_HEADING_STYLE = re.compile(r"heading ([1-9])|title", re.I)
_CONTENTS_STYLE = re.compile(r"toc ?(?:[1-9]|heading)", re.I)
_TEXT = re.compile(rb"<w:t(?: [^<>]*+)?>([^<]*+)")
_OFF = ("0", "false", "off")
_LONGEST_INHERITANCE = 20


@dataclass
class _Style:
    heading: int | None = None
    is_contents: bool = False


@dataclass
class _Paragraph:
    style: _Style
    pieces: list[str] = field(default_factory=list)


def read_docx(archive: Archive) -> Document:
    targets = (
        posixpath.normpath(link.get("Target", "")).lstrip("/")
        for link in archive.tree(RELATIONSHIPS).iterchildren(etree.Element)
        if link.get("Type", "").endswith("/officeDocument")
    )
    if not (name := next(targets, "")).startswith("word/"):
        raise DocumentError("is not a Word document")
    styles = _styles(archive.tree(_STYLES)) if _STYLES in archive else {}
    body = archive.read(name)
    check_skimmed(len(body), (found[1].decode(errors="ignore") for found in _TEXT.finditer(body)))
    # As events, not a tree: Word may spend a hundred bytes on each word.
    return etree.fromstring(body, xml_parser(_Body(styles)))


def _attribute(attributes: Mapping[str, str], name: str = "val") -> str:
    """Word's two dialects differ in their namespace."""
    return next((value for key, value in attributes.items() if key.endswith(f"}}{name}")), "")


def _outline_level(value: str) -> int | None:
    return int(value) + 1 if re.fullmatch("[0-8]", value) else None


def _styles(sheet: etree._Element) -> dict[str, _Style]:
    elements = {_attribute(each.attrib, "styleId"): each for each in sheet.iter("{*}style")}

    @cache  # Many styles may be based on one.
    def setting(key: str, tag: str) -> str:
        found = elements[key].find(f".//{{*}}{tag}")
        return "" if found is None else _attribute(found.attrib)

    def heading(key: str) -> int | None:
        for _ in range(_LONGEST_INHERITANCE):
            if named := _HEADING_STYLE.fullmatch(setting(key, "name")):
                return int(named[1] or 0)
            if level := setting(key, "outlineLvl"):
                return _outline_level(level)
            if (key := setting(key, "basedOn")) not in elements:
                break
        return None

    return {
        key: _Style(heading(key), bool(_CONTENTS_STYLE.fullmatch(setting(key, "name"))))
        for key in elements
    }


class _Body:
    """Takes the events of lxml's parser."""

    def __init__(self, styles: dict[str, _Style]) -> None:
        self._styles = styles
        self._builder = Builder()
        self._tags = [""]
        self._paragraphs = [_Paragraph(_Style())]  # A text box puts one inside another.
        self._unspoken_depth = 0
        self._is_hidden = self._is_raised = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent, tag = self._tags[-1], tag.rpartition("}")[2]
        self._tags.append(tag)
        paragraph = self._paragraphs[-1]
        if self._unspoken_depth or tag in _UNSPOKEN:
            self._unspoken_depth += 1
        elif tag == "p":
            self._paragraphs.append(_Paragraph(_Style()))
        elif tag == "r":
            self._is_hidden = self._is_raised = False
        elif tag == "pStyle":
            paragraph.style = self._styles.get(_attribute(attributes), _Style())
        elif tag == "outlineLvl":
            paragraph.style = _Style(_outline_level(_attribute(attributes)))
        elif tag == "vanish":
            self._is_hidden = _attribute(attributes) not in _OFF
        elif tag == "vertAlign":
            self._is_raised = _attribute(attributes) == "superscript"
        elif parent == "r" and tag in _CHARACTERS and not self._is_hidden:
            paragraph.pieces.append(_CHARACTERS[tag])

    def end(self, _: str) -> None:
        tag = self._tags.pop()
        if self._unspoken_depth:
            self._unspoken_depth -= 1
        elif tag == "p" and not (paragraph := self._paragraphs.pop()).style.is_contents:
            self._builder.add("".join(paragraph.pieces), heading=paragraph.style.heading)

    def data(self, text: str) -> None:
        if self._tags[-1] == "t" and not self._unspoken_depth and not self._is_hidden:
            self._paragraphs[-1].pieces.append(superscript(text) if self._is_raised else text)

    def close(self) -> Document:
        return self._builder.build()
