"""Writing a table as CSV or XLSX, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables.workbooks import WORKBOOKS

Cell = str | int | float | None

# Also after a semicolon or a tab, at which a Romanian spreadsheet may cut the line.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]{0,20}[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?|-")
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,8})(?:[.,][0-9]{1,2})?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def table_bytes(rows: Iterable[Sequence[Cell]], suffix: str) -> bytes:
    """The suffix chooses the format. A CSV has a byte order mark, which Excel needs."""
    if suffix.lower() in WORKBOOKS:
        return _to_workbook(rows)
    separator = "\t" if suffix.lower() == ".tsv" else ","
    return to_csv(rows, separator).encode("utf-8-sig", errors="replace")


def to_csv(rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    writer = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n")
    writer.writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue()


def typed(text: str) -> Cell:
    """A cell that was read as text, as a number again if nothing is lost by that."""
    if not _PLAIN_NUMBER.fullmatch(text):
        return text
    return float(text.replace(",", ".")) if "," in text or "." in text else int(text)


def _defused(cell: Cell) -> Cell:
    if not isinstance(cell, str) or _NUMBER.fullmatch(cell):
        return cell
    return _FORMULA.sub(r"\1'", _CONTROL.sub("", cell).replace("\r", "\n"))


def _to_workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    with needs_extra("medical"):
        from xlsxwriter import Workbook

    # In memory, so that a kill leaves no one's answers in a temporary file.
    book = Workbook(stream := io.BytesIO(), {"in_memory": True})
    sheet = book.add_worksheet()
    as_text = book.add_format({"quote_prefix": True})  # Also once someone has edited the cell.
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell and isinstance(cell, str):
                style = as_text if cell.startswith(("=", "+", "-", "@")) else None
                failed = sheet.write_string(row, column, _CONTROL.sub("", cell), style)
            else:
                failed = sheet.write(row, column, cell)
            if failed:
                raise DataError(f"row {row + 1} does not fit in a workbook; write a CSV")
    book.close()
    return stream.getvalue()
