"""What a cell means: "3,5", "da", "Acord total", "4 - des" and "F" are all numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.medical.tables import Table, comparable

NUMBER, CATEGORY = "number", "category"

_MISSING = {"", "-", "--", "–", "—", "?", "na", "n.a", "n/a", "#n/a", "nan", "null", "ns/nr"}
_MISSING |= {"nu stiu", "nu raspund", "nu se aplica", "don't know"}
# A space only parts thousands: "1, 3" is two choices, and no number.
_NUMBER = re.compile(
    r"([+-]?(?:[1-9]\d{0,2}(?:[ ']\d{3}){1,8}(?:[.,]\d{1,20})?"
    r"|(?:\d[\d.,]{0,25})?[.,]?\d(?:e[+-]?\d\d?)?))(?: ?(?:%|(?:de )?ani|years))?"
)
_NUMBERED_ANSWER = re.compile(r"(\d\d?) ?[-–=.:)(] ?[^\W\d].*|[^\W\d][^(]* \((\d\d?)\)")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"),
}


def _steps(first: int, *steps: str) -> dict[str, int]:
    return {word: value for value, step in enumerate(steps, first) for word in step.split("|")}


# A column is read by the first of these that has all its answers.
SCALES = {
    "yes or no": _steps(0, "nu|no|n|fals|false|f|0", "da|yes|d|y|adevarat|true|a|t|1"),
    "gender": _steps(0, "f|feminin|femeie|fem|female|woman", "m|b|masculin|barbat|masc|male|man"),
    "agreement": _steps(
        1,
        "dezacord total|total dezacord|dezacord puternic|puternic dezacord|total in dezacord"
        "|in dezacord total|deloc de acord|nu sunt deloc de acord|total impotriva"
        "|strongly disagree|totally disagree",
        "dezacord|in dezacord|dezacord partial|partial dezacord|partial in dezacord"
        "|nu sunt de acord|impotriva|disagree|somewhat disagree",
        "neutru|indiferent|indecis|nici acord nici dezacord|nici de acord nici in dezacord"
        "|nici de acord nici impotriva|neutral|undecided|neither agree nor disagree",
        "acord|de acord|sunt de acord|acord partial|partial acord|partial de acord|agree"
        "|somewhat agree",
        "acord total|total acord|total de acord|sunt total de acord|complet de acord"
        "|acord puternic|puternic de acord|strongly agree|totally agree",
    ),
    "frequency": _steps(
        1,
        "niciodata|never",
        "rar|rareori|rarely|seldom",
        "uneori|cateodata|ocazional|sometimes|occasionally",
        "des|adesea|deseori|frecvent|often|frequently",
        "intotdeauna|totdeauna|mereu|foarte des|always|very often",
    ),
    "degree": _steps(
        1,
        "deloc|in foarte mica masura|not at all",
        "putin|in mica masura|slightly|a little",
        "moderat|in oarecare masura|in masura moderata|moderately",
        "mult|in mare masura|very|a lot",
        "foarte mult|in foarte mare masura|extremely|very much",
    ),
    "level": _steps(
        1,
        "scazut|scazuta|mic|mica|redus|usor|low|mild",
        "mediu|medie|moderat|moderata|medium|moderate",
        "ridicat|ridicata|mare|crescut|inalt|sever|high|severe",
    ),
}


def answer(cell: str) -> str:
    """A cell as it is compared; empty if it gives no answer."""
    text = comparable(cell).replace("−", "-").lstrip("'")
    return "" if text in _MISSING else text


def answers_in(cells: Sequence[str]) -> list[str]:
    known = {cell: answer(cell) for cell in set(cells)}
    return list(map(known.__getitem__, cells))


def kind_of(cells: Sequence[str]) -> str:
    """`NUMBER`, the name of one of the `SCALES`, or `CATEGORY`."""
    counts = Counter(filter(None, answers_in(cells)))
    numbers = sum(count for text, count in counts.items() if _digits(text))
    if numbers < counts.total():
        for name, scale in SCALES.items():
            if all(_step(text) in scale for text in counts):
                return name
    # A stray word among numbers is a slip to report, not a category.
    return NUMBER if numbers >= 0.8 * counts.total() else CATEGORY


def read_numbers(table: Table, column: int, kind: str) -> np.ndarray:
    """NaN where there is no answer."""
    answers = answers_in(table.column(column))
    decimal = _decimal_sign(set(answers))
    values: dict[str, float] = {"": np.nan}
    for text in filter(None, dict.fromkeys(answers)):
        try:
            values[text] = _value(text, kind, decimal, table.decimal)
        except ValueError as error:
            row = answers.index(text)
            cell = table.rows[row][column][:40]
            raise DataError(f'{table.place(row, column)}: "{cell}" {error}') from error
    return np.array(list(map(values.__getitem__, answers)), dtype=float)


def read_groups(
    table: Table, column: int, kind: str | None = None
) -> tuple[np.ndarray, dict[float, str]]:
    """A number for each row, whatever the column's kind, and each number's commonest spelling."""
    cells = table.column(column)
    answers = answers_in(cells)
    if (kind := kind or kind_of(cells)) == CATEGORY:
        order = {text: at for at, text in enumerate(sorted(set(answers) - {""}))}
        values = np.array([order.get(text, np.nan) for text in answers], dtype=float)
    else:
        values = read_numbers(table, column, kind)
    spellings = Counter(compress(zip(values.tolist(), cells, strict=True), answers))
    names = {value: cell for (value, cell), _ in reversed(spellings.most_common())}
    return values, dict(sorted(names.items()))


def _step(text: str) -> str:
    return text.replace(",", "")


def _digits(text: str) -> str | None:
    found = _NUMBER.fullmatch(text) or _NUMBERED_ANSWER.fullmatch(text)
    return found and re.sub("[ ']", "", next(filter(None, found.groups())))


def _decimal_sign(answers: set[str]) -> str:
    """The sign that a column shows to be decimal, as 2,5 does and 2,500 does not."""
    numbers = filter(None, map(_digits, answers))
    signs = {found[1] for each in numbers if (found := re.search(r"([.,])(\d\d?|\d{4,})$", each))}
    return signs.pop() if len(signs) == 1 else ""


def _value(text: str, kind: str, of_column: str, of_file: str) -> float:
    if kind != NUMBER:
        if _step(text) not in SCALES[kind]:
            raise ValueError(f"is not an answer of this column's kind ({kind})")
        return SCALES[kind][_step(text)]
    if not (digits := _digits(text)):
        if text in SCALES["yes or no"] and len(text) > 1:
            return SCALES["yes or no"][text]
        raise ValueError("is not a number")
    for decimal, grouping in (".,", ",."):
        if _GROUPED[decimal].fullmatch(digits):
            is_plain = decimal in digits or digits.count(grouping) > 1
            if is_plain or of_column == decimal:
                digits = digits.replace(grouping, "")
            elif grouping not in (of_column, of_file):
                raise ValueError("may have thousands or decimals; write it without that sign")
    try:
        return float(digits.replace(",", "."))
    except ValueError:
        raise ValueError("is not a number") from None
