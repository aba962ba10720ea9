"""The options that `topics` and `questionnaire` have in common."""

from pathlib import Path
from typing import Annotated

import typer

SheetOption = Annotated[str | None, typer.Option(help="The sheet of a workbook.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The random seed.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
TableOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write a table here: .csv or .xlsx.")
]
