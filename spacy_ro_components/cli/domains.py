"""ro-nlp domains: telling the kind of a text, and training on kinds of one's own."""

import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import MAX_BYTES, FileOption, TextArgument, read_text
from spacy_ro_components.cli.writing import OutputOption, text_output
from spacy_ro_components.decoding import check_size
from spacy_ro_components.files import atomic_output, files_in
from spacy_ro_components.linguistics.letters import plain
from spacy_ro_components.linguistics.terms import has_words, split_sentences, terms
from spacy_ro_components.models.domains.arn import ARNLearner
from spacy_ro_components.models.domains.detector import (
    FORMAT_VERSION,
    KIND,
    NEUTRAL,
    Detector,
    prevailing,
)
from spacy_ro_components.models.domains.fitting import fit
from spacy_ro_components.models.domains.linear import LinearLearner
from spacy_ro_components.models.weights import WEIGHTS_FILE, Weights

_MOST_DOMAINS = 50
_FEWEST_SENTENCES = 5
_SUFFIXES = (".txt", ".md")
_HELD_OUT_PART = 5

app = typer.Typer(
    name="domains", help="Tell the domain of a text, or train your own.", no_args_is_help=True
)


class Classifier(StrEnum):
    LINEAR = "linear"
    ARN = "arn"


@app.command()
def detect(
    text: TextArgument = None,
    file: FileOption = None,
    output: OutputOption = None,
    by_sentence: Annotated[
        bool, typer.Option("--sentences", help="Print each sentence after its domain and a tab.")
    ] = False,
    model: Annotated[Path | None, typer.Option(help="A folder that `train` wrote.")] = None,
) -> None:
    """Print the domain of a text, or neutral."""
    with text_output(output, source=[file, *files_in(model)]) as write:
        sentences = list(split_sentences(read_text(text, file)))
        detector = Detector.load(model)
        if not sentences:
            raise UserError("the input is empty")
        found = zip(detector(sentences), map(str.split, sentences), strict=True)
        if by_sentence:
            write("".join(f"{domain}\t{' '.join(words)}\n" for domain, words in found))
        else:
            write(prevailing(domain for domain, words in found for _ in words) + "\n")


@app.command()
def train(
    folder: Annotated[Path, typer.Argument(help="It has a folder of text files for each domain.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the model.")],
    classifier: Annotated[
        Classifier, typer.Option(help="arn is the associative relational network.")
    ] = Classifier.LINEAR,
) -> None:
    """Train on folders of text, each named after its domain."""
    sentences = _read_domains(folder, output)
    learner = LinearLearner if classifier is Classifier.LINEAR else ARNLearner
    output.mkdir(parents=True, exist_ok=True)
    with atomic_output(output / WEIGHTS_FILE) as draft:
        cuts = {name: -(len(lines) // _HELD_OUT_PART) for name, lines in sentences.items()}
        trial = fit(learner(list(cuts)), {name: sentences[name][: cuts[name]] for name in cuts})
        weights = fit(learner(list(cuts)), sentences)
        draft.write_bytes(weights.to_bytes(kind=KIND, version=FORMAT_VERSION))
    print("domain\tsentences\theld out\tright\tneutral\twrong")
    for name, lines in sentences.items():
        print(name, len(lines), -cuts[name], *_outcomes(trial, name, lines[cuts[name] :]), sep="\t")


def _outcomes(weights: Weights, domain: str, sentences: list[str]) -> tuple[int, int, int]:
    found = Counter(Detector(weights).each_alone(sentences))
    right, unsure = found.pop(domain, 0), found.pop(NEUTRAL, 0)
    return right, unsure, found.total()


def _read_domains(folder: Path, output: Path) -> dict[str, list[str]]:
    folders = [
        path
        for path in sorted(folder.iterdir())
        if path.is_dir() and not _is_hidden(path.name) and path.resolve() != output.resolve()
    ]
    if not 2 <= len(folders) <= _MOST_DOMAINS:
        raise UserError(
            f"{folder} must have a folder of text for each of 2 to {_MOST_DOMAINS} domains, "
            f"and has {len(folders)}"
        )
    files = {_domain_name(path): _text_files(path) for path in folders}
    if len(files) < len(folders):
        raise UserError(f"two folders in {folder} have the same name but for case or accents")
    size = sum(path.stat().st_size for paths in files.values() for path in paths)
    check_size(size, str(folder), MAX_BYTES, error=UserError)
    return {name: _distinct_sentences(name, paths) for name, paths in files.items()}


def _domain_name(folder: Path) -> str:
    if not folder.name.isprintable():
        raise UserError(f"{folder.name!a} cannot name a domain; rename that folder")
    return plain(folder.name).lower()


def _text_files(folder: Path) -> list[Path]:
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(map(_is_hidden, path.relative_to(folder).parts))
    ]
    if others := [path for path in paths if path.suffix.lower() not in _SUFFIXES]:
        print(f"Left out {len(others)} not in .txt or .md, such as {others[0]}", file=sys.stderr)
    return [path for path in paths if path.suffix.lower() in _SUFFIXES]


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX"))


def _distinct_sentences(domain: str, paths: list[Path]) -> list[str]:
    texts = (read_text(None, path) for path in paths)
    sentences = (each for text in texts for each in split_sentences(text) if has_words(each))
    distinct = list({" ".join(terms(each)): each for each in sentences}.values())
    if len(distinct) < _FEWEST_SENTENCES:
        raise UserError(
            f"{domain} needs {_FEWEST_SENTENCES} different sentences in .txt or .md files, "
            f"and has {len(distinct)}"
        )
    return distinct
