"""Tables in XLSX workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from spacy_ro_components.decoding import check_size
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables.layout import LEADING_ROWS, find_table, header_row
from spacy_ro_components.medical.tables.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_LINES,
    Row,
    as_text,
    check_limit,
    gather,
)
from spacy_ro_components.medical.tables.table import Table, comparable

WORKBOOKS = (".xlsx", ".xlsm")


def read_workbook(path: Path, hints: set[str], sheet: str | None) -> Table:
    source = str(path)
    check_size(path.stat().st_size, source, MAX_BYTES, error=DataError)
    with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
        try:
            sheets = _read_sheets(stream, source, sheet)
        except (DataError, ImportError, MemoryError):
            raise
        except Exception as error:  # openpyxl lets through whatever a damaged part raises.
            reason = str(error)[:200]
            raise DataError(
                f"{path} is not an XLSX workbook, or has a password: {reason}"
            ) from error
    return find_table(_data_sheet(sheets, hints, source), source, hints, ".")


def _read_sheets(stream: BinaryIO, source: str, name: str | None) -> dict[str, list[Row]]:
    with zipfile.ZipFile(stream) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    check_size(unpacked, f"{source}, unpacked,", MAX_BYTES, error=DataError)
    with needs_extra("medical"):
        import openpyxl

    book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    if name is None:
        chosen = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    else:
        chosen = [sheet for sheet in book.worksheets if comparable(sheet.title) == comparable(name)]
    if not chosen:
        raise DataError(f'{source} has no sheet "{name}"; it has {", ".join(book.sheetnames)}')
    return {sheet.title: gather(_sheet_rows(sheet, source), source) for sheet in chosen}


def _sheet_rows(sheet: Any, source: str) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    def text_of(value: object) -> str:
        # Excel stores a carriage return as _x000D_.
        return as_text(unescape(value) if isinstance(value, str) else value)

    sheet.reset_dimensions()  # Many programs store wrong ones.
    rows, cells = [], 0
    # openpyxl fills in every cell that the file passes over, so all are counted before any is read.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        check_limit(source, number, MAX_LINES, "rows")
        if values:
            check_limit(source, cells := cells + len(values), MAX_CELLS, "cells")
            if len(values) > MAX_COLUMNS:
                check_limit(source, len(values) - values.count(None), MAX_COLUMNS, "columns")
            rows.append((number, values))
    for number, values in rows:
        yield number, ["" if value is None else text_of(value) for value in values]


def _data_sheet(sheets: dict[str, list[Row]], hints: set[str], source: str) -> list[Row]:
    """A cover or a legend is passed over, but one of two like sheets is not chosen in silence."""
    names = {
        title: {comparable(cell) for _, row in rows[:LEADING_ROWS] for cell in row}
        for title, rows in sheets.items()
    }
    named = [title for title in sheets if hints & names[title]] or list(sheets)
    rows = max((sheets[title] for title in named), key=lambda rows: sum(len(r) for _, r in rows))
    if rows:
        header = set(map(comparable, rows[header_row(rows, hints)][1])) - {""}
        if len(alike := [title for title in named if names[title] >= header]) > 1:
            raise DataError(f"{source} has data in {', '.join(alike)}; choose one with --sheet")
    return rows
