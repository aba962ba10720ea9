"""Tables in text files: CSV with any separator, and JSONL."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy_ro_components.decoding import decode, read_limited
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables.layout import LEADING_ROWS, check_has_rows, find_table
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
from spacy_ro_components.medical.tables.table import Table, comparable, plain_cell

_SEPARATORS = ";\t,|"
_NO_SEPARATOR = "\0"  # For one column, whose commas are its own.
_DECIMAL_SIGNS = {",": ".", ";": ","}
_DECLARED = re.compile(r'"?sep=([^\w\s"]|\t)"?(?=[\r\n])')
_FENCE = re.compile(r"(?:```|~~~)\w*")
_SAMPLE_CHARACTERS = 200_000


def read_csv(path: Path, hints: set[str]) -> Table:
    csv.field_size_limit(max(MAX_BYTES, csv.field_size_limit()))
    source, text = str(path), _read(path).rstrip("\x1a")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        scores = {each: _regularity(text[:_SAMPLE_CHARACTERS], each, hints) for each in _SEPARATORS}
        separator = max(scores, key=scores.__getitem__)
        separator = separator if scores[separator][1] else _NO_SEPARATOR
    rows = gather(_csv_rows(text, separator, source), source)
    for line, cells in rows:
        if len(cells) == 1 and _FENCE.fullmatch(cells[0]):
            raise DataError(f"{source}, row {line}, is a Markdown fence; keep only the table in it")
    return find_table(rows, source, hints, _DECIMAL_SIGNS.get(separator, ""))


def read_json_lines(path: Path) -> Table:
    columns: dict[str, None] = {}  # In the order in which they first appear.

    def json_rows() -> Iterator[Row]:
        for number, line in enumerate(_lines(_read(path)), 1):
            if content := line.strip("\ufeff \t\n"):
                record = _record(content, f"{path}, line {number},")
                columns.update(dict.fromkeys(record))
                check_limit(str(path), len(columns), MAX_COLUMNS, "columns")
                yield number, [record.get(name, "") for name in columns]

    rows = gather(json_rows(), str(path))
    check_has_rows(rows, str(path))
    cells = [row + [""] * (len(columns) - len(row)) for _, row in rows]
    return Table(str(path), list(columns), cells, [line for line, _ in rows])


def _read(path: Path) -> str:
    """Lines and separators are counted first, since that is far quicker than reading them."""
    with path.open("rb") as stream:
        data = read_limited(stream, str(path), MAX_BYTES, error=DataError)
    check_limit(str(path), data.count(b"\n") or data.count(b"\r"), MAX_LINES, "lines")
    for separator in _SEPARATORS.encode():
        check_limit(str(path), data.count(separator), MAX_CELLS, "cells")
    return decode(data, str(path), MAX_BYTES, error=DataError)


def _lines(text: str) -> Iterator[str]:
    return io.StringIO(text, newline=None)


def _csv_rows(text: str, separator: str, source: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(f"{source}, row {line}: a quotation mark is unmatched ({error})") from error


def _regularity(text: str, separator: str, hints: set[str]) -> tuple[bool, int]:
    """Whether a separator cuts out an expected name, and how many rows it cuts alike."""
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(any, reader), LEADING_ROWS))
    named = next((row for row in rows if not hints.isdisjoint(map(comparable, row))), [])
    if len(named) == 1:
        return False, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return bool(named), max(widths.values(), default=0)


def _record(line: str, place: str) -> dict[str, str]:
    try:
        record = json.loads(line)
        if isinstance(record, list):
            raise ValueError("it is an array")
        record = record if isinstance(record, dict) else {"text": record}
        return {plain_cell(as_text(name)): as_text(value) for name, value in record.items()}
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        raise DataError(f"{place} is not JSON with one object a line: {reason}") from error
