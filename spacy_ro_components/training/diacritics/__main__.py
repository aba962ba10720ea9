"""Score a restorer: python -m spacy_ro_components.training.diacritics FILE... [--model DIR]"""

import json
import random
import time
from pathlib import Path
from typing import Annotated

import spacy
import typer
from spacy.language import Language

from spacy_ro_components.cli.errors import UserError, run
from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.training.diacritics.corpus import read_sentences
from spacy_ro_components.training.diacritics.scores import MEASURES, score_texts

# The chance that each diacritic is taken out of the input.
_INPUTS = {"stripped": 1.0, "half marked": 0.5, "correct": 0.0}

app = typer.Typer(add_completion=False)


@app.command()
def evaluate(
    files: Annotated[list[Path], typer.Argument(help="Correct text: CoNLL-U, TSV or lines.")],
    model: Annotated[
        Path | None, typer.Option(help="A trained pipeline. Without it, the shipped weights.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Also write the scores as JSON.")] = None,
) -> None:
    """Restore each sentence by itself, and print the percentage that is right."""
    nlp = spacy.blank("ro")
    component = nlp.add_pipe("ro_diacritics")
    if model is not None:
        component.from_disk(model / "ro_diacritics")  # type: ignore[attr-defined]
    report = {}
    print("| file | input |", " | ".join(MEASURES).replace("_", "/"), "| words per CPU second |")
    print("|---" * (len(MEASURES) + 3) + "|")
    for path in files:
        if not (sentences := read_sentences(path)):
            raise UserError(f"{path} holds no text")
        report[path.name] = {name: _measure(nlp, sentences, p) for name, p in _INPUTS.items()}
        for name, scores in report[path.name].items():
            cells = ["" if scores[m] is None else f"{100 * scores[m]:.2f}" for m in MEASURES]
            print(f"| {path.name} | {name} |", " | ".join(cells), f"| {scores['speed']:.0f} |")
    if output is not None:
        with text_output(output) as write:
            write(json.dumps(report, indent=2, ensure_ascii=False) + "\n")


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
    run(app, "python -m spacy_ro_components.training.diacritics")
