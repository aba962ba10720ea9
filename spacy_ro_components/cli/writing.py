"""The text that a command writes: to a file or standard output."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from spacy_ro_components.files import Sources, open_output

OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="Write here.", readable=False, show_default=False),
]


@contextmanager
def text_output(target: Path | None, *, source: Sources = None) -> Iterator[Callable[[str], None]]:
    """Yield a function that writes UTF-8: to a file atomically, or at once to standard output."""
    with open_output(target or Path("-"), source=source) as stream:

        def write(text: str) -> None:
            stream.write(text.encode())
            stream.flush()

        yield write
