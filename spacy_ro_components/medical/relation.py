"""How scores, of topics or of scales, go with another column of the table."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables import Table
from spacy_ro_components.medical.values import CATEGORY, NUMBER, kind_of, read_groups

_MOST_GROUPS = 12
_FEWEST_ROWS = 3


class Relation(NamedTuple):
    test: str
    statistic: float  # NaN, like `p`, if either side never varies.
    p: float


@dataclass(frozen=True)
class Outcome:
    """A column. `values` has NaN for no answer; it numbers the groups if they have no order."""

    name: str
    values: np.ndarray
    groups: dict[float, str]  # The name of each value, if they are few.
    is_ordered: bool = True

    @classmethod
    def read(cls, table: Table, name: str, *, numeric: bool = False) -> Self:
        column = table.index(name)
        kind = kind_of(table.column(column))
        kind = NUMBER if numeric and kind == CATEGORY else kind
        values, groups = read_groups(table, column, kind)
        if np.isfinite(values).sum() < _FEWEST_ROWS:
            raise DataError(f'{table.source} has too few values in the column "{name}"')
        listed = groups if len(groups) <= _MOST_GROUPS else {}
        return cls(
            table.header[column], values, listed, numeric or kind not in (CATEGORY, "gender")
        )

    def relate(self, scores: np.ndarray) -> Relation:
        """Spearman's correlation or, if the groups have no order, the Kruskal-Wallis test."""
        both = np.isfinite(scores) & np.isfinite(self.values)
        scores, values = scores[both], self.values[both]
        test = "Spearman's rho" if self.is_ordered else "Kruskal-Wallis H"
        if len(scores) < _FEWEST_ROWS or not np.ptp(scores) or not np.ptp(values):
            return Relation(test, np.nan, np.nan)
        with needs_extra("medical"):
            from scipy import stats  # Late, since it takes longer than scoring does.

        with warnings.catch_warnings(action="ignore"):
            if self.is_ordered:
                statistic, p = stats.spearmanr(scores, values)
            else:
                statistic, p = stats.kruskal(
                    *(scores[values == each] for each in np.unique(values))
                )
        return Relation(test, float(statistic), float(p))

    def means(self, scores: np.ndarray) -> dict[str, float]:
        return {name: mean(scores[self.values == value]) for value, name in self.groups.items()}

    def counts(self, chosen: list[bool]) -> dict[str, int]:
        return {name: int((self.values[chosen] == at).sum()) for at, name in self.groups.items()}


def mean(values: np.ndarray) -> float:
    known = values[np.isfinite(values)]
    return float(known.mean()) if len(known) else np.nan
