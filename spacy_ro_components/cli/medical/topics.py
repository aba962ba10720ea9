"""ro-nlp topics: the groups that medical notes fall into, and where a new note belongs."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.medical.options import JsonOption, SeedOption, SheetOption, TableOption
from spacy_ro_components.cli.medical.printing import print_text, say
from spacy_ro_components.cli.medical.saving import save, save_together
from spacy_ro_components.cli.medical.topics_printing import (
    print_findings,
    print_prediction,
    print_topics,
)
from spacy_ro_components.cli.reading import TextArgument, read_text
from spacy_ro_components.medical.tables.writing import table_bytes
from spacy_ro_components.medical.topics.notes import MAX_NOTE_BYTES, Notes, one_note, read_notes

if TYPE_CHECKING:
    from spacy_ro_components.medical.relation import Outcome
    from spacy_ro_components.medical.topics.model import TopicModel
    from spacy_ro_components.medical.topics.report import Findings

REPORT_FILE, TABLE_STEM = "report.html", "topics"

app = typer.Typer(
    name="topics",
    help="Group medical notes by topic. It groups text, and does not diagnose.",
    no_args_is_help=True,
)

Method = StrEnum("Method", ["nmf", "lda", "lsi"])
Weighting = StrEnum("Weighting", ["tfidf", "counts"])
NoteLanguage = StrEnum("NoteLanguage", ["ro", "en"])
TableFormat = StrEnum("TableFormat", ["csv", "xlsx"])

NotesArgument = Annotated[
    Path, typer.Argument(help="A folder of text files, or a CSV, XLSX or JSONL file.")
]
FolderOption = Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")]
ModelOption = Annotated[
    Path | None,
    typer.Option("--model", "-m", help="What `fit` wrote. Without it, the shipped Romanian model."),
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option("--text-column", help="Repeatable. Without it, the one with the most words."),
]
IdColumn = Annotated[str | None, typer.Option(help="The column that identifies a note.")]
RelateOption = Annotated[str | None, typer.Option(help="A numeric column to relate the topics to.")]
QuotesOption = Annotated[bool, typer.Option(help="Quote typical notes in the report.")]
FormatOption = Annotated[TableFormat, typer.Option(help="Of the table of each note's topics.")]


@app.command()
def fit(
    source: NotesArgument,
    output: FolderOption,
    text_columns: TextColumns = None,
    id_column: IdColumn = None,
    relate: RelateOption = None,
    sheet: SheetOption = None,
    topics: Annotated[
        int | None, typer.Option("--topics", "-k", help="How many. Without it, by coherence.")
    ] = None,
    method: Method = Method.nmf,
    weighting: Weighting = Weighting.tfidf,
    language: Annotated[NoteLanguage | None, typer.Option(help="Without it, guessed.")] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(help="Words to keep out of the model. Repeatable.")
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(help="Words that are no one's name. Repeatable.")
    ] = None,
    seed: SeedOption = 0,
    quotes: QuotesOption = True,
    table_format: FormatOption = TableFormat.csv,
) -> None:
    """Find the topics, and write a model, a report and a table."""
    notes, outcome = _read(source, text_columns, id_column, relate, sheet)
    _check_folder(output)
    from spacy_ro_components.medical.topics.corpus import Corpus
    from spacy_ro_components.medical.topics.fitting import fit_topics
    from spacy_ro_components.medical.topics.model import MODEL_FILE
    from spacy_ro_components.medical.topics.report import Findings

    corpus = Corpus(
        notes.texts,
        language=language and language.value,
        ignore=ignore or (),
        people=notes.people,
        keep=keep or (),
    )
    model = fit_topics(
        corpus, topics=topics, method=method.value, weighting=weighting.value, seed=seed, curve=True
    )
    findings = Findings(model, notes, outcome, corpus)
    _write(findings, output, quotes, table_format, notes.files, {MODEL_FILE: model.to_bytes()})
    say(f"{output / MODEL_FILE} is the model; it holds no note's text.")


@app.command()
def report(
    source: NotesArgument,
    output: FolderOption,
    model: ModelOption = None,
    text_columns: TextColumns = None,
    id_column: IdColumn = None,
    relate: RelateOption = None,
    sheet: SheetOption = None,
    quotes: QuotesOption = True,
    table_format: FormatOption = TableFormat.csv,
) -> None:
    """Write the report and the table with a saved model, as after naming its topics."""
    notes, outcome = _read(source, text_columns, id_column, relate, sheet)
    _check_folder(output)
    from spacy_ro_components.medical.topics.model import model_file
    from spacy_ro_components.medical.topics.report import Findings

    findings = Findings(_load(model), notes, outcome)
    _write(findings, output, quotes, table_format, [*notes.files, model_file(model)], {})


@app.command()
def show(model: ModelOption = None) -> None:
    """Print a model's topics and their chief terms."""
    print_topics(_load(model))


