"""Tables as people save them: any separator, a title above the header, empty rows, CSV or XLSX."""

from collections.abc import Collection
from pathlib import Path

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables.table import Table, comparable
from spacy_ro_components.medical.tables.text_files import read_csv, read_json_lines
from spacy_ro_components.medical.tables.workbooks import WORKBOOKS, read_workbook

__all__ = ["TABLES", "Table", "comparable", "read_table"]

_JSON_LINES = (".jsonl", ".ndjson")
_UNREADABLE = (".xls", ".ods", ".numbers")
TABLES = (".csv", ".tsv", *_JSON_LINES, *WORKBOOKS, *_UNREADABLE)


def read_table(
    path: str | Path, *, expected: Collection[str] = (), sheet: str | None = None
) -> Table:
    """`expected` are names of columns, any of which tells the header and the sheet."""
    path, hints = Path(path), set(map(comparable, expected))
    suffix = path.suffix.lower()
    if suffix in _UNREADABLE:
        raise DataError(f"{path} is in a format that cannot be read; save it as XLSX or CSV")
    if suffix in WORKBOOKS:
        return read_workbook(path, hints, sheet)
    return read_json_lines(path) if suffix in _JSON_LINES else read_csv(path, hints)
