"""Score a restorer: python -m spacy_ro_components.training.diacritics FILE... [--model DIR]"""

import random
import time

from spacy.language import Language

from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.diacritics.corpus import read_scored
from spacy_ro_components.training.diacritics.scores import MEASURES, score_texts
from spacy_ro_components.training.reports import (
    JsonOption,
    ModelOption,
    TextsArgument,
    load_alone,
    percentages,
    print_table,
    save_json,
)

# The chance that each diacritic is taken out of the input.
_INPUTS = {"stripped": 1.0, "half marked": 0.5, "correct": 0.0}


def evaluate(files: TextsArgument, model: ModelOption = None, output: JsonOption = None) -> None:
    """Restore each sentence by itself, and print the percentage that is right."""
    nlp = load_alone("ro_diacritics", model)
    report = {}
    for path in files:
        sentences = read_scored(path)
        report[path.name] = {name: _measure(nlp, sentences, p) for name, p in _INPUTS.items()}
        print_table(path.name, {name: _row(scores) for name, scores in report[path.name].items()})
    save_json(report, output, source=files + files_in(model))


def _row(scores: dict) -> dict[str, float | None]:
    right = percentages({measure.replace("_", "/"): scores[measure] for measure in MEASURES})
    return right | {"words per CPU second": round(scores["speed"])}


def _measure(nlp: Language, sentences: list[str], dropped: float) -> dict:
    chance = random.Random(0)
    docs = [
        nlp.make_doc("".join(strip_diacritics(c) if chance.random() < dropped else c for c in text))
        for text in sentences
    ]
    nlp("Se incarca.")
    start = time.process_time()
    docs = list(nlp.pipe(docs))
    speed = sum(map(len, docs)) / max(time.process_time() - start, 1e-6)
    return score_texts(zip((doc.text for doc in docs), sentences, strict=True)) | {"speed": speed}


if __name__ == "__main__":
    run_commands(evaluate)
