"""The files that training reads: as people save them, or compressed with xz."""

import lzma
import re
from collections.abc import Iterator
from pathlib import Path

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.decoding import decode, read_file
from spacy_ro_components.linguistics.letters import plain

# Of one file, unpacked.
MAX_BYTES = 200_000_000
_QUOTED = re.compile('".*"')


class CorpusError(UserError, ValueError):
    """Its message names the file, and what is wrong with it."""


def read_corpus(path: Path) -> str:
    """Return the text with standard letters, plain spaces, and "\\n" at the end of a line."""
    if path.suffix.lower() == ".xz":
        text = decode(_unpack(path), f"{path}, unpacked,", MAX_BYTES, error=CorpusError)
    else:
        text = read_file(path, MAX_BYTES, error=CorpusError)
    return plain(text).replace("\u00a0", " ").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> list[str]:
    """Return the lines that are not blank."""
    return [line for line in read_corpus(path).split("\n") if line.strip()]


def read_rows(path: Path, *columns: str) -> Iterator[list[str]]:
    """Yield the first cells of each line, one for each name in `columns`."""
    for number, line in enumerate(read_corpus(path).split("\n"), start=1):
        if not line.strip():
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < len(columns):
            raise CorpusError(f"{path}, line {number}: put tabs between {', '.join(columns)}")
        if line[0] == '"' and all(map(_QUOTED.fullmatch, cells)):  # As a spreadsheet may write it.
            cells = [cell[1:-1].replace('""', '"') for cell in cells]
        yield cells[: len(columns)]


def text_files(folder: Path) -> dict[str, Path]:
    """Each .txt or .txt.xz file of a folder, by its name without those."""
    paths = sorted([*folder.glob("[!.]*.txt"), *folder.glob("[!.]*.txt.xz")])
    if not paths:
        raise CorpusError(f"{folder} holds no .txt or .txt.xz file")
    return {path.name.partition(".txt")[0]: path for path in paths}


def _unpack(path: Path) -> bytes:
    try:
        with lzma.open(path) as stream:
            return stream.read(MAX_BYTES + 1)
    except (EOFError, lzma.LZMAError) as error:
        raise CorpusError(f"{path} is damaged, or not compressed with xz: {error}") from error
