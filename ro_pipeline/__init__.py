"""The trained Romanian pipeline. This folder is a spaCy pipeline directory."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path


def load(**overrides: Any) -> Language:
    """What `spacy.load("ro_pipeline")` calls."""
    return load_model_from_path(Path(__file__).parent, **overrides)
