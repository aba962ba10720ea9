"""Token attributes as arrays. spaCy's own type hints for these calls do not admit its hashes."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from spacy.tokens import Doc


def read_columns(doc: Doc, names: Sequence[str]) -> np.ndarray:
    return doc.to_array([*names])


def write_columns(doc: Doc, names: Sequence[str], values: np.ndarray) -> Doc:
    return doc.from_array([*names], cast(Any, values.astype(np.uint64)))
