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
_WORKBOOK_CELL_CHARACTERS = 32_767


def table_bytes(rows: Iterable[Sequence[Cell]], suffix: str) -> bytes:
    """The suffix chooses the format. A CSV has a byte order mark, which Excel needs."""
    if suffix.lower() in WORKBOOKS:
        return _to_workbook(list(rows))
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


def _to_workbook(rows: list[Sequence[Cell]]) -> bytes:
    with needs_extra("medical"):
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell

    def stored(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, _CONTROL.sub("", value))
        cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
        return cell

    for number, row in enumerate(rows, 1):  # openpyxl would cut it short in silence.
        if any(isinstance(cell, str) and len(cell) > _WORKBOOK_CELL_CHARACTERS for cell in row):
            raise DataError(f"row {number} has a text too long for a workbook's cell; write a CSV")
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(list(map(stored, row)))
    book.save(stream := io.BytesIO())
    return stream.getvalue()
