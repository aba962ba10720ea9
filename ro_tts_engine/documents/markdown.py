"""The text of a Markdown file."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from ro_tts_engine.documents.document import Document, DocumentError, check_length
from ro_tts_engine.documents.html import read_html

MAX_DEPTH = 100  # A list takes two levels, and a quotation one.
MAX_BLOCKS = 300_000

_TOKENS_PER_BLOCK, _USUAL_DEPTH, _LONGEST_TARGET = 3, 20, 2000
_LINE_WITH_TEXT = re.compile(r"\S.*")
_HEADING_ATTRIBUTES = re.compile(r"(?m)^(#.{0,200}?)\{[#.][^{}\n]{1,100}\}[ \t]*$")
# An editor shows these as a space or as nothing, but Markdown would not see "# " in them.
_AS_TYPED = ("\r\n", "\n"), ("\r", "\n"), ("\u00a0", " "), ("\u200b", ""), ("\u00ad", "")


def read_markdown(source: str) -> Document:
    check_length(len(source))
    for hidden, seen in _AS_TYPED:
        source = source.replace(hidden, seen)
    # Parsing so many would take seconds.
    _check_blocks(len(_LINE_WITH_TEXT.findall(source)) + source.count("|"))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # An indented line is more often a paragraph's first than it is code.
    parser.disable("code").use(front_matter_plugin).use(tasklists_plugin).use(footnote_plugin)
    parser.block.ruler.before(parser.block.ruler.get_all_rules()[0], "limits", _check_limits)
    parser.add_render_rule("link_open", _bare_link)
    parser.add_render_rule("image", lambda *_: "")
    return read_html(parser.render(_HEADING_ATTRIBUTES.sub(r"\1", source)))


def _check_limits(state: StateBlock, *_: object) -> bool:
    """Before each block. Past its own depth, the parser would drop text without a word."""
    if state.level > MAX_DEPTH:
        raise DocumentError(f"is over the limit of {MAX_DEPTH} levels of nesting")
    _check_blocks(len(state.tokens) // _TOKENS_PER_BLOCK)  # A table adds the cells that it lacks.
    # Only as deep as this block can go: the cost of a run of brackets grows with it.
    state.md.options["maxNesting"] = state.level + _USUAL_DEPTH
    return False


def _check_blocks(count: int) -> None:
    if count > MAX_BLOCKS:
        raise DocumentError(f"is over the limit of {MAX_BLOCKS:,} lines, items and cells")


def _bare_link(_: object, tokens: Sequence[Token], place: int, *__: object) -> str:
    """A target is not read, and one that is defined once could be copied without end."""
    return '<a href="#">' if "#" in str(tokens[place].attrs["href"])[:_LONGEST_TARGET] else "<a>"
