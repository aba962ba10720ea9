"""The text of a web page, or of a chapter of an e-book."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lxml import etree

from ro_tts_engine.documents.document import (
    Builder,
    Document,
    DocumentError,
    check_skimmed,
    superscript,
)

# Old pages leave a tag open in each paragraph, so they seem to nest deeply.
MAX_DEPTH = 20_000
# The parser may look through all open elements for each end tag, so many allow less depth.
_MOST_LOOKS, _DEPTH_ALWAYS_ALLOWED = 1_000_000_000, 250

_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset|"
    "figcaption|figure|footer|form|h[1-6r]|header|hgroup|legend|li|main|menu|[ou]l|p|pre|section|"
    "summary|table|tr"
)
_UNSPOKEN = re.compile(
    "annotation|annotation-xml|audio|button|canvas|iframe|nav|noscript|r[pt]|script|select|style|"
    "svg|template|textarea|title|video"
)
# In `role`, `epub:type` or `class`: menus, and the marks of notes and of the printed pages.
_UNSPOKEN_ROLES = re.compile(
    r"(?<!\S)(?:(?:doc-)?(?:backlink|noteref|pagebreak)|navigation|pagenum|mw-editsection|"
    r"headerlink|footnote-(?:ref|back)(?:ref)?)(?!\S)"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_NOTE_MARK = re.compile(r"[\[(]?(?:[\d⁰¹²³⁴-⁹]{1,3}|[*†‡]+)[\])]?|[↩↑¶][\ufe0e\ufe0f]?")
_SKIMMED = re.compile(
    r"""
    (?: <script\b .*? (?= </script | \Z )
      | <style\b .*? (?= </style | \Z )
      | <!-- .*? (?: --> | \Z )
      | < (?: [^>=]++ | = \s*+ (?: "[^"]*+"? | '[^']*+'? )? )*+ >?  # A tag's values may hold ">".
      | [\r\n] \s*+
    )*+
    (?P<text> [^<\r\n]{0,10000} )
    """,
    re.I | re.S | re.X,
)
_MAIN = re.compile(r"<main[\s>]", re.I)
_LINE_ENDS = re.compile("[\r\n\t\f]")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_MARK_PIECES, _MARK_CHARACTERS = 8, 200  # At most, with the spaces around it.


def read_html(markup: str) -> Document:
    check_skimmed(len(markup), skim(markup))
    builder, only_main = Builder(), bool(_MAIN.search(markup))
    add_html(builder, markup, only_main=only_main)
    if only_main and builder.length == sum(end + 2 - start for start, end, _ in builder.headings):
        add_html(builder := Builder(), markup)  # The "<main>" was empty, or in a script.
    return builder.build()


def skim(markup: str) -> Iterator[str]:
    """Roughly the text, hidden or not, in a fraction of the time that reading it takes."""
    return (found["text"] for found in _SKIMMED.finditer(markup))


def add_html(builder: Builder, markup: str, *, only_main: bool = False) -> dict[str, int]:
    """Add the page's paragraphs, and return the offset of the paragraph that holds each id."""
    depth = max(_MOST_LOOKS // (markup.count("</") + 1), _DEPTH_ALWAYS_ALLOWED)
    page = _Page(builder, only_main, min(depth, MAX_DEPTH))
    # With a target no tree is built, so neither a long page nor a deep one costs much.
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    etree.fromstring(markup.encode() or b" ", parser)
    return page.anchors


@dataclass(slots=True)
class _Element:
    """What an element inherits, and how many `pieces` its paragraph had when it opened."""

    tag: str = ""
    pieces: int = 0
    is_hidden: bool = False
    is_wanted: bool = True
    is_preformatted: bool = False
    is_raised: bool = False
    is_link: bool = False
    heading: int | None = None
    next_number: int | None = None


class _Page:
    """Takes the events of lxml's parser."""

    def __init__(self, builder: Builder, only_main: bool, max_depth: int) -> None:
        self.anchors: dict[str, int] = {}
        self._builder, self._max_depth = builder, max_depth
        self._open = [_Element(is_wanted=not only_main)]
        self._pieces: list[str] = []
        self._bullet = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > self._max_depth:
            raise DocumentError(f"is over the limit of {self._max_depth:,} nested elements")
        parent = self._open[-1]
        is_code = tag == "code" and parent.is_preformatted
        is_hidden = parent.is_hidden or is_code or _is_hidden(tag, attributes)
        if not is_hidden:
            self._separate(tag, attributes, parent)
        for key in ("id", "name"):
            if key in attributes:
                self.anchors.setdefault(attributes[key], self._builder.length)
        element = _Element(
            tag,
            len(self._pieces),
            is_hidden,
            parent.is_wanted or tag in ("main", "h1"),
            parent.is_preformatted or tag == "pre",
            parent.is_raised or tag == "sup",
            tag == "a" and "#" in attributes.get("href", ""),
            _HEADINGS.get(tag, parent.heading),
            _number(attributes.get("start", ""), 1) if tag == "ol" else None,
        )
        self._open.append(element)

    def end(self, _: str) -> None:
        element = self._open[-1]
        if _BLOCKS.fullmatch(element.tag) and not element.is_hidden:
            self._end_paragraph()
        elif element.tag == "sup" or element.is_link:
            self._settle_mark(element)
        if element.tag == "li":
            self._bullet = ""
        self._open.pop()

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.is_wanted and not element.is_hidden:
            self._pieces.append(text if element.is_preformatted else _LINE_ENDS.sub(" ", text))

    def close(self) -> None:
        self._end_paragraph()

    def _separate(self, tag: str, attributes: Mapping[str, str], parent: _Element) -> None:
        if _BLOCKS.fullmatch(tag):
            self._end_paragraph()
        elif tag in ("br", "td", "th"):
            self._pieces.append("\n" if tag == "br" else "\t")
        if tag == "li" and parent.next_number is not None:
            number = _number(attributes.get("value", ""), parent.next_number)
            self._bullet, parent.next_number = f"{number}. ", number + 1
        elif tag == "li":
            self._bullet = "• "

    def _settle_mark(self, element: _Element) -> None:
        """Drop a link that only points at a note, and raise the digits of a power."""
        pieces = self._pieces[element.pieces : element.pieces + _MARK_PIECES + 1]
        if not 0 < len(pieces) <= _MARK_PIECES or sum(map(len, pieces)) > _MARK_CHARACTERS:
            return
        text = "".join(pieces)
        mark = text.strip()
        if not element.is_link:
            text = superscript(text)
        elif _NOTE_MARK.fullmatch(mark) and (element.is_raised or not mark.isdecimal()):
            text = ""
        self._pieces[element.pieces :] = [text]

    def _end_paragraph(self) -> None:
        text, self._pieces = "".join(self._pieces), []
        if not text.strip():
            return
        element = self._open[-1]
        for paragraph in re.split(r"\n[^\S\n]*+\n", text.strip()):
            self._builder.add(self._bullet + paragraph, heading=element.heading)
            self._bullet = ""


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    if _UNSPOKEN.fullmatch(tag):
        return True
    if not attributes:
        return False
    roles = " ".join(attributes.get(key, "") for key in ("role", "epub:type", "class"))
    return bool(
        attributes.get("hidden", "until-found") != "until-found"  # That one is only folded away.
        or attributes.get("aria-hidden") == "true"
        or _UNSPOKEN_ROLES.search(roles)
        or _HIDING_STYLE.search(attributes.get("style", ""))
    )


def _number(attribute: str, otherwise: int) -> int:
    return int(attribute) if attribute.isdecimal() and len(attribute) < 10 else otherwise
