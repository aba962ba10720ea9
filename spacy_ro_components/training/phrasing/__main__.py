"""Score phrase breaks on held-out books: python -m spacy_ro_components.training.phrasing"""

import json
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.tokens import Doc
from spacy.util import load_config

from spacy_ro_components.cli.errors import UserError, run
from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.models.weights import WeightsError
from spacy_ro_components.training.phrasing.alignments import FOLDER, Split
from spacy_ro_components.training.phrasing.baselines import baselines
from spacy_ro_components.training.phrasing.corpus import labelled_sentences, without_levels
from spacy_ro_components.training.phrasing.scores import Gold, breaks_in

Data = Annotated[Path, typer.Argument(help=f"The data folder, which holds {FOLDER}.")]
Books = Annotated[Split, typer.Option(help="Tune on dev, and report test.")]
Output = Annotated[Path | None, typer.Option(help="Also write precision and recall, as JSON.")]

_COLUMNS = {
    "phrase_f": "level 2 or more",
    "pause_f": "level 3",
    "bare_phrase_f": "level 2 or more, no punctuation",
    "bare_pause_f": "level 3, no punctuation",
}

app = typer.Typer(add_completion=False)


@app.command()
def evaluate(
    data: Data,
    model: Annotated[
        Path | None, typer.Option(help="A trained pipeline. Without it, the shipped weights.")
    ] = None,
    books: Books = Split.TEST,
    commas: Annotated[bool, typer.Option(help="Keep the commas of the text.")] = True,
    output: Output = None,
) -> None:
    """Print the F1 of ro_breaks and of the baselines."""
    nlp = spacy.blank("ro")
    component: Any = nlp.add_pipe("ro_breaks")
    if model is not None:
        try:
            component.from_disk(model / "ro_breaks")
        except WeightsError as error:
            raise UserError(str(error)) from error
    docs = _read(data, {Split.DEV, books}, commas=commas)
    scored = Gold(docs[books])
    ours = scored.scores(breaks_in(nlp.pipe(map(without_levels, docs[books]))))
    _report(baselines(Gold(docs[Split.DEV]), scored) | {"ro_breaks": ours}, output)


@app.command()
def compare(
    data: Data,
    config: Annotated[Path, typer.Argument(help="configs/breaks.cfg")],
    books: Books = Split.TEST,
    output: Output = None,
) -> None:
    """Train the paper's four models and two ensembles, print their F1, and throw them away."""
    try:
        from spacy_ro_components.training.phrasing.comparison import compare_models
    except ModuleNotFoundError as error:
        raise UserError(f"this needs {error.name}: pip install 'ro-pipeline[train]'") from error
    settings = load_config(config, interpolate=True)
    splits = {Split.TRAIN, Split.DEV, books}
    gold = {split: Gold(docs) for split, docs in _read(data, splits).items()}
    train, dev, scored = gold[Split.TRAIN], gold[Split.DEV], gold[books]
    _report(baselines(dev, scored) | dict(compare_models(train, dev, scored, settings)), output)


def _read(data: Path, splits: set[Split], *, commas: bool = True) -> dict[Split, list[Doc]]:
    if not (data / FOLDER).is_dir():
        raise UserError(f"{data / FOLDER} is missing; it holds the breaks to score against")
    vocab = spacy.blank("ro").vocab
    return {
        split: list(labelled_sentences(vocab, data / FOLDER, split, commas=commas))
        for split in splits
    }


def _report(scores: dict[str, dict[str, float]], output: Path | None) -> None:
    print("| F1 |", " | ".join(_COLUMNS.values()), "|\n" + "|---" * (len(_COLUMNS) + 1) + "|")
    for name, row in scores.items():
        print(f"| {name} |", " | ".join(f"{100 * row[key]:.1f}" for key in _COLUMNS), "|")
    if output is not None:
        with text_output(output) as write:
            write(json.dumps(scores, indent=2) + "\n")


if __name__ == "__main__":
    run(app, "python -m spacy_ro_components.training.phrasing")
