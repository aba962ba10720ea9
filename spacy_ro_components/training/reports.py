"""What the commands that score a model share: their options, their tables and their JSON."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.language import Language
from wasabi import MarkdownRenderer

from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.files import Sources

# From a row's name to its figure in each column.
Table = Mapping[str, Mapping[Any, float | None]]

JsonOption = Annotated[Path | None, typer.Option("--output", "-o", help="Also write them as JSON.")]
ModelOption = Annotated[
    Path | None, typer.Option(help="A trained pipeline. Without it, the shipped weights.")
]
TextsArgument = Annotated[list[Path], typer.Argument(help="Correct text: CoNLL-U, TSV or lines.")]


def load_alone(component: str, model: Path | None) -> Language:
    """One component of a trained pipeline's folder, or else the shipped one."""
    nlp = spacy.blank("ro")
    added: Any = nlp.add_pipe(component)
    if model is not None:
        added.from_disk(model / component)
    return nlp


def print_table(title: str, table: Table) -> None:
    """As Markdown."""
    columns = list(dict.fromkeys(column for row in table.values() for column in row))
    rows = [[name, *(_cell(row.get(c)) for c in columns)] for name, row in table.items()]
    print(MarkdownRenderer().table(rows, [title, *map(str, columns)]), end="\n\n")


def save_json(scores: Mapping[str, Any], output: Path | None, *, source: Sources) -> None:
    if output is not None:
        with text_output(output, source=source) as write:
            write(json.dumps(scores, indent=2, ensure_ascii=False) + "\n")


def report_tables(tables: Mapping[str, Table], output: Path | None, *, source: Sources) -> None:
    for title, table in tables.items():
        print_table(title, table)
    save_json(tables, output, source=source)


def percentages(shares: Mapping[str, float | None]) -> dict[str, float | None]:
    return {name: None if share is None else 100 * share for name, share in shares.items()}


def _cell(figure: float | None) -> str:
    if figure is None:
        return ""
    return f"{figure:,}" if isinstance(figure, int) else f"{figure:.2f}"
