"""The prose inside subtitles, HTML and Markdown, and the way back to its place in the source."""

import html
import re
from enum import StrEnum

from spacy_ro_components.linguistics.edited import Edited, substitutions
from spacy_ro_components.linguistics.prose import Prose
from spacy_ro_components.linguistics.verbatim import PLACEHOLDER


class Format(StrEnum):
    TEXT = "text"
    SRT = "srt"
    VTT = "vtt"
    HTML = "html"
    MARKDOWN = "markdown"


SUFFIXES = {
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
    return SUFFIXES.get(suffix.lower()) or next(by_opening, Format.TEXT)


def extract_prose(source: str, text_format: Format) -> Prose:
    """Return what a reader would see: "<p>O <b>tara</b></p>" -> "\\nO tara\\n"."""
    if text_format is Format.TEXT:
        return Prose(source)
    # With its length kept. Old Macs end their lines in a carriage return alone.
    lines = re.sub(r"\r(?!\n)", "\n", source)
    if text_format is Format.MARKDOWN:
        lines = _hide_link_labels(lines)
    markup = re.compile(_PATTERNS[text_format], re.VERBOSE | re.MULTILINE | re.IGNORECASE)
    return Prose(source, (Edited(lines, substitutions(markup, _as_seen, lines)),))


def _as_seen(markup: re.Match[str]) -> str:
    kind = str(markup.lastgroup)
    return _entity(markup[0]) if kind == "entity" else _REPLACEMENTS[kind]


def _entity(reference: str) -> str:
    character = html.unescape(reference)
    return character if len(character) == 1 else PLACEHOLDER


def _hide_link_labels(source: str) -> str:
    """A link written as [label] must keep the spelling of its definition."""
    labels = {label.casefold() for label in _DEFINITION.findall(source)}

    def hide(link: re.Match[str]) -> str:
        return f"[{PLACEHOLDER * len(link[1])}]" if link[1].casefold() in labels else link[0]

    return _BRACKETED.sub(hide, source)
