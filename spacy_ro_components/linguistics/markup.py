"""The prose inside subtitles, HTML and Markdown, and the way back to its place in the source."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum

from spacy_ro_components.linguistics.verbatim import PLACEHOLDER


class Format(StrEnum):
    TEXT = "text"
    SRT = "srt"
    VTT = "vtt"
    HTML = "html"
    MARKDOWN = "markdown"


_SUFFIXES = {
    **dict.fromkeys([".html", ".htm", ".xhtml"], Format.HTML),
    **dict.fromkeys([".md", ".markdown"], Format.MARKDOWN),
    ".srt": Format.SRT,
    ".vtt": Format.VTT,
}
_OPENINGS = {
    Format.VTT: r"WEBVTT",
    Format.SRT: r"\s*\d+\s+\d+:\d+:\d+,\d+ +-->",
    Format.HTML: r"(?i)\s*<(?:!doctype html|(?:html|head|body|div|p|h[1-6])[\s>])",
}

# In each pattern, the name of the group that matches says what the prose gets in its place.
_REPLACEMENTS = {"stop": "\n", "space": " ", "nothing": "", "word": f" {PLACEHOLDER} "}
_ENTITY = r"&\#?\w{1,31};"
_TAG_END = r"""(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+(?:>|\Z)"""
_INLINE_TAGS = "a|abbr|b|cite|del|em|font|i|ins|mark|q|s|small|span|strong|sub|sup|time|u|wbr"
_HIDDEN_ELEMENT = (
    r"<!--[\s\S]*?(?:-->|\Z) | <(?P<block>script|style|pre)\b[\s\S]*?(?:</(?P=block)\s*>|\Z)"
)
_CODE_ELEMENT = r"<(?P<code>code|kbd|samp|var)\b[\s\S]*?(?:</(?P=code)\s*>|\Z)"
_TIMING = r"^[ \t]*[\d:.,]+[ \t]*-->.*\n?"
_CUE_TEXT = rf"""
      (?P<nothing> <[/\w][^<>\n]*> | \{{\\[^{{}}\n]*\}} )
    | (?P<entity> {_ENTITY} )
    | (?P<space> (?<=[^\r\n])\r?\n(?=[^\r\n-]) )
"""
_PATTERNS = {
    Format.SRT: rf"(?P<stop> (?:^\d+[ \t]*\r?\n)?{_TIMING} ) | {_CUE_TEXT}",
    Format.VTT: rf"""
          (?P<stop> ^(?-i:WEBVTT|NOTE|STYLE|REGION)\b.*(?:\n[^\r\n].*)* | (?:^.+\n)?{_TIMING} )
        | {_CUE_TEXT}
    """,
    Format.HTML: rf"""
          (?P<word> {_CODE_ELEMENT} )
        | (?P<nothing> </?(?:{_INLINE_TAGS})(?![\w-]){_TAG_END} | &shy; )
        | (?P<stop> {_HIDDEN_ELEMENT} | <[/!?]?[a-z]{_TAG_END} )
        | (?P<entity> {_ENTITY} )
        | (?P<space> [\r\n]\s* )
    """,
    Format.MARKDOWN: rf"""
          (?P<stop>
              \A(?P<rule>---|\+\+\+)\r?\n[\s\S]*?^(?P=rule)              # front matter
            | ^[ \t>]*+(?P<fence>```+|~~~+)(?![^\n]*`)[\s\S]*?(?:^[ \t>]*+(?P=fence)|\Z)
            | (?:\A|^\r?\n)(?:(?:[ ]{{4}}|\t)(?![ \t]*(?:[-*+]|\d+\.)[ ]).*\n?)+  # indented code
            | ^[ ]{{0,3}}\[(?!\^)[^\[\]\n]+\]:.*                         # link definition
            | ^[ \t]*+(?:\#+|>+|[-*+]|\d+[.)])[ ] | \|                   # heading, item, cell
            | {_HIDDEN_ELEMENT}
          )
        | (?P<word>
              ``[^\n]*?`` | `[^`\n]+` | {_CODE_ELEMENT} | \$\$[^$]*\$\$
            | \{{[{{%\#][^{{}}\n]*\}}+ | \[\^[^\[\]\n]+\]                # template, footnote
          )
        | (?P<nothing>
              \]\((?:[^()\n]|\([^()\n]*\))*+\) | \]\[[^\[\]\n]*\] | !?\[ | \]
            | </?[a-z][^<>]*> | \*+ | ~~ | (?<![^\s(*])_+ | (?<!_)_++(?!\w)
          )
        | (?P<entity> {_ENTITY} )
    """,
}
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]:", re.MULTILINE)
_BRACKETED = re.compile(r"\[([^\[\]\n]+)\](?![(:]|\[[^\]])")


def detect_format(suffix: str, opening: str) -> Format:
    """Tell the format from a file name's suffix, or else from how the text begins."""
    by_opening = (found for found, pattern in _OPENINGS.items() if re.match(pattern, opening))
    return _SUFFIXES.get(suffix.lower()) or next(by_opening, Format.TEXT)


@dataclass(frozen=True)
class Prose:
    text: str
    starts: list[int]  # Of each piece in `text`.
    source_starts: list[int]

    def source_offset(self, offset: int) -> int:
        piece = bisect_right(self.starts, offset) - 1
        return self.source_starts[piece] + offset - self.starts[piece]


def extract_prose(source: str, text_format: Format) -> Prose:
    """Return what a reader would see: "<p>O <b>tara</b></p>" -> "\\nO tara\\n"."""
    if text_format is Format.TEXT:
        return Prose(source, [0], [0])
    if text_format is Format.MARKDOWN:
        source = _hide_link_labels(source)
    pieces: list[str] = []
    starts, source_starts = [0], [0]
    flags = re.VERBOSE | re.MULTILINE | re.IGNORECASE
    for markup in re.finditer(_PATTERNS[text_format], source, flags):
        before = source[source_starts[-1] : markup.start()]
        kind = str(markup.lastgroup)
        replacement = _entity(markup[0]) if kind == "entity" else _REPLACEMENTS[kind]
        pieces += before, replacement
        starts.append(starts[-1] + len(before) + len(replacement))
        source_starts.append(markup.end())
    return Prose("".join(pieces) + source[source_starts[-1] :], starts, source_starts)


def _entity(reference: str) -> str:
    character = html.unescape(reference)
    return character if len(character) == 1 else PLACEHOLDER


def _hide_link_labels(source: str) -> str:
    """A link written as [label] must keep the spelling of its definition."""
    labels = {label.casefold() for label in _DEFINITION.findall(source)}

    def hide(link: re.Match[str]) -> str:
        return f"[{PLACEHOLDER * len(link[1])}]" if link[1].casefold() in labels else link[0]

    return _BRACKETED.sub(hide, source)
