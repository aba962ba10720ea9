"""Reading notes from a folder of text files, or from a table."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from spacy_ro_components.decoding import check_size, read_file
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables import TABLES, Table, comparable, read_table
from spacy_ro_components.medical.tables.limits import MAX_BYTES, MAX_CELL_CHARACTERS, check_limit

MAX_NOTE_BYTES = 4 * MAX_CELL_CHARACTERS
MAX_FILES = 100_000
_HIDDEN = (".", "__MACOSX", "~$")
_TEXT_FILES = (".txt", ".md", ".text")
_TEXT_COLUMNS = (
    "text", "nota", "note", "notes", "notite", "observatie", "observatii", "transcription",
    "anamneza", "epicriza", "simptome",
)  # fmt: skip
_ID_COLUMNS = ("id", "note id", "id nota", "nr", "nr crt", "nr. crt", "nr.crt", "cod")
_PEOPLE_COLUMN = re.compile(
    r"(?:(?:pre)?nume(?:le)?|pacient(?:ul|ului)?|medic(?:ul|ului)?|curant|apartinator|si"
    r"|(?:sur)?name|first|last|full|patient|doctor|[ ,/])++"
)
_LONGEST_NAME = 5
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Notes:
    texts: list[str]
    ids: list[str]  # File names, the table's own identifiers, or else its rows.
    description: str
    files: list[Path] = field(default_factory=list)  # Those that were read.
    table: Table | None = None
    people: list[str] = field(default_factory=list)  # From the table's columns of names.


def read_notes(
    path: str | Path,
    *,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    sheet: str | None = None,
    expected: Sequence[str] = (),
) -> Notes:
    """Without `text_columns`, a table's text is in the column with the most words."""
    path = Path(path)
    if path.is_dir():
        notes = _read_folder(path)
    elif path.suffix.lower() in TABLES or text_columns:
        named = [*text_columns, *expected, *filter(None, [id_column])]
        table = read_table(path, expected=named or [*_TEXT_COLUMNS, *_ID_COLUMNS], sheet=sheet)
        notes = _from_table(table, path, text_columns, id_column)
    else:
        notes = Notes([_read_note(path)], [_printable(path.name)], "one note", [path])
    return _checked(notes, str(path))


def one_note(text: str, name: str) -> Notes:
    return _checked(Notes([text], [name], "one note"), name)


def _checked(notes: Notes, source: str) -> Notes:
    for name, text in zip(notes.ids, notes.texts, strict=True):
        check_limit(name, len(text), MAX_CELL_CHARACTERS, "characters a note")
    if not any(map(str.strip, notes.texts)):
        raise DataError(f"{source} is empty: it has no notes")
    return notes


def _read_note(path: Path) -> str:
    return read_file(path, MAX_NOTE_BYTES, error=DataError)


def _read_folder(folder: Path) -> Notes:
    found = list(islice(_shown_files(folder), MAX_FILES + 1))
    check_limit(str(folder), len(found), MAX_FILES, "files")
    named = sorted(Path(file) for file in found if file.lower().endswith(_TEXT_FILES))
    if not (files := list(filter(Path.is_file, named))):
        raise DataError(f"{folder} has no notes: it holds no .txt or .md file")
    check_size(sum(file.stat().st_size for file in files), str(folder), MAX_BYTES, error=DataError)
    description = f"{len(files)} files"
    if len(found) > len(files):
        description += f"; {len(found) - len(files)} that are not .txt or .md were left out"
    ids = [_printable(file.relative_to(folder).as_posix()) for file in files]
    return Notes(list(map(_read_note, files)), ids, description, files)


def _shown_files(folder: str | Path) -> Iterator[str]:
    """Unlike `rglob`, this does not pass in silence over a folder that it may not read."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if not entry.name.startswith(_HIDDEN):
                is_folder = entry.is_dir(follow_symlinks=False)
                yield from _shown_files(entry.path) if is_folder else [entry.path]


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _from_table(
    table: Table, path: Path, text_columns: Sequence[str], id_column: str | None
) -> Notes:
    columns = list(map(table.index, text_columns)) or [_wordiest(table)]
    texts = [" | ".join(filter(None, (row[at] for at in columns))) for row in table.rows]
    own = (at for at, title in enumerate(table.header) if comparable(title) in _ID_COLUMNS)
    id_at = table.index(id_column) if id_column else next(own, None)
    ids = [f"row {line}" for line in table.lines] if id_at is None else table.column(id_at)
    titles = " and ".join(f'"{table.header[at]}"' for at in columns)
    people = [
        cell
        for at, title in enumerate(table.header)
        if at not in columns and _PEOPLE_COLUMN.fullmatch(comparable(title))
        for cell in table.column(at)
        if cell.count(" ") < _LONGEST_NAME
    ]
    return Notes(texts, ids, f"{len(texts)} rows, with the text in {titles}", [path], table, people)


def _wordiest(table: Table) -> int:
    sample = table.rows[:: max(1, len(table.rows) // 200)]
    words = [sum(len(_WORD.findall(cell)) for cell in cells) for cells in zip(*sample, strict=True)]
    column = words.index(max(words))
    if len(table.header[column].split()) > 6:
        raise DataError(f"{table.source} has no header: add a first row that names the columns")
    if comparable(table.header[column]) not in _TEXT_COLUMNS and words[column] < 1.5 * len(sample):
        raise DataError(
            f"{table.source} has no column of notes among {table.listing()}; "
            "name it with --text-column"
        )
    return column
