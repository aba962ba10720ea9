"""python -m spacy_ro_components.training.domains evaluate|sweep CONFIG DATA"""

import random
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.files import files_in
from spacy_ro_components.models.domains.detector import KIND, NEUTRAL, Detector
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.configs import read_config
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
from spacy_ro_components.training.reports import JsonOption, ModelOption, report_tables

_PASSAGES = 60
_JOINED_HALVES = 10, 3
_SWEEP_SENTENCES: dict[Split, int] = {"train": 2400, "test": 600}
# "spoken" is television, both reports and interviews, so no domain is right for all of it.
_STYLE_DOMAINS = {"news": "news", "fiction": "story", "spoken": "conversation"}


def evaluate(
    config: Path, data: Path, model: ModelOption = None, output: JsonOption = None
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
    report_tables(tables, output, source=[config, *files_in(data), *files_in(model)])


def sweep(config: Path, data: Path, output: JsonOption = None) -> None:
    """Compare the classifiers, each trained afresh on each corpus that the data has."""
    with needs_extra("train"):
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
    tables = {name: experiment.sweep(*splits) for name, splits in usable.items()}
    report_tables(tables, output, source=[config, *files_in(data)])


def _corpus(config: Path, data: Path) -> Corpus:
    return Corpus(data, read_config(config, "sources")["sources"])


def _samples(classes: Mapping[str, Sequence[str]]) -> list[dict[str, list[str]]]:
    """Training and test sentences. Every class has as many as the smallest."""
    blocks = {name: split_blocks(list(dict.fromkeys(lines))) for name, lines in classes.items()}
    samples = []
    for split, most in _SWEEP_SENTENCES.items():
        size = min([most, *(len(splits[split]) for splits in blocks.values())])
        samples.append({n: random.Random(0).sample(s[split], size) for n, s in blocks.items()})
    return samples


if __name__ == "__main__":
    run_commands(evaluate, sweep)
