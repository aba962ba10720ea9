"""ro-nlp questionnaire: classifying respondents by their answers, and scoring scales."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from spacy_ro_components.cli.medical.options import JsonOption, SeedOption, SheetOption, TableOption
from spacy_ro_components.cli.medical.printing import print_text
from spacy_ro_components.cli.medical.questionnaire_printing import (
    comparison_record,
    print_comparison,
    print_json,
    print_scales,
    rounded,
    scales_record,
)
from spacy_ro_components.cli.medical.saving import save
from spacy_ro_components.medical.tables import Table, read_table
from spacy_ro_components.medical.tables.writing import Cell, table_bytes, to_csv, typed

app = typer.Typer(
    name="questionnaire",
    help="Classify respondents by their answers, and score scales.",
    no_args_is_help=True,
)

AnswersArgument = Annotated[
    Path, typer.Argument(help="A CSV or XLSX file with a row for each respondent.")
]


@app.command()
def fit(
    answers: AnswersArgument,
    target: Annotated[str, typer.Option(help="The column to predict.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save the best classifier in this file.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(help="A column that is not an answer. Repeatable.")
    ] = None,
    positive: Annotated[
        str | None, typer.Option(help="The class whose sensitivity and the like are given.")
    ] = None,
    classifier: Annotated[
        str | None,
        typer.Option(help="Save this one. Without it, the best but k-NN, which holds the answers."),
    ] = None,
    folds: Annotated[int, typer.Option(min=2, max=100)] = 10,
    seed: SeedOption = 0,
    sheet: SheetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare six classifiers by cross-validation, and save the best."""
    table = read_table(answers, expected=[target], sheet=sheet)
    from spacy_ro_components.medical.questionnaire.comparison import compare

    found = compare(
        table,
        target,
        ignore=ignore or (),
        positive=positive,
        classifier=classifier,
        folds=folds,
        seed=seed,
    )
    if output:
        save(output, found.model.to_bytes(), [answers])
    if as_json:
        print_json(comparison_record(found))
    else:
        print_comparison(found)
    if output and found.model.predictor == "neighbours":
        typer.echo(f"{output} holds respondents' answers, as k-NN must; keep it private.", err=True)


@app.command()
def predict(
    answers: AnswersArgument,
    model: Annotated[Path, typer.Option("--model", "-m", help="The file that `fit` saved.")],
    output: TableOption = None,
    sheet: SheetOption = None,
) -> None:
    """Give the class of each new respondent."""
    from spacy_ro_components.medical.questionnaire.model import QuestionnaireModel

    loaded = QuestionnaireModel.load(model)
    table = read_table(answers, expected=[item.name for item in loaded.items], sheet=sheet)
    added = [(f"predicted {loaded.target}", "probability"), *loaded.predict(table)]
    if output:
        _write_beside(table, added, output, answers, model)
    else:
        numbers: list[Cell] = ["respondent", *range(1, len(added))]
        print_text(to_csv([at, *row] for at, row in zip(numbers, added, strict=True)))


@app.command()
def score(
    answers: AnswersArgument,
    key: Annotated[Path, typer.Option(help='A table with the columns "scale" and "items".')],
    relate: Annotated[str | None, typer.Option(help="A column, such as stress.")] = None,
    answer_range: Annotated[
        tuple[float, float] | None,
        typer.Option("--range", help="The lowest and highest answer on offer, to reverse numbers."),
    ] = None,
    output: TableOption = None,
    sheet: SheetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Score scales from a key, and relate them to a column."""
    from spacy_ro_components.medical.questionnaire.scales import read_key, score_scales
    from spacy_ro_components.medical.relation import Outcome

    table = read_table(answers, expected=[relate] if relate else (), sheet=sheet)
    outcome = Outcome.read(table, relate) if relate else None
    scores = score_scales(table, read_key(key, table), answer_range=answer_range)
    if output:
        totals = (rounded(each.tolist()) for each in scores.totals.values())
        rows = zip(*totals, scores.dominant, strict=True)
        _write_beside(table, [(*scores.totals, "dominant"), *rows], output, answers, key)
    record = scales_record(scores, outcome)
    if as_json:
        print_json(record)
    else:
        print_scales(record, outcome)


def _write_beside(
    table: Table, added: Sequence[Sequence[Cell]], output: Path, *sources: Path
) -> None:
    pairs = zip([table.header, *table.rows], added, strict=True)
    rows = ([*map(typed, given), *new] for given, new in pairs)
    save(output, table_bytes(rows, output.suffix), sources)
