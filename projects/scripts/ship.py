"""The only step that changes the models in the repository."""

import shutil
from contextlib import ExitStack

from scripts.layout import (
    MEDICAL,
    OUTPUT,
    PIPELINE,
    ROOT,
    VOICE,
    source_of,
)
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.files import atomic_output
from spacy_ro_components.training.commands import run_commands


def ship(voice: bool = False, medical: bool = False, cascade: bool = False) -> None:
    """Copy the pipeline's weights, the voices, the topics or the cascade over the shipped ones."""
    if voice:
        made, shipped, pattern = VOICE, ROOT / "ro_tts_engine/voices", "*/voice.zip"
    elif medical:
        made, shipped, pattern = MEDICAL, ROOT / "spacy_ro_components/medical/topics", "*.zip"
    elif cascade:
        made, shipped, pattern = OUTPUT, ROOT / "ro_tts_engine/translation", "cascade.zip"
    else:
        made, shipped, pattern = PIPELINE, ROOT / "ro_pipeline", "*/weights.zip"
    if not (paths := sorted(made.glob(pattern))):
        workflow = "voice" if voice else "medical" if medical else "all"
        advice = "the step train-cascade" if cascade else f"the workflow {workflow}"
        raise UserError(f"{made} holds no model; run {advice}")
    targets = [shipped / path.relative_to(made) for path in paths]
    # All are copied before any is replaced, since a parser works only with its own tagger.
    with ExitStack() as outputs:
        for path, target in zip(paths, targets, strict=True):
            shutil.copyfile(path, outputs.enter_context(atomic_output(target)))
    for target in targets:
        print(f"Replaced {target}")
    if source := source_of(made):
        print(f"They were trained on {source}.")


if __name__ == "__main__":
    run_commands(ship)
