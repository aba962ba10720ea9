"""Join the parts, which are trained apart, into a pipeline like ro_pipeline."""

import spacy

from scripts.layout import PIPELINE, TRAINING, replacing, require, write_source
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.pipeline.trained_pipe import TrainedPipe
from spacy_ro_components.training.commands import run_commands

# They are in the folder, and switched off.
_OPTIONAL = "ro_spellcheck", "ro_truecaser"


def assemble() -> None:
    """Write output/pipeline. None of the shipped weights go into it."""
    nlp = spacy.load("ro_pipeline")
    sources = set()
    for name in _OPTIONAL:
        nlp.add_pipe(name)
        nlp.disable_pipe(name)
    for name, component in nlp.components:
        if isinstance(component, TrainedPipe):
            if (folder := next(TRAINING.glob(f"*/model-last/{name}"), None)) is None:
                raise UserError(f"{name} is not trained yet; run the workflow all first")
            component.from_disk(folder)
            sources.add(require(folder.parents[1], "the workflow all"))
    # Under its own name, so that installing its package leaves ro_pipeline as it is.
    nlp.meta |= {"name": "retrained", "requirements": [f"ro-pipeline=={nlp.meta['version']}"]}
    with replacing(PIPELINE) as draft:
        nlp.to_disk(draft)
        write_source(draft, " and ".join(sorted(sources)))


if __name__ == "__main__":
    run_commands(assemble)
