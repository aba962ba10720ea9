"""Counting spellings and their neighbours, before the network is trained."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log10

import numpy as np
from spacy.util import minibatch

from spacy_ro_components.linguistics.verbatim import hide_verbatim
from spacy_ro_components.models.diacritics.features import CLASSES, capitalised
from spacy_ro_components.models.diacritics.statistics import (
    LEFT,
    MAX_SPELLINGS,
    RIGHT,
    Statistics,
    find,
    mix,
)
from spacy_ro_components.models.diacritics.words import SEPARATOR, spelling_of, split_words

Spelling = tuple[int, int]  # A word's key and its marks.

# A word that nearly always has one spelling needs no help from its neighbours.
_SETTLED_COUNT, _SETTLED_SHARE = 2000, 0.998


@dataclass(frozen=True)
class Sources:
    """All that is counted. Only `lines` is needed, and it must hold every line trained on."""

    lines: Sequence[str]
    lexicon: Sequence[tuple[str, str, str]] = ()  # Form, lemma, tag.
    frequencies: Mapping[str, float] = field(default_factory=dict)
    foreign_frequencies: Sequence[Mapping[str, float]] = ()


def count(sources: Sources, *, vocabulary_size: int, min_lemma_count: int) -> Statistics:
    keys, marks, capitals = _read(sources.lines)
    _, first, numbers = np.unique(
        mix(marks).astype(np.int64) << 31 ^ keys, return_index=True, return_inverse=True
    )
    by_case = np.bincount(2 * numbers + capitals, minlength=2 * len(first)).reshape(-1, 2)
    seen = zip(keys[first].tolist(), marks[first].tolist(), strict=True)
    counts = dict(zip(seen, by_case.tolist(), strict=True))
    totals = Counter({spelling: sum(row) for spelling, row in counts.items()})
    frequencies = _frequencies(sources.frequencies)
    tags, lemma_counts = _inflections(sources.lexicon, totals, frequencies)

    # The rest of the lexicon is left to the network's knowledge of letters.
    kept = {*counts, *frequencies, *(s for s, n in lemma_counts.items() if n >= min_lemma_count)}
    kept_keys = {key for key, _ in kept}
    kept |= {spelling for spelling in tags if spelling[0] in kept_keys}
    ranked = sorted(kept, key=lambda s: (s[0], -totals[s], -lemma_counts[s], s[1]))
    rows = [
        s for i, s in enumerate(ranked) if i < MAX_SPELLINGS or ranked[i - MAX_SPELLINGS][0] != s[0]
    ]

    class_use: Counter[frozenset[str]] = Counter()
    for spelling, tag_set in tags.items():
        class_use[tag_set] += totals[spelling] + 0.1  # type: ignore[assignment]
    classes = {tag_set: n for n, (tag_set, _) in enumerate(class_use.most_common(CLASSES - 2), 2)}

    row_keys = np.array([key for key, _ in rows], np.uint32)
    row_counts = np.array([counts.get(s, (0, 0)) for s in rows], np.float32)
    pattern_marks, patterns = np.unique([marks for _, marks in rows], return_inverse=True)
    distinct, starts, spellings = np.unique(row_keys, return_index=True, return_counts=True)
    uses = np.add.reduceat(row_counts.sum(1), starts)
    settled = (uses > _SETTLED_COUNT) & (row_counts[starts].sum(1) > _SETTLED_SHARE * uses)
    ambiguous = ((spellings > 1) & ~settled)[find(distinct, keys)[0]]
    return Statistics(
        keys=row_keys,
        patterns=patterns.astype(np.min_scalar_type(len(pattern_marks))),
        classes=np.array([classes.get(tags[s], 1) if s in tags else 0 for s in rows], np.uint16),
        counts=row_counts,
        lemma_counts=np.array([lemma_counts[s] for s in rows], np.float32),
        frequencies=np.array([frequencies.get(s, 0) for s in rows], np.uint8),
        pattern_marks=pattern_marks,
        vocabulary=np.sort(distinct[np.argsort(-uses, kind="stable")[:vocabulary_size]]),
        **_pairs(keys, marks, np.flatnonzero(ambiguous)),
        **_foreign(sources.foreign_frequencies),
    )


def _read(lines: Iterable[str]) -> list[np.ndarray]:
    columns = []
    for batch in minibatch(lines, 20_000):
        words = split_words(hide_verbatim(SEPARATOR.join(batch)))
        columns.append((words.keys.copy(), words.marks.copy(), capitalised(words)))
    return [np.concatenate(column) for column in zip(*columns, strict=True)]


def _frequencies(shares: Mapping[str, float]) -> dict[Spelling, int]:
    return {spelling_of(w): round(90 + 10 * log10(n)) for w, n in shares.items() if w.isalpha()}


def _inflections(
    lexicon: Iterable[tuple[str, str, str]],
    totals: Counter[Spelling],
    frequencies: Mapping[Spelling, int],
) -> tuple[dict[Spelling, frozenset[str]], Counter[Spelling]]:
    """Return each form's tags, and how often the other forms of its lemma were seen."""
    tags: dict[Spelling, frozenset[str]] = {}
    paradigms: dict[tuple[str, str], set[Spelling]] = defaultdict(set)
    for form, lemma, tag in lexicon:
        spelling = spelling_of(form)
        tags[spelling] = tags.get(spelling, frozenset()) | {tag}
        paradigms[lemma, tag[0]].add(spelling)
    lemma_counts: Counter[Spelling] = Counter()
    for paradigm in paradigms.values():
        # A word's own uses are left out, or training could read the answer from them.
        by_key: Counter[int] = Counter()
        for spelling in paradigm:
            by_key[spelling[0]] += totals[spelling] + (spelling in frequencies)
        total = by_key.total()
        for spelling in paradigm:
            lemma_counts[spelling] = max(lemma_counts[spelling], total - by_key[spelling[0]])
    return tags, lemma_counts


def _pairs(keys: np.ndarray, marks: np.ndarray, at: np.ndarray) -> dict[str, np.ndarray]:
    left = mix(keys[at], marks[at], LEFT, keys[at - 1])
    right = mix(keys[at], marks[at], RIGHT, keys[at + 1])
    pair_keys, counts = np.unique(np.concatenate([left, right, mix(0)]), return_counts=True)
    return {"pair_keys": pair_keys, "pair_counts": counts.astype(np.float32)}


def _foreign(languages: Sequence[Mapping[str, float]]) -> dict[str, np.ndarray]:
    rows = {(0, 0): 0}
    for language, shares in enumerate(languages):
        for (key, _), frequency in _frequencies(shares).items():
            rows[key, language] = max(frequency, rows.get((key, language), 0))
    table = np.array(sorted((*row, frequency) for row, frequency in rows.items()))
    return {
        "foreign_keys": table[:, 0].astype(np.uint32),
        "foreign_languages": table[:, 1].astype(np.uint8),
        "foreign_frequencies": table[:, 2].astype(np.uint8),
    }
