"""python -m spacy_ro_components.training.comparison CONFIG TRAIN.conllu TEST.conllu"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.comparison.tasks import words
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.reports import JsonOption, Table, report_tables
from spacy_ro_components.training.treebank import read_treebank


def compare(
    config: Annotated[Path, typer.Argument(help="A file like configs/comparison.cfg.")],
    train: Annotated[Path, typer.Argument(help="CoNLL-U to learn from.")],
    test: Annotated[Path, typer.Argument(help="CoNLL-U to score on.")],
    seconds: Annotated[
        float, typer.Option(min=0, help="CPU time for each model. 0 takes the config's.")
    ] = 0,
    output: JsonOption = None,
) -> None:
    """Train every model for the same CPU time, print its accuracy, and throw it away."""
    with needs_extra("train"):
        from spacy_ro_components.training.comparison.experiments import Experiments
    settings = read_config(config, "budget", "seq2seq", "encoder", "encoders")
    seconds = settings["budget"]["seconds"] = seconds or settings["budget"]["seconds"]
    vocab = spacy.blank("ro").vocab
    experiments = Experiments(settings, _read(vocab, train), _read(vocab, test))
    tables = {"model": _collect(experiments.models()), "tagging": _collect(experiments.tagging())}
    print(f"Percent of words right, after {seconds:g} CPU seconds for each model and task.\n")
    report_tables(tables, output, source=[config, train, test])


def _read(vocab: Vocab, path: Path) -> list[Doc]:
    docs = list(read_treebank(vocab, path))
    if not any(token.tag and token.lemma for token in words(docs)):
        raise UserError(f"{path} has no word with a lemma and a tag (XPOS)")
    return docs


def _collect(rows: Iterable[tuple[str, dict[str, float]]]) -> Table:
    """Show each row as it comes, since a table takes minutes."""
    table = {}
    for name, row in rows:
        print(f"{name}:", *row.values(), file=sys.stderr)
        table[name] = row
    return table


if __name__ == "__main__":
    run_commands(compare)
