"""The text that a command works on: from its argument, a file or standard input."""

import codecs
import os
import re
import select
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.decoding import check_size, decode, read_limited

MAX_BYTES = 100_000_000
_BLOCK_BYTES = 1 << 16
# A pipe is gathered into runs, so that it is read in context as a file is.
_RUN_BYTES = 1 << 18
# Whoever has written this much at once is given a moment to write more.
_BULK_BYTES, _REFILL_SECONDS = 4096, 0.1
_PARAGRAPHS = re.compile(rb"(?s).*\n\r?\n|.*[.!?]\r?\n")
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
    """Yield the input in runs of whole lines; those of a pipe as soon as it pauses.

    A pipe may be of any length, and the size limit holds for each of its lines.
    """
    if text is not None or file is not None:
        yield read_text(text, file)
        return
    stream, data = _standard_input(), b""
    while block := stream.read1(_BLOCK_BYTES):
        data += block
        is_flowing = _has_more(stream, _REFILL_SECONDS if len(block) >= _BULK_BYTES else 0)
        if is_flowing and len(data) < _RUN_BYTES:
            continue
        if not data.endswith(b"\n"):
            data += stream.readline(MAX_BYTES)
            check_size(len(data), _INPUT, MAX_BYTES, error=UserError)
        end = len(data)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data += stream.read(MAX_BYTES)  # Here a newline byte need not end a line.
            end = len(data)
        elif is_flowing and (paragraphs := _PARAGRAPHS.match(data, _RUN_BYTES // 2)):
            end = paragraphs.end()
        yield _decode(data[:end], _INPUT, MAX_BYTES)
        data = data[end:]
    if data:
        yield _decode(data, _INPUT, MAX_BYTES)


def _has_more(stream: BufferedReader, seconds: float) -> bool:
    """Whether a read would return within that time. Windows does not tell this of a pipe."""
    with suppress(OSError):
        return stream.seekable() or bool(select.select([stream], [], [], seconds)[0])
    return False


def _standard_input() -> BufferedReader:
    if sys.stdin is None:
        raise UserError("give a text, --file or standard input")
    if sys.stdin.isatty():
        print("Type the text, and end it with Ctrl-D.", file=sys.stderr)
    return cast(BufferedReader, sys.stdin.buffer)
