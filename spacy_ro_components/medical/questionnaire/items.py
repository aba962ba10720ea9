"""The columns of a table that are answers, and their encoding as numbers."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables import Table, comparable
from spacy_ro_components.medical.values import CATEGORY, NUMBER, answers_in, kind_of, read_numbers

_IDENTIFYING = re.compile(
    r"(?:id|nr|no|code?|numar|index|respondent|participant|subiect|pacient|patient|crt|[ .#])++"
    r"|cnp|(?:nr\.? |numar de )?tel(?:efon)?\.?|phone|(?:adresa de )?e-?mail(?: address)?|adresa"
    r"|(?:nume(?:le)?|prenume(?:le)?|si|full|first|last|name|[ ,/])++"
    r"|timestamp|marcaj de timp|dat[ae](?: \w+){0,2}"
)
_PERSONAL = re.compile(r"\S@\S|(?<![\d.,])\d(?:[ -]?\d){8}|\d[./-]\d\d?[./-]\d")
_WHOLE = re.compile(r"\d{1,30}(?:[.,]00?)?")
_MOST_CATEGORIES = 30
# A rarer answer could point to one respondent.
_FEWEST_OF_A_CATEGORY = 3


class Item(NamedTuple):
    name: str
    kind: str


def find_items(table: Table, skipped: Collection[int]) -> tuple[list[Item], list[str]]:
    """The items, and the names of the columns that are none: identifiers, dates, free text."""
    items, others = [], []
    for column, name in enumerate(table.header):
        if column not in skipped:
            cells = table.column(column)
            kind = kind_of(cells)
            if name and not _IDENTIFYING.fullmatch(comparable(name)) and _is_item(cells, kind):
                items.append(Item(name, kind))
            else:
                others.append(name or "(unnamed)")
    if not items:
        raise DataError(f"{table.source} has no column of answers")
    return items, others


def _is_item(cells: list[str], kind: str) -> bool:
    given = list(filter(None, answers_in(cells)))
    distinct = set(given)
    personal = sum(bool(_PERSONAL.search(text)) for text in distinct)
    if len(distinct) < 2 or 2 * personal > len(distinct):
        return False
    if kind == NUMBER and len(distinct) == len(cells) and all(map(_WHOLE.fullmatch, given)):
        # Row numbers would give away the class in a table that is sorted by it.
        numbers = [int(re.split("[.,]", text)[0]) for text in given]
        return numbers != sorted(numbers) and max(numbers) - min(numbers) >= len(numbers)
    return kind != CATEGORY or len(distinct) <= min(_MOST_CATEGORIES, len(given) // 2)


def read_answers(table: Table, items: Sequence[Item]) -> list[np.ndarray]:
    """A column for each item: of numbers, or of strings for a category. Nothing is learnt."""
    columns = [table.index(item.name) for item in items]
    return [
        np.array(answers_in(table.column(column)), dtype=object)
        if item.kind == CATEGORY
        else read_numbers(table, column, item.kind)
        for item, column in zip(items, columns, strict=True)
    ]


def has_answered(answers: Sequence[np.ndarray]) -> np.ndarray:
    return np.any([each != "" if _is_text(each) else np.isfinite(each) for each in answers], axis=0)


@dataclass(frozen=True)
class Encoder:
    """All that is learnt from the answers before a classifier sees them."""

    categories: list[list[str]]  # For each item; none for a number.
    medians: np.ndarray  # For each feature, as are the next two.
    means: np.ndarray
    scales: np.ndarray

    @classmethod
    def fit(cls, answers: Sequence[np.ndarray]) -> Self:
        categories = [_common(each) if _is_text(each) else [] for each in answers]
        features = _features(answers, categories)
        if not features.size:
            raise DataError("too few respondents give the same answers to learn from them")
        medians = np.ma.median(np.ma.masked_invalid(features), axis=0).filled(0)
        filled = np.where(np.isnan(features), medians, features)
        spread = filled.std(axis=0)
        return cls(categories, medians, filled.mean(axis=0), np.where(spread > 1e-9, spread, 1))

    def transform(self, answers: Sequence[np.ndarray]) -> np.ndarray:
        features = _features(answers, self.categories)
        return (np.where(np.isnan(features), self.medians, features) - self.means) / self.scales

    def owners(self, answers: Sequence[np.ndarray]) -> np.ndarray:
        """The item of each feature."""
        pairs = zip(answers, self.categories, strict=True)
        widths = [len(known) if _is_text(each) else 1 for each, known in pairs]
        return np.repeat(np.arange(len(widths)), widths)


def _is_text(column: np.ndarray) -> bool:
    return column.dtype.kind != "f"


def _common(column: np.ndarray) -> list[str]:
    counts = Counter(filter(None, column.tolist()))
    return sorted(text for text, count in counts.items() if count >= _FEWEST_OF_A_CATEGORY)


def _features(answers: Sequence[np.ndarray], categories: list[list[str]]) -> np.ndarray:
    blocks = [
        column[:, None] == np.array(known, dtype=object) if _is_text(column) else column[:, None]
        for column, known in zip(answers, categories, strict=True)
    ]
    return np.hstack(blocks).astype(float)
