"""Input that may be subtitles, HTML or Markdown, and whose markup must come out as it went in."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import MAX_BYTES, read_blocks
from spacy_ro_components.decoding import check_size
from spacy_ro_components.linguistics.markup import Format, detect_format

FormatOption = Annotated[
    Format | None,
    typer.Option("--format", help="The markup to keep. Told from the input if not given."),
]

_DECLARED_ENCODING = re.compile(
    r"""(<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?)(?!utf-8)[\w-]+""", re.I
)


def read_marked_up(
    text: str | None, file: Path | None, text_format: Format | None
) -> tuple[Format, Iterator[str]]:
    """Return the format and the input: plain text in runs of lines, and markup in one piece."""
    rest = read_blocks(text, file)
    first = next(rest, "")
    if text is not None and not first.endswith("\n"):
        first += "\n"
    text_format = text_format or detect_format(file.suffix if file else "", first)
    blocks = chain([first], rest)
    return text_format, blocks if text_format is Format.TEXT else iter([whole(blocks)])


def whole(blocks: Iterable[str]) -> str:
    pieces, size = [], 0
    for block in blocks:
        check_size(size := size + len(block), "the input", MAX_BYTES, error=UserError)
        pieces.append(block)
    return "".join(pieces)


def declare_utf8(source: str, text_format: Format) -> str:
    """The output is UTF-8, and a browser believes what the page says."""
    return _DECLARED_ENCODING.sub(r"\1utf-8", source) if text_format is Format.HTML else source
