"""Scoring scales, such as communication styles, from a key."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.questionnaire.keys import Key, KeyedItem, read_key
from spacy_ro_components.medical.tables import Table
from spacy_ro_components.medical.values import CATEGORY, NUMBER, SCALES, kind_of, read_numbers

__all__ = ["ScaleScores", "read_key", "score_scales"]


@dataclass(frozen=True)
class ScaleScores:
    totals: dict[str, np.ndarray]  # NaN for a respondent who answered under half of the scale.
    dominant: list[str]  # The scale with the highest mean answer; a tie is joined by " + ".


def score_scales(
    table: Table, key: Key, *, answer_range: tuple[float, float] | None = None
) -> ScaleScores:
    """A total counts each missing answer as the mean of the others.

    Reversing a number takes its range: the one that the key gives it, or else `answer_range`.
    """
    means = {name: _mean_points(table, items, answer_range) for name, items in key.items()}
    stacked = np.column_stack(list(means.values()))
    are_highest = (stacked >= stacked.max(axis=1, keepdims=True) - 1e-9).tolist()
    dominant = [" + ".join(compress(key, row)) for row in are_highest]
    return ScaleScores({name: means[name] * len(items) for name, items in key.items()}, dominant)


def _mean_points(
    table: Table, items: list[KeyedItem], answer_range: tuple[float, float] | None
) -> np.ndarray:
    # Alone, a column of "moderat" does not show whether that is the second step or the third.
    shared = kind_of([cell for item in items for cell in set(table.column(item.column))])
    kinds = (shared if shared in SCALES else kind_of(table.column(each.column)) for each in items)
    points = np.array(
        [
            _points(table, item, kind, item.answer_range or answer_range)
            for item, kind in zip(items, kinds, strict=True)
        ]
    )
    answered = np.isfinite(points).sum(axis=0)
    means = np.nansum(points, axis=0) / np.maximum(answered, 1)
    return np.where(2 * answered >= len(points), means, np.nan)


def _points(
    table: Table, item: KeyedItem, kind: str, limits: tuple[float, float] | None
) -> np.ndarray:
    values = read_numbers(table, item.column, NUMBER if kind == CATEGORY else kind)
    if kind in SCALES:
        limits = min(SCALES[kind].values()), max(SCALES[kind].values())
    if limits is None:
        if item.is_reversed:  # The answers need not reach either end of their range.
            raise DataError(
                f'reversing "{table.header[item.column]}" needs the lowest and highest answer on '
                'offer: give them as in --range 1 5, or in the key under "min" and "max"'
            )
        return values
    low, high = limits
    if len(outside := np.flatnonzero((values < low) | (values > high))):
        raise DataError(
            f"{table.place(outside[0], item.column)}: {values[outside[0]]:g} is outside the "
            f"given range, {low:g} to {high:g}"
        )
    return low + high - values if item.is_reversed else values