@app.command()
def name(
    names: Annotated[list[str], typer.Argument(help='A number and a name: 1="Digestiv".')],
    model: Annotated[Path, typer.Option("--model", "-m", help="What `fit` wrote.")],
) -> None:
    """Name topics in a saved model."""
    from spacy_ro_components.medical.topics.model import model_file

    pairs = [each.partition("=") for each in names]
    if not all(number.isdecimal() and len(number) < 9 and sign for number, sign, _ in pairs):
        raise UserError('give each name after the number of its topic, as in 1="Digestiv"')
    renamed = _load(model).renamed({int(number): text for number, _, text in pairs})
    renamed.save(model_file(model))
    print_topics(renamed)


@app.command()
def predict(
    text: TextArgument = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", help="A note, or a folder or table of notes.")
    ] = None,
    model: ModelOption = None,
    among: Annotated[
        Path | None, typer.Option("--notes", help="Find the similar notes here, and quote them.")
    ] = None,
    similar: Annotated[int, typer.Option(min=0, help="How many similar notes.")] = 3,
    text_columns: TextColumns = None,
    id_column: IdColumn = None,
    sheet: SheetOption = None,
    as_json: JsonOption = False,
    output: TableOption = None,
) -> None:
    """Give a new note's topics and its most similar notes."""
    if file is None or text is not None or str(file) == "-":
        new = one_note(read_text(text, file, max_bytes=MAX_NOTE_BYTES), "the text")
    else:
        new = _read(file, text_columns, id_column, None, sheet)[0]
    earlier = _read(among, text_columns, id_column, None, sheet)[0] if among else None
    from spacy_ro_components.medical.topics.model import model_file
    from spacy_ro_components.medical.topics.prediction import predictions, rows

    found = predictions(_load(model), new, similar, earlier)
    if output:
        sources = [*new.files, *(earlier.files if earlier else ()), model_file(model)]
        save(output, table_bytes(rows(found), output.suffix), sources)
    elif as_json:
        print_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in found))
    else:
        for each in found:
            print_prediction(each, titled=len(found) > 1)


def _load(path: Path | None) -> "TopicModel":
    from spacy_ro_components.medical.topics.model import TopicModel

    return TopicModel.load(path)


def _read(
    source: Path,
    text_columns: list[str] | None,
    id_column: str | None,
    relate: str | None,
    sheet: str | None,
) -> tuple[Notes, "Outcome | None"]:
    notes = read_notes(
        source,
        text_columns=text_columns or (),
        id_column=id_column,
        sheet=sheet,
        expected=[relate] if relate else (),
    )
    if relate is None:
        return notes, None
    if notes.table is None:
        raise UserError(f'{source} has no column "{relate}": --relate needs a table')
    from spacy_ro_components.medical.relation import Outcome

    return notes, Outcome.read(notes.table, relate, numeric=True)


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file; give --output a folder")


def _write(
    findings: "Findings",
    folder: Path,
    quotes: bool,
    table_format: str,
    sources: list[Path],
    others: dict[str, bytes],
) -> None:
    table = f"{TABLE_STEM}.{table_format}"
    contents = {
        REPORT_FILE: findings.html(quotes=quotes).encode(),
        table: table_bytes(findings.rows(), f".{table_format}"),
    }
    save_together(folder, contents | others, sources)
    print_findings(findings)
    warning = "; it quotes notes, so keep it private" if quotes else ""
    say(f"{folder / REPORT_FILE} is the report{warning}.")
    say(f"{folder / table} has each note's identifier and topics.")
