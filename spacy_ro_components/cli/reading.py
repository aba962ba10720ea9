"""The text that a command works on: from its argument, a file or standard input."""

import codecs
import os
import sys
from collections.abc import Iterator
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.decoding import decode, read_limited

MAX_BYTES = 100_000_000
_BLOCK_BYTES = 1 << 16
_INPUT = "the input"
_decode = partial(decode, error=UserError)

TextArgument = Annotated[
    str | None,
    typer.Argument(help="The text. Without it or --file, standard input.", show_default=False),
]
FileOption = Annotated[
    Path | None,
    typer.Option("--file", "-f", help="Read this text file.", readable=False, show_default=False),
]


def read_text(text: str | None, file: Path | None, *, max_bytes: int = MAX_BYTES) -> str:
    """Return the whole input, without a byte order mark and with its line ends as they are."""
    return _decode(*read_bytes(text, file, max_bytes), max_bytes)


def read_bytes(text: str | None, file: Path | None, max_bytes: int) -> tuple[bytes, str]:
    """Return the input, and what to call it in a message."""
    if text is not None and file is not None:
        raise UserError("give either a text or --file, not both")
    if text is not None:
        return os.fsencode(text), "the text"
    if file is None or str(file) == "-":
        return read_limited(_standard_input(), _INPUT, max_bytes, error=UserError), _INPUT
    with file.open("rb") as stream:
        return read_limited(stream, str(file), max_bytes, error=UserError), str(file)


def read_blocks(text: str | None, file: Path | None) -> Iterator[str]:
    """Yield the input in runs of whole lines; those of a pipe as soon as they arrive.

    A pipe may be of any length, and the size limit holds for each of its lines.
    """
    if text is not None or file is not None:
        yield read_text(text, file)
        return
    stream = _standard_input()
    while block := stream.read1(_BLOCK_BYTES):
        if not block.endswith(b"\n"):
            block += stream.readline(MAX_BYTES)
        if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            block += stream.read(MAX_BYTES)  # Here a newline byte need not end a line.
        yield _decode(block, _INPUT, MAX_BYTES)


def _standard_input() -> BufferedReader:
    if sys.stdin is None:
        raise UserError("give a text, --file or standard input")
    if sys.stdin.isatty():
        print("Type the text, and end it with Ctrl-D.", file=sys.stderr)
    return cast(BufferedReader, sys.stdin.buffer)
