"""Score output/pipeline on the held-out parts of output/data."""

from pathlib import Path

from scripts.layout import (
    DATA,
    MEDICAL_TREEBANK,
    METRICS,
    PIPELINE,
    ROOT,
    TREEBANK,
    replacing,
    require,
    write_source,
)
from spacy_ro_components.training import treebank_scores
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.diacritics.__main__ import evaluate as evaluate_diacritics
from spacy_ro_components.training.domains.__main__ import evaluate as evaluate_domains
from spacy_ro_components.training.phrasing import alignments
from spacy_ro_components.training.phrasing.__main__ import evaluate as evaluate_breaks
from spacy_ro_components.training.postediting.__main__ import evaluate as evaluate_postediting
from spacy_ro_components.training.pronouncing import racai
from spacy_ro_components.training.pronouncing.__main__ import evaluate as evaluate_pronouncer

_TREEBANKS = {"treebank": TREEBANK["test"], "medical_treebank": MEDICAL_TREEBANK}
_FLORES = "eval/flores200/devtest.en-ro.tsv"


def evaluate() -> None:
    """Print the scores, and write them to output/metrics."""
    source, data = require(PIPELINE, "the step assemble"), require(DATA, "the step convert")
    sources = f"Trained on {source}. Scored on the held-out part of {data}."
    with replacing(METRICS) as draft:
        _score(draft)
        write_source(draft, f"{sources}\n")
    print(sources)


def _score(metrics: Path) -> None:
    for name, path in _TREEBANKS.items():
        if (DATA / path).exists():
            print(f"{name}:")
            treebank_scores.main(str(PIPELINE), DATA / path, metrics / f"{name}.json")
    texts = [DATA / path for path in (*_TREEBANKS.values(), _FLORES) if (DATA / path).exists()]
    evaluate_diacritics(texts, model=PIPELINE, output=metrics / "diacritics.json")
    evaluate_postediting(texts, model=PIPELINE, output=metrics / "postediting.json")
    evaluate_domains(ROOT / "configs/domain.cfg", DATA, PIPELINE, metrics / "domain.json")
    if (DATA / racai.FOLDER).exists():
        evaluate_pronouncer(DATA, model=PIPELINE, output=metrics / "pronouncer.json")
    if (DATA / alignments.FOLDER).exists():
        evaluate_breaks(DATA, model=PIPELINE, output=metrics / "breaks.json")


if __name__ == "__main__":
    run_commands(evaluate)
