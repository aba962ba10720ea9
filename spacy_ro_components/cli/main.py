"""ro-nlp: Romanian text tools."""

from importlib.metadata import version
from typing import Annotated

import typer

from spacy_ro_components.cli import domains
from spacy_ro_components.cli.annotate import annotate
from spacy_ro_components.cli.diacritics import diacritics
from spacy_ro_components.cli.errors import run
from spacy_ro_components.cli.evaluate import evaluate

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(diacritics)
app.command()(annotate)
app.command()(evaluate)
app.add_typer(domains.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"ro-nlp {version('ro-pipeline')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Romanian text tools."""


def main() -> None:
    run(app, "ro-nlp")
