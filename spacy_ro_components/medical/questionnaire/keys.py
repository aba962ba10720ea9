"""A questionnaire's key: a table of scales and their items, such as "asertiv; 2, 5, 8-11, 14R"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables import Table, comparable, read_table
from spacy_ro_components.medical.tables.limits import MAX_COLUMNS
from spacy_ro_components.medical.values import NUMBER, read_numbers

_SCALE_TITLES = ("scale", "scala", "scara", "style", "stil", "subscala", "factor", "dimensiune")
_ITEM_TITLES = ("items", "item", "itemi", "question", "questions", "intrebare", "intrebari")
_REVERSE_TITLES = ("reverse", "reversed", "invers", "inversat", "inversare")
_RANGE_TITLES = ("min", "minim"), ("max", "maxim")
# To pass over one of these would give wrong scores.
_UNREAD_TITLES = ("weight", "pondere", "points", "puncte", "answer", "raspuns")
_ITEM_NUMBER = re.compile(r"(?:q|i|item(?:ul)?|intrebarea?|question)?[ .]?(\d{1,4})\b")
_RANGE = re.compile(r"[^\W\d]*(\d{1,4})[-–][^\W\d]*(\d{1,4})")
_REVERSED = re.compile(r"-(.+)|(.*\d)(?:r|\(r\))|(.+)\*", re.IGNORECASE)


class KeyedItem(NamedTuple):
    column: int
    is_reversed: bool
    answer_range: tuple[float, float] | None = None


Key = dict[str, list[KeyedItem]]


def read_key(path: str | Path, answers: Table) -> Key:
    """A row has a scale and one or more of its items, by their columns' names or numbers."""
    table = read_table(path, expected=_SCALE_TITLES)
    scale_at, item_at = _titled(table, _SCALE_TITLES), _titled(table, _ITEM_TITLES)
    if scale_at is None or item_at is None:
        raise DataError(
            f'the key {path} has no column "{"scale" if scale_at is None else "items"}"'
        )
    if (unread := _titled(table, _UNREAD_TITLES)) is not None:
        raise DataError(
            f'the key {path} cannot have the column "{table.header[unread]}": items weigh alike, '
            'and one that counts the other way is marked as 3R or under "reverse"'
        )
    flips = _numbers(table, _REVERSE_TITLES, "yes or no")
    lows, highs = (_numbers(table, titles, NUMBER) for titles in _RANGE_TITLES)
    scales: dict[str, dict[int, KeyedItem]] = {}
    names: dict[str, str] = {}
    for row, (cells, flip, low, high) in enumerate(
        zip(table.rows, flips, lows, highs, strict=True)
    ):
        if not cells[scale_at] or not re.search(r"[^\s,;]", cells[item_at]):
            raise DataError(f"{path}, row {table.lines[row]}, needs both a scale and its items")
        if not low < high and not np.isnan([low, high]).all():
            raise DataError(f"{path}, row {table.lines[row]}, needs a min that is under its max")
        items = scales.setdefault(
            names.setdefault(comparable(cells[scale_at]), cells[scale_at]), {}
        )
        for column, is_reversed in _listed_items(cells[item_at], answers):
            if column in items:
                raise DataError(
                    f"{table.place(row, item_at)}: {answers.header[column]} is repeated"
                )
            own_range = (low, high) if low < high else None
            items[column] = KeyedItem(column, is_reversed or flip == 1, own_range)
    return {name: list(items.values()) for name, items in scales.items()}


def _titled(table: Table, titles: tuple[str, ...]) -> int | None:
    return next((at for at, title in enumerate(table.header) if comparable(title) in titles), None)


def _numbers(table: Table, titles: tuple[str, ...], kind: str) -> list[float]:
    at = _titled(table, titles)
    return [np.nan] * len(table.rows) if at is None else read_numbers(table, at, kind).tolist()


def _listed_items(cell: str, answers: Table) -> Iterator[tuple[int, bool]]:
    for part in _parts(cell, answers):
        flipped = _REVERSED.fullmatch(part) if answers.find(part) is None else None
        name = next(filter(None, flipped.groups())) if flipped else part
        names = [name]
        if answers.find(name) is None and (span := _RANGE.fullmatch(name)):
            names = list(map(str, range(int(span[1]), int(span[2]) + 1)))
        if not names:
            raise DataError(f"the key's range {name} runs backwards")
        yield from ((_column(each, answers), flipped is not None) for each in names)


def _parts(cell: str, answers: Table) -> Iterator[str]:
    """A column's name may itself hold commas or spaces."""
    for piece in [cell] if answers.find(cell) is not None else re.split("[,;]", cell):
        is_name = answers.find(piece) is not None or not re.search(r"\d", piece)
        words = re.sub(r"(?<=\d) ([-–]) (?=\w)", r"\1", piece).split()
        yield from filter(None, [piece.strip()] if is_name else words)


def _column(item: str, answers: Table) -> int:
    # The whole item must be the number: a spreadsheet turns "1,2" into 1.2, which is not item 1.
    if answers.find(item) is None and (number := _ITEM_NUMBER.fullmatch(comparable(item))):
        found = [at for at, title in enumerate(answers.header) if _number(title) == int(number[1])]
        if len(found) == 1:
            return found[0]
    return answers.index(item)


@lru_cache(maxsize=MAX_COLUMNS)
def _number(title: str) -> int | None:
    found = _ITEM_NUMBER.match(comparable(title))
    return int(found[1]) if found else None
