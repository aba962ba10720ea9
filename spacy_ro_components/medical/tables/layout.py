"""Finding a table among what surrounds it: a title, a row of units, totals, empty columns."""

import re
from collections.abc import Sequence

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables.limits import Row
from spacy_ro_components.medical.tables.table import Table, comparable

LEADING_ROWS = 50

_TOTALS = ("total", "total general", "grand total", "medie", "media", "average", "suma", "sum")
_UNIT = re.compile(r"-?|\(.{1,20}\)|\[.{1,20}\]")


def find_table(rows: Sequence[Row], source: str, hints: set[str], decimal: str) -> Table:
    """`hints` are comparable names, any of which tells the header."""
    check_has_rows(rows, source)
    start = header_row(rows, hints)
    titles = rows[start][1]
    body = [(line, row) for line, row in rows[start + 1 :] if row != titles]
    if body and all(map(_UNIT.fullmatch, body[0][1])):
        del body[0]
    while body and _is_footer(body[-1][1], titles, body[-LEADING_ROWS:-1]):
        body.pop()
    check_has_rows(body, source)
    width = len(titles)
    for line, row in body:
        if any(row[width:]):
            raise DataError(
                f"{source}, row {line}, has more cells than the header; "
                "name every column, and quote any text that holds the separator"
            )
    cells = [row[:width] + [""] * (width - len(row)) for _, row in body]
    used = [at for at, title in enumerate(titles) if title or any(row[at] for row in cells)]
    if len(used) < width:
        cells = [[row[at] for at in used] for row in cells]
    header = [" ".join(titles[at].split()) for at in used]
    return Table(source, header, cells, [line for line, _ in body], decimal)


def check_has_rows(rows: Sequence[Row], source: str) -> None:
    if not rows:
        raise DataError(f"{source} is empty: it has no rows of data")


def header_row(rows: Sequence[Row], hints: set[str]) -> int:
    """The first row with an expected name, or else as full as the data. A title is neither."""
    leading = [row for _, row in rows[:LEADING_ROWS]]
    filled = list(map(_filled, leading))
    usual = max(sorted(filled)[len(filled) // 2], min(2, max(filled)))
    full = [at for at, count in enumerate(filled) if count >= max(usual - 1, min(usual, 3))]
    wide = (at for at, count in enumerate(filled) if count >= min(usual, 2) and 2 * count >= usual)
    return next((at for at in wide if not hints.isdisjoint(map(comparable, leading[at]))), full[0])


def _filled(row: list[str]) -> int:
    count = sum(map(bool, row))
    if count == 2 and row[0].endswith(":") and not all(row):
        return 1  # A label and its value, under the title.
    # A first column of row numbers often has no name.
    return count + (not row[0] and (count > 1 or len(row) == 2))


def _is_footer(row: list[str], header: list[str], above: list[Row]) -> bool:
    """A row of totals, or a remark under a wide table. Neither is like the cells above it."""
    at, first = next((at, cell) for at, cell in enumerate(row) if cell)
    column = [comparable(other[at]) for _, other in above if at < len(other)]
    if comparable(first).rstrip(":") in _TOTALS:
        return comparable(first) not in column
    is_alone = sum(map(bool, header)) > 3 and at == 0 and not any(row[1:])
    return is_alone and " " in first and 2 * sum(" " in cell for cell in column) < len(column)
