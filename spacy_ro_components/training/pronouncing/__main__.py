"""Score a pronouncer on RACAI's lexicons: python -m spacy_ro_components.training.pronouncing"""

from collections.abc import Container
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.files import files_in
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.pronouncing import racai
from spacy_ro_components.training.pronouncing.corpus import training_words
from spacy_ro_components.training.pronouncing.replication import train_on_racai
from spacy_ro_components.training.reports import (
    JsonOption,
    ModelOption,
    load_alone,
    print_table,
    save_json,
)

Data = Annotated[Path, typer.Argument(help=f"The data folder, which holds {racai.FOLDER}.")]
PartOption = Annotated[racai.Part, typer.Option(help="Tune on train, and report test.")]


def evaluate(
    data: Data,
    model: ModelOption = None,
    part: PartOption = racai.Part.TEST,
    output: JsonOption = None,
) -> None:
    """Print the percentage of whole words that are right, and of those not in the lexicon."""
    _require_lexicons(data)
    nlp = load_alone("ro_pronouncer", model)
    known = training_words(data)
    scores = {name: _measure(nlp, name, data, part, known) for name in racai.TASKS}
    print_table("task", scores)
    save_json(scores, output, source=files_in(data) + files_in(model))


def replicate(
    data: Data,
    config: Annotated[Path, typer.Argument(help="configs/pronouncer.cfg")],
    output: JsonOption = None,
) -> None:
    """Train a model for each task on RACAI's training part, score it, and throw it away."""
    _require_lexicons(data)
    scores = {}
    for name, nlp in train_on_racai(data, config):
        known = {item.word for item in racai.TASKS[name].read(data, racai.Part.TRAIN)}
        scores[name] = _measure(nlp, name, data, racai.Part.TEST, known)
    print_table("task", scores)
    save_json(scores, output, source=[config, *files_in(data)])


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


if __name__ == "__main__":
    run_commands(evaluate, replicate)
