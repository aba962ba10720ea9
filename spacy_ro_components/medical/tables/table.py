"""A table of text, whose columns are found by name."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from spacy_ro_components.linguistics.letters import plain, strip_diacritics
from spacy_ro_components.medical.errors import DataError

# East Asian keyboards type a wide twin of each ASCII character.
_WIDE = re.compile("[！-～]")
_WIDE_OFFSET = ord("！") - ord("!")


@dataclass(frozen=True)
class Table:
    source: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]  # Where each row is in its file.
    # The sign that is surely decimal in 1,234 or 1.234, given how the file was saved.
    decimal: str = "."

    def find(self, name: str) -> int | None:
        """A column by its name, whatever its case, spacing and diacritics."""
        found = self._columns.get(comparable(name), [])
        if len(found) > 1:
            raise DataError(f'{self.source} has {len(found)} columns named "{name}"')
        return found[0] if found else None

    def index(self, name: str) -> int:
        if (found := self.find(name)) is None:
            raise DataError(
                f'{self.source} has no column "{name[:200]}"; its columns are {self.listing()}'
            )
        return found

    def listing(self) -> str:
        """Its first columns, for a message."""
        return ", ".join(title[:30] for title in self.header[:12]) + ", …" * (len(self.header) > 12)

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def place(self, row: int, column: int) -> str:
        return f'{self.source}, row {self.lines[row]}, column "{self.header[column][:200]}"'

    @cached_property
    def _columns(self) -> dict[str, list[int]]:
        columns = defaultdict(list)
        for at, title in enumerate(self.header):
            columns[comparable(title)].append(at)
        return columns


def plain_cell(text: str) -> str:
    if not text.isascii():
        text = _WIDE.sub(lambda wide: chr(ord(wide[0]) - _WIDE_OFFSET), plain(text))
    return text.strip()


def comparable(text: str) -> str:
    """What a name or an answer is, however it was typed: "Scăzut." -> "scazut"."""
    words = strip_diacritics(plain_cell(text)).lower().replace("_", " ").split()
    return " ".join(words).rstrip(". ")
