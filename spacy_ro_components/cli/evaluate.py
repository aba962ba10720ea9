"""ro-nlp evaluate."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.pipelines import SHIPPED, SPEECH_COMPONENTS, load_pipeline
from spacy_ro_components.cli.writing import OutputOption, text_output
from spacy_ro_components.files import files_in

if TYPE_CHECKING:
    from spacy.tokens import Doc

_SENTENCES_PER_TEXT = 10
_COSTS = {
    "tokenize_per_second": "tokenize, tokens/s",
    "run_per_second": "run, tokens/s",
    "megabytes": "size, MB",
}


def evaluate(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="[PIPELINE]... TREEBANK",
            help=f"spaCy pipelines ({SHIPPED} if none), and a CoNLL-U file, which may be .xz.",
            show_default=False,
        ),
    ],
    exclude: Annotated[
        list[str] | None, typer.Option(help="Leave this component out. May be repeated.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, not tables.")] = False,
    output: OutputOption = None,
) -> None:
    """Print the accuracy, speed and size of spaCy pipelines on a treebank."""
    *pipelines, treebank = names
    with text_output(output, source=chain.from_iterable(map(files_in, names))) as write:
        texts = _read_texts(Path(treebank))
        report = {
            name: _measure(name, [*SPEECH_COMPONENTS, *(exclude or [])], Path(treebank), texts)
            for name in pipelines or [SHIPPED]
        }
        write(json.dumps(report, indent=2) + "\n" if as_json else "".join(_tables(report)))


def _read_texts(treebank: Path) -> list[str]:
    from spacy.vocab import Vocab

    from spacy_ro_components.training.treebank import read_treebank

    docs = list(read_treebank(Vocab(), treebank, sentences_per_doc=_SENTENCES_PER_TEXT))
    if not docs:
        raise UserError(f"{treebank} holds no sentence")
    return [doc.text for doc in docs]


def _measure(name: str, exclude: list[str], treebank: Path, texts: list[str]) -> dict[str, Any]:
    from spacy_ro_components.training.treebank_scores import score_treebank

    nlp = load_pipeline(name, exclude)
    megabytes = round(len(nlp.to_bytes()) / 1e6, 1)
    # Timed before scoring, while the pipeline's caches are cold.
    run = _tokens_per_second(nlp.pipe, texts)
    tokenize = _tokens_per_second(lambda texts: map(nlp.make_doc, texts), texts)
    costs = dict(zip(_COSTS, (tokenize, run, megabytes), strict=True))
    return {"accuracy": score_treebank(nlp, treebank)} | costs


def _tokens_per_second(process: Callable[[list[str]], Iterable["Doc"]], texts: list[str]) -> int:
    start = time.process_time()
    tokens = sum(map(len, process(texts)))
    return round(tokens / max(time.process_time() - start, 1e-6))


def _tables(report: dict[str, dict[str, Any]]) -> Iterator[str]:
    scored = [
        (name, given.replace("_", " "), scores)
        for name, results in report.items()
        for given, scores in results["accuracy"].items()
    ]
    measures = list(scored[0][2])
    rows = [[name, given, *(f"{s[m]:.2f}" for m in measures)] for name, given, s in scored]
    yield from _table(["pipeline", "input", *measures], rows)
    yield "\n"
    rows = [[name, *(str(results[cost]) for cost in _COSTS)] for name, results in report.items()]
    yield from _table(["pipeline", *_COSTS.values()], rows)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Markdown, padded so that it also reads well in a terminal."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in header, ["-" * width for width in widths], *rows:
        yield f"| {' | '.join(map(str.ljust, row, widths))} |\n"
