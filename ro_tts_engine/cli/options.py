"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

LexiconOption = Annotated[
    Path | None, typer.Option(help="A file of your own readings.", readable=False)
]
