"""Score a pronouncer on RACAI's lexicons: python -m spacy_ro_components.training.pronouncing"""

import json
from collections.abc import Container
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ro_components.cli.errors import UserError, run
from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.models.weights import WeightsError
from spacy_ro_components.training.pronouncing import racai
from spacy_ro_components.training.pronouncing.corpus import training_words
from spacy_ro_components.training.pronouncing.replication import train_on_racai

Data = Annotated[Path, typer.Argument(help=f"The data folder, which holds {racai.FOLDER}.")]
PartOption = Annotated[racai.Part, typer.Option(help="Tune on train, and report test.")]
Output = Annotated[Path | None, typer.Option(help="Also write the scores as JSON.")]

app = typer.Typer(add_completion=False)


@app.command()
def evaluate(
    data: Data,
    model: Annotated[
        Path | None, typer.Option(help="A trained pipeline. Without it, the shipped weights.")
    ] = None,
    part: PartOption = racai.Part.TEST,
    output: Output = None,
) -> None:
    """Print the percentage of whole words that are right, and of those not in the lexicon."""
    _require_lexicons(data)
    nlp = spacy.blank("ro")
    component: Any = nlp.add_pipe("ro_pronouncer")
    if model is not None:
        try:
            component.from_disk(model / "ro_pronouncer")
        except WeightsError as error:
            raise UserError(str(error)) from error
    known = training_words(data)
    _report({name: _measure(nlp, name, data, part, known) for name in racai.TASKS}, output)


@app.command()
def replicate(
    data: Data,
    config: Annotated[Path, typer.Argument(help="configs/pronouncer.cfg")],
    output: Output = None,
) -> None:
    """Train a model for each task on RACAI's training part, score it, and throw it away."""
    _require_lexicons(data)
    scores = {}
    for name, nlp in train_on_racai(data, config):
        known = {item.word for item in racai.TASKS[name].read(data, racai.Part.TRAIN)}
        scores[name] = _measure(nlp, name, data, racai.Part.TEST, known)
    _report(scores, output)


def _require_lexicons(data: Path) -> None:
    if not (data / racai.FOLDER).is_dir():
        raise UserError(f"{data / racai.FOLDER} is missing; it holds the words to score")


def _measure(
    nlp: Language, name: str, data: Path, part: racai.Part, known: Container[str]
) -> dict[str, float | None]:
    task = racai.TASKS[name]
    items = list(task.read(data, part))
    docs = nlp.pipe(Doc(nlp.vocab, [item.word], tags=[item.tag]) for item in items)
    right = [task.is_right(doc[0], item) for doc, item in zip(docs, items, strict=True)]
    unseen = [each for each, item in zip(right, items, strict=True) if item.word not in known]
    return {
        "words": len(right),
        "right": _percentage(right),
        "unseen words": len(unseen),
        "unseen right": _percentage(unseen),
    }


def _percentage(right: list[bool]) -> float | None:
    return round(100 * sum(right) / len(right), 2) if right else None


def _report(scores: dict[str, dict[str, float | None]], output: Path | None) -> None:
    columns = list(scores["stress"])
    print("| task |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name, row in scores.items():
        print(f"| {name} |", " | ".join(map(str, row.values())), "|")
    if output is not None:
        with text_output(output) as write:
            write(json.dumps(scores, indent=2) + "\n")


if __name__ == "__main__":
    run(app, "python -m spacy_ro_components.training.pronouncing")
