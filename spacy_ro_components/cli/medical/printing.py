"""Text and columns for the terminal."""

from collections.abc import Iterable, Sequence

from spacy_ro_components.cli.writing import text_output


def say(text: str = "") -> None:
    """Print a line of users' text, in which a terminal finds nothing to obey."""
    print_text(f"{_printable(text)}\n")


def print_text(text: str) -> None:
    """In UTF-8, since a Windows pipe's code page has no ș or ț."""
    with text_output(None) as write:
        write(text.encode(errors="replace").decode())


def print_columns(rows: Iterable[Sequence[object]], *, left: int = 1) -> None:
    """The first `left` columns are text, and the others are numbers."""
    cells = [list(map(_printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            c.ljust(widths[at]) if at < left else c.rjust(widths[at]) for at, c in enumerate(row)
        )
        say("  ".join(padded).rstrip())


def _printable(value: object) -> str:
    if isinstance(value, float):
        return "-" if value != value else f"{value:.3f}"
    return "".join(char if char.isprintable() else " " for char in str(value))
