"""Score phrase breaks on held-out books: python -m spacy_ro_components.training.phrasing"""

from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import Doc

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.files import files_in
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.phrasing.alignments import FOLDER, Split
from spacy_ro_components.training.phrasing.baselines import baselines
from spacy_ro_components.training.phrasing.corpus import labelled_sentences, without_levels
from spacy_ro_components.training.phrasing.scores import Gold, breaks_in
from spacy_ro_components.training.reports import (
    JsonOption,
    ModelOption,
    load_alone,
    print_table,
    save_json,
)

Data = Annotated[Path, typer.Argument(help=f"The data folder, which holds {FOLDER}.")]
Books = Annotated[Split, typer.Option(help="Tune on dev, and report test.")]

_COLUMNS = {
    "phrase_f": "level 2 or more",
    "pause_f": "level 3",
    "bare_phrase_f": "level 2 or more, no punctuation",
    "bare_pause_f": "level 3, no punctuation",
}


def evaluate(
    data: Data,
    model: ModelOption = None,
    books: Books = Split.TEST,
    commas: Annotated[bool, typer.Option(help="Keep the commas of the text.")] = True,
    output: JsonOption = None,
) -> None:
    """Print the F1 of ro_breaks and of the baselines."""
    nlp = load_alone("ro_breaks", model)
    docs = _read(data, {Split.DEV, books}, commas=commas)
    scored = Gold(docs[books])
    ours = scored.scores(breaks_in(nlp.pipe(map(without_levels, docs[books]))))
    scores = baselines(Gold(docs[Split.DEV]), scored) | {"ro_breaks": ours}
    _report(scores, output, files_in(data) + files_in(model))


def compare(
    data: Data,
    config: Annotated[Path, typer.Argument(help="configs/breaks.cfg")],
    books: Books = Split.TEST,
    output: JsonOption = None,
) -> None:
    """Train the paper's four models and two ensembles, print their F1, and throw them away."""
    with needs_extra("train"):
        from spacy_ro_components.training.phrasing.comparison import compare_models
    settings = read_config(config, "components", "training")
    splits = {Split.TRAIN, Split.DEV, books}
    gold = {split: Gold(docs) for split, docs in _read(data, splits).items()}
    train, dev, scored = gold[Split.TRAIN], gold[Split.DEV], gold[books]
    scores = baselines(dev, scored) | dict(compare_models(train, dev, scored, settings))
    _report(scores, output, [config, *files_in(data)])


def _read(data: Path, splits: set[Split], *, commas: bool = True) -> dict[Split, list[Doc]]:
    if not (data / FOLDER).is_dir():
        raise UserError(f"{data / FOLDER} is missing; it holds the breaks to score against")
    vocab = spacy.blank("ro").vocab
    return {
        split: list(labelled_sentences(vocab, data / FOLDER, split, commas=commas))
        for split in splits
    }


def _report(scores: dict[str, dict[str, float]], output: Path | None, source: list[Path]) -> None:
    table = {
        name: {title: 100 * row[key] for key, title in _COLUMNS.items()}
        for name, row in scores.items()
    }
    print_table("F1", table)
    save_json(scores, output, source=source)


if __name__ == "__main__":
    run_commands(evaluate, compare)
