"""The names in a set of notes, told from medical words with the help of the shipped model."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from spacy_ro_components.medical.text.cleaning import clean_note
from spacy_ro_components.medical.text.lemmas import is_lemma
from spacy_ro_components.medical.text.names import find_names
from spacy_ro_components.medical.topics.model import TopicModel

_MEDICAL_SPECIFICITY = 0.3
_COMMON_QUANTILE = 0.8


def names_in(clean_notes: Iterable[str], language: str, people: Iterable[str]) -> set[str]:
    medical = _medical_keys() if language == "ro" else ()
    return find_names(set(clean_notes), language, people=map(clean_note, people), medical=medical)


@cache
def _medical_keys() -> set[str]:
    """The shipped model's medical words. A rare one that no dictionary has may be an author."""
    shipped = TopicModel.load()
    vocabulary, amounts = shipped.vocabulary, shipped.topics.sum(axis=0)
    is_common = amounts >= np.quantile(amounts, _COMMON_QUANTILE)
    return {
        vocabulary.keys[at]
        for at in np.flatnonzero(vocabulary.specificity >= _MEDICAL_SPECIFICITY)
        if is_common[at] or is_lemma(vocabulary.labels[at], "ro")
    }
