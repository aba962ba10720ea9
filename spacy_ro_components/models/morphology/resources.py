"""What training may give a model beside the treebank. Each is read only when called."""

from collections.abc import Callable, Iterable

import numpy as np

# Rows of form, lemma and tag. The tag set is any in which each position is an attribute.
Lexicon = Callable[[], Iterable[tuple[str, str, str]]]
# Lower-case words, and a row of numbers for each.
WordVectors = Callable[[], tuple[list[str], np.ndarray]]
