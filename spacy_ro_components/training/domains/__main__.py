"""python -m spacy_ro_components.training.domains evaluate|sweep CONFIG DATA"""

import json
import random
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import typer
from spacy.util import load_config

from spacy_ro_components.cli.errors import UserError, run
from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.domains.detector import KIND, NEUTRAL, Detector
from spacy_ro_components.training.diacritics.held_out import HeldOut
from spacy_ro_components.training.domains.corpus import Corpus, Split, split_blocks
from spacy_ro_components.training.domains.outside import read_moroco, read_styles
from spacy_ro_components.training.domains.scores import (
    PASSAGE_SENTENCES,
    Passage,
    passages,
    score_joined,
    score_passages,
)

_PASSAGES = 60
_JOINED_HALVES = 10, 3
_SWEEP_SENTENCES: dict[Split, int] = {"train": 2400, "test": 600}
# "spoken" is television, both reports and interviews, so no domain is right for all of it.
_STYLE_DOMAINS = {"news": "news", "fiction": "story", "spoken": "conversation"}

Table = Mapping[str, Mapping]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def evaluate(
    config: Path, data: Path, model: Path | None = None, output: Path | None = None
) -> None:
    """Score the ro_domain of a pipeline's folder, or the shipped one."""
    detector, corpus = Detector.load(model and model / KIND), _corpus(config, data)
    held_out: dict[str, list[Passage]] = {}
    for domain, parts in corpus.parts.items():
        total = sum(source.share for source, _ in parts)
        for source, splits in parts:
            drawn = passages(splits["test"], round(_PASSAGES * source.share / total))
            held_out[domain] = [*held_out.get(domain, ()), *drawn]
    sets = {(f"held-out {domain}", domain): texts for domain, texts in held_out.items()}
    for style, lines in read_styles(data).items():
        sets[f"styles {style}", _STYLE_DOMAINS.get(style, NEUTRAL)] = passages(lines, _PASSAGES)
    articles = [each[:PASSAGE_SENTENCES] for each in chain(*read_moroco(data).values()) if each]
    sets["moroco", "news"] = random.Random(0).sample(articles, min(len(articles), 4 * _PASSAGES))
    trained = HeldOut(
        line for parts in corpus.parts.values() for _, splits in parts for line in splits["train"]
    )
    scores = {}
    for (name, domain), texts in sets.items():
        unseen = ([line for line in text if line not in trained] for text in texts)
        if kept := list(filter(None, unseen)):
            scores[name] = score_passages(detector, domain, kept)
    tables = {"one domain": scores}
    if len(joinable := {domain: texts for domain, texts in held_out.items() if texts}) > 1:
        joined = {f"{n} + {n}": score_joined(detector, joinable, n) for n in _JOINED_HALVES}
        tables["two domains joined"] = joined
    _report(tables, output)


@app.command()
def sweep(config: Path, data: Path, output: Path | None = None) -> None:
    """Compare the classifiers, each trained afresh on each corpus that the data has."""
    from spacy_ro_components.training.domains import sweep as experiment

    corpus = _corpus(config, data)
    topics = {topic: list(chain(*articles)) for topic, articles in read_moroco(data).items()}
    corpora = {
        "domains": [corpus.sample(split, size) for split, size in _SWEEP_SENTENCES.items()],
        "styles": _samples(read_styles(data)),
        "moroco": _samples(topics),
    }
    usable = {name: splits for name, splits in corpora.items() if len(splits[0]) > 1}
    if not usable:
        raise UserError(f"{data} has no corpus of two or more classes")
    _report({name: experiment.sweep(*splits) for name, splits in usable.items()}, output)


def _corpus(config: Path, data: Path) -> Corpus:
    try:
        return Corpus(data, load_config(config)["sources"])
    except ValueError as error:
        raise UserError(str(error)) from error


def _samples(classes: Mapping[str, Sequence[str]]) -> list[dict[str, list[str]]]:
    """Training and test sentences. Every class has as many as the smallest."""
    blocks = {name: split_blocks(list(dict.fromkeys(lines))) for name, lines in classes.items()}
    samples = []
    for split, most in _SWEEP_SENTENCES.items():
        size = min([most, *(len(splits[split]) for splits in blocks.values())])
        samples.append({n: random.Random(0).sample(s[split], size) for n, s in blocks.items()})
    return samples


def _report(tables: Mapping[str, Table], output: Path | None) -> None:
    for title, rows in tables.items():
        print(title, *next(iter(rows.values()), ()), sep="\t")
        for name, row in rows.items():
            print(name, *(round(value, 2) for value in row.values()), sep="\t")
        print()
    if output:
        with atomic_output(output) as draft:
            draft.write_text(json.dumps(tables, indent=2), encoding="utf-8")


if __name__ == "__main__":
    run(app, "domains")
