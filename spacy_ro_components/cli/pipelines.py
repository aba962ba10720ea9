"""Loading the spaCy pipeline that a command names."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spacy_ro_components.cli.errors import UserError, describe

if TYPE_CHECKING:
    from spacy.language import Language

SHIPPED = "ro_pipeline"
# What they set has no place in a treebank.
SPEECH_COMPONENTS = ("ro_domain", "ro_normalizer", "ro_pronouncer", "ro_breaks")


def load_pipeline(name: str, exclude: Sequence[str]) -> "Language":
    import spacy  # Late, so that the commands that need no spaCy start quickly.

    try:
        return spacy.load(name, exclude=exclude)
    except (
        Exception
    ) as error:  # A damaged file, or a package that is no pipeline, fails in any way.
        raise UserError(f"cannot load the pipeline {name}: {describe(error)}") from error
