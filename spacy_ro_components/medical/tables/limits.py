"""How large a table may be, and the gathering of its rows within that."""

from collections.abc import Iterable
from functools import cache

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables.table import plain_cell

MAX_BYTES = 200_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 20_000_000
MAX_CELL_CHARACTERS = 1_000_000

Row = tuple[int, list[str]]  # With its place in the file.


def check_limit(source: str, count: int, limit: int, what: str) -> None:
    if count > limit:
        raise DataError(f"{source} is over the limit of {limit:,} {what}")


def gather(raw: Iterable[Row], source: str) -> list[Row]:
    """The rows that are not empty, as plain text."""
    rows, widest, characters = [], 0, 0
    for line, cells in raw:
        if not (length := sum(map(len, cells))):
            continue
        if length > MAX_CELL_CHARACTERS:
            longest = max(map(len, cells))
            check_limit(f"{source}, row {line},", longest, MAX_CELL_CHARACTERS, "characters a cell")
        while len(cells) > MAX_COLUMNS and not cells[-1]:  # Spreadsheets pad rows to their edge.
            cells.pop()
        rows.append((line, cells))
        widest, characters = max(widest, len(cells)), characters + length
        check_limit(source, widest, MAX_COLUMNS, "columns")
        check_limit(source, widest * len(rows), MAX_CELLS, "cells")
        # A workbook stores a text once, however many cells show it.
        check_limit(source, characters, MAX_BYTES, "characters")
    clean = cache(plain_cell)  # Answers repeat.
    for _, cells in rows:
        cells[:] = map(clean, cells)
    return [row for row in rows if any(row[1])]


def as_text(value: object) -> str:
    """A cell of a format that has types."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # JSON can hold half of a surrogate pair, which no file can.
    return "" if value is None else str(value).encode(errors="replace").decode()
