"""The lemmatizer at run time: a word and its tag to the edit that gives the lemma.

The network chooses among the edits that the treebank taught it and the few that the guesser
suggests for this word, which may be any in the lexicon.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple, Self

import numpy as np

from spacy_ro_components.linguistics.edits import Casing, Edit, derivation, edit_between
from spacy_ro_components.linguistics.letters import modernize, plain, strip_diacritics
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.morphology.guesser import Guesser
from spacy_ro_components.models.morphology.resources import Lexicon
from spacy_ro_components.models.morphology.spelling import (
    UNKNOWN,
    FeatureRows,
    clean,
    shape,
    suffixes,
    unbound,
)
from spacy_ro_components.models.weights import Weights

KIND, FORMAT_VERSION = "ro_lemmatizer", 2

SUGGESTIONS = 4
# Rows that describe a suggestion: its edit, and the lexicon's tags for it.
SUGGESTION_WIDTH = 4
# The columns of a word's row.
FORMS, AFFIXES, TAG = slice(0, 2), slice(2, 9), slice(9, 13)
SUGGESTED = slice(13, 13 + SUGGESTIONS * SUGGESTION_WIDTH)

_TAG_PREFIX = 3  # Part of speech, gender and number: all that bears on a lemma.
_BATCH = 512
_CACHED_TAGS = 4096
_CASINGS = list(Casing)
_CACHED_LEMMAS = 1 << 17


class Suggestion(NamedTuple):
    edit: Edit
    tags: tuple[str, ...]

    def features(self) -> list[str]:
        described = [f"-{self.edit.removed}+{self.edit.added}", *(f"&{tag}" for tag in self.tags)]
        return (described + ["&"] * SUGGESTION_WIDTH)[:SUGGESTION_WIDTH]


class Reading(NamedTuple):
    """`base` is the word as edits see it."""

    base: str
    row: list[int]
    suggested: list[Edit]


def _word_features(word: str) -> list[str]:
    lower = word.lower()
    return ["=" + lower, "~" + strip_diacritics(lower), *suffixes(lower), "#" + shape(word)]


def _tag_features(tag: str) -> list[str]:
    return [f"@{tag}", f"!{tag[:1]}", f"?{tag[:2]}", f"*{tag[:3]}"]


class EditReader:
    """Describes a tagged word to the network."""

    def __init__(
        self,
        rows: FeatureRows,
        guesser: Guesser,
        classes: Sequence[Sequence[Suggestion]],
        edits: Sequence[Edit],
    ) -> None:
        self.edits = edits
        self._rows = rows
        self._guesser = guesser
        self._classes = classes
        self._tag_rows = lru_cache(_CACHED_TAGS)(lambda tag: rows(_tag_features(tag)))
        self._suggestions = cache(
            lambda number: [(found.edit, rows(found.features())) for found in classes[number]]
        )

    @classmethod
    def learn(
        cls, seen: Counter[tuple[str, str, str]], lexicon: Lexicon | None
    ) -> tuple[Self, list[int]]:
        """From counts of (word, tag, lemma), return a reader and the count of each feature."""
        classes: dict[tuple[Suggestion, ...], int] = {(): 0}
        guesser = Guesser.learn(
            {
                form: classes.setdefault(suggestions, len(classes))
                for form, suggestions in _suggestions_by_form(lexicon).items()
            }
        )
        listed = list(classes)
        features: Counter[str] = Counter()
        edits = {Edit(): None}
        for (word, tag, lemma), count in seen.items():
            base = unbound(word)
            edits[derivation(base, lemma)[0]] = None
            found = _word_features(word) + _tag_features(tag)
            for suggestion in listed[guesser(base.lower())]:
                found += suggestion.features()
            for feature in found:
                features[feature] += count
        rows, counts = FeatureRows.learn(features, min_count=2)
        return cls(rows, guesser, listed, list(edits)), counts

    @classmethod
    def from_weights(cls, weights: Weights) -> Self:
        arrays, settings = weights.arrays, weights.settings
        known = [Suggestion(Edit(*edit), tuple(tags)) for edit, tags in settings["suggestions"]]
        return cls(
            FeatureRows(arrays["features"]),
            Guesser(arrays["endings"], arrays["classes"]),
            [[known[index] for index in indices] for indices in settings["classes"]],
            [Edit(*edit) for edit in settings["edits"]],
        )

    def to_weights(self, graph: bytes) -> Weights:
        known: dict[Suggestion, int] = {}
        classes = [[known.setdefault(s, len(known)) for s in group] for group in self._classes]
        settings = {"edits": self.edits, "suggestions": list(known), "classes": classes}
        arrays = {
            "features": self._rows.keys,
            "endings": self._guesser.endings,
            "classes": self._guesser.classes,
        }
        return Weights(settings, {"lemmatizer": graph}, arrays)

    def __call__(self, word: str, tag: str) -> Reading:
        word = clean(word) or word
        base = unbound(word)
        row, suggested = self._rows(_word_features(word)) + self._tag_rows(tag), []
        for edit, described in self._suggestions(self._guesser(base.lower())):
            if edit.fits(base):
                row += described
                suggested.append(edit)
        return Reading(base, row + [UNKNOWN] * (SUGGESTED.stop - len(row)), suggested)


def _suggestions_by_form(lexicon: Lexicon | None) -> dict[str, tuple[Suggestion, ...]]:
    readings = defaultdict(list)
    for form, lemma, tag in lexicon() if lexicon else ():
        readings[form.lower()].append((edit_between(form, lemma), tag[:_TAG_PREFIX]))
    grouped: dict[frozenset[tuple[Edit, str]], tuple[Suggestion, ...]] = {}
    by_form = {}
    for form, found in readings.items():
        if (key := frozenset(found)) not in grouped:
            edits = sorted({edit for edit, _ in key})[:SUGGESTIONS]
            grouped[key] = tuple(
                Suggestion(edit, tuple(sorted(tag for its, tag in key if its == edit)))
                for edit in edits
            )
        by_form[form] = grouped[key]
    return by_form


class LemmaPredictor:
    """Works out each distinct word and tag once."""

    def __init__(self, weights: Weights) -> None:
        self._read = EditReader.from_weights(weights)
        self._graph = Graph(weights.graphs["lemmatizer"])
        self._edit_numbers = {edit: number for number, edit in enumerate(self._read.edits)}
        common = weights.settings.get("common", ())
        self._known: dict[tuple[str, str], str] = {
            (word, tag): lemma for word, tag, lemma in common
        }

    @classmethod
    def load(cls) -> Self:
        """Read the shipped weights, without importing spaCy."""
        return cls(Weights.from_pipeline(None, kind=KIND, version=FORMAT_VERSION))

    def __call__(self, tagged: Sequence[tuple[str, str]]) -> list[str]:
        if len(self._known) > _CACHED_LEMMAS:
            self._known = {}
        known = self._known  # Another thread may replace it meanwhile.
        new = [pair for pair in dict.fromkeys(tagged) if pair not in known]
        for first in range(0, len(new), _BATCH):
            batch = new[first : first + _BATCH]
            known.update(zip(batch, self._predict(batch), strict=True))
        return [*map(known.__getitem__, tagged)]

    def _predict(self, tagged: Sequence[tuple[str, str]]) -> list[str]:
        readings = [self._read(word, tag) for word, tag in tagged]
        choices, casings = self._graph(rows=np.array([r.row for r in readings], dtype=np.int32))
        learnt, suggested = np.split(choices, [len(self._read.edits)], axis=1)
        lemmas = []
        for row, (reading, best, chances, casing) in enumerate(
            zip(
                readings,
                learnt.argmax(axis=1).tolist(),
                suggested.tolist(),
                casings.argmax(axis=1).tolist(),
                strict=True,
            )
        ):
            if max(chances) > 0.5:  # No other edit can overtake it.
                edit = reading.suggested[chances.index(max(chances))]
            else:
                edit = self._choose(reading, best, learnt[row], chances)
            lemmas.append(_as_named(edit.apply(reading.base, _CASINGS[casing]), *tagged[row]))
        return lemmas

    def _choose(
        self, reading: Reading, best: int, learnt: np.ndarray, suggested: list[float]
    ) -> Edit:
        """The likeliest edit that fits. One that is both learnt and suggested has both chances."""
        edits = self._read.edits
        if not edits[best].fits(reading.base):
            best = next(n for n in np.argsort(-learnt).tolist() if edits[n].fits(reading.base))
        edit, highest = edits[best], learnt[best]
        for candidate, chance in zip(reading.suggested, suggested, strict=False):
            if (number := self._edit_numbers.get(candidate)) is not None:
                chance += learnt[number]
            if chance > highest:
                edit, highest = candidate, chance
        return edit


def _as_named(lemma: str, word: str, tag: str) -> str:
    """The î of a name is no old spelling: Sîrbu and Sârbu are two families."""
    if not tag.startswith("Np") or (typed := plain(word)) == (modern := modernize(typed)):
        return lemma
    letters = zip(lemma, modern, typed, strict=False)
    return "".join(old if new == same else new for new, same, old in letters) + lemma[len(typed) :]


def with_common_lemmas(weights: Weights, tagged: Sequence[tuple[str, str]]) -> Weights:
    """Store the network's answers for these words and tags, so that no run has to ask it."""
    lemmas = LemmaPredictor(weights)(tagged)
    common = [(*pair, lemma) for pair, lemma in zip(tagged, lemmas, strict=True)]
    return replace(weights, settings=weights.settings | {"common": common})
