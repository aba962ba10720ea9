"""The manual's pages, and the examples in them.

A `sh`, `console` or `python` block is an example. A `console` block shows each command after "$ "
with its output below, and in Python a comment after `print(...)` is its output. "..." matches
anything. Two comments may stand on the line before a block:

    <!-- needs: download -->    it runs only if RO_PIPELINE_EXAMPLES names that need
    <!-- file: words.txt -->    it is saved as that file, for the examples after it
"""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SHELLS = ("sh", "console")


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    line: int
    needs: str | None = None
    file: str | None = None


@cache
def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page, kind):
    """The tokens of one kind, such as links, in the page's running text and tables."""
    return [each for token in parse(page) for each in token.children or () if each.type == kind]


def blocks(page):
    marks = {}
    for token in parse(page):
        if token.type == "fence":
            yield Block(token.info, token.content, token.map[0] + 1, **marks)
        marks = dict(re.findall(r"<!-- (needs|file): (\S+) -->", token.content))


def commands(block):
    """Each command of a shell block, with the output that is shown for it."""
    if block.language == "console":
        for part in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]:
            command, _, shown = part.partition("\n")
            yield command, shown
        return
    command = ""
    for line in block.text.replace("\\\n", " ").splitlines(keepends=True):
        command += line
        try:
            if words(command):
                yield command.strip(), ""
        except ValueError:  # A quotation goes on in the next line.
            continue
        command = ""
    assert not command, f"a quotation is left open in {command}"


def words(command):
    return shlex.split(command, comments=True)
