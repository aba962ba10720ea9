"""What the tagger and the lemmatizer learn about words that the treebank does not have."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from types import MappingProxyType

import numpy as np
from spacy.util import registry

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.models.morphology.resources import Lexicon, WordVectors
from spacy_ro_components.training.diacritics.corpus import read_sentences
from spacy_ro_components.training.diacritics.held_out import HeldOut
from spacy_ro_components.training.reading import read_corpus, read_rows, text_files

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^ \t]")
_CONTEXT_WORDS = 1500
_MIN_COUNT = 3


@registry.misc("ro.Lexicon.v1")
def lexicon_file(path: Path | None) -> Lexicon | None:
    """Rows of form, lemma and tag, separated by tabs."""
    if path is None:
        return None

    def read() -> Iterator[tuple[str, str, str]]:
        for form, lemma, tag in read_rows(Path(path), "form", "lemma", "tag"):
            if form and lemma and tag and " " not in form:
                yield form, lemma, tag

    return read


@registry.misc("ro.NeighbourVectors.v1")
def neighbour_vectors(
    folder: Path | None,
    words: int,
    width: int,
    characters_per_file: int,
    held_out: Mapping[str, Path | None] = MappingProxyType({}),
) -> WordVectors | None:
    """Vectors of the company that a word keeps in a folder of text, which tells its grammar.

    They factorise the positive mutual information between a word and its nearest neighbours.
    The last number says how often the word is capitalised inside a sentence.
    Lines that repeat a sentence of the `held_out` treebanks are left out.
    """
    if folder is None:
        return None

    def compute() -> tuple[list[str], np.ndarray]:
        # Late, since spaCy imports this module whenever it lists its registered functions.
        with needs_extra("train"):
            from spacy_ro_components.training.neighbours import association, factorise
        treebanks = (Path(path) for path in held_out.values() if path)
        scored = HeldOut(line for path in treebanks for line in read_sentences(path))
        written, text = _read_numbered(Path(folder), characters_per_file, scored)
        forms, form_of = np.unique([word.lower()[:40] for word in written], return_inverse=True)
        tokens = form_of[text]
        counts = np.bincount(tokens)
        ranked = np.argsort(-counts, kind="stable")
        is_word = np.char.isalpha(forms)
        targets = ranked[is_word[ranked] & (counts[ranked] >= _MIN_COUNT)][:words]

        # A rare neighbour counts by its ending, which in Romanian carries its inflection.
        names = np.array([f"-{form[-2:]}" for form in forms.tolist()], dtype=forms.dtype)
        names[ranked[:_CONTEXT_WORDS]] = forms[ranked[:_CONTEXT_WORDS]]
        names[np.char.isdigit(forms)] = "0"
        contexts = np.unique(names, return_inverse=True)[1][tokens]
        vectors = factorise(association(tokens, contexts, targets), width - 1)

        inside = is_word[tokens[:-1]]
        capitalised = np.array([word.istitle() for word in written])[text[1:]]
        seen = np.bincount(tokens[1:], inside, len(forms))[targets]
        as_name = np.bincount(tokens[1:], inside & capitalised, len(forms))[targets]
        leaning = (2 * as_name - seen) / (seen + 1) / 2
        return forms[targets].tolist(), np.column_stack([vectors, leaning]).astype(np.float32)

    return compute


def _read_numbered(
    folder: Path, characters_per_file: int, scored: HeldOut
) -> tuple[list[str], np.ndarray]:
    """Return the distinct tokens, and all the text as indices into them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    parts = []
    for path in text_files(folder).values():
        text = read_corpus(path)
        lines = io.StringIO(text[: text.find("\n", characters_per_file) + 1 or None])
        tokens = _TOKEN.findall("".join(line for line in lines if line not in scored))
        parts.append(np.fromiter(map(numbers.__getitem__, tokens), dtype=np.int32))
    return list(numbers), np.concatenate(parts)
