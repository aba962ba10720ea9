"""How likely each spelling of each word is, whatever diacritics were typed."""

from dataclasses import dataclass

import numpy as np

from spacy_ro_components.models.diacritics.features import Features, extract, extract_letters
from spacy_ro_components.models.diacritics.statistics import Statistics
from spacy_ro_components.models.diacritics.words import BREAK, Words
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.weights import Weights

_MAX_SENTENCE_WORDS = 160
_BATCH_SENTENCES = 24


@dataclass(frozen=True)
class Spellings:
    marks: np.ndarray  # [words, CANDIDATES]
    probabilities: np.ndarray  # [words, CANDIDATES]
    features: Features


class Speller:
    def __init__(self, weights: Weights) -> None:
        self._statistics = Statistics.unpack(weights.arrays["statistics"])
        self._encoder = Graph(weights.graphs["encoder"])
        self._spellings = Graph(weights.graphs["spellings"])
        self._letters = Graph(weights.graphs["letters"])
        self._width = int(weights.settings["width"])

    def by_counts(self, words: Words) -> Spellings:
        """A first opinion, with no context. A word that was never seen is taken as typed."""
        features = extract(words, self._statistics)
        marks, uses = features.marks.copy(), features.uses.copy()
        unknown = ~features.possible.any(1)
        marks[unknown, -1], uses[unknown, -1] = words.marks[unknown], 1
        return Spellings(marks, uses / uses.sum(1, keepdims=True), features)

    def in_context(self, words: Words, first: Spellings, doubted: np.ndarray) -> Spellings:
        """Have the network judge the `doubted` words, which are whole sentences."""
        features = first.features
        context = self._encode(words, features, doubted)
        scores = np.where(features.possible, 0, -np.inf)
        scores[~features.possible.any(1), -1] = 0
        open_ = features.open & doubted[:, None]
        if len(at := np.flatnonzero(open_.any(1))):
            rows, measures = features.describe(open_)
            scores[open_] = self._spellings(
                context=context[at],
                words=np.nonzero(open_[at])[0],
                rows=rows,
                measures=measures,
            )[0]
        marks = np.where(doubted[:, None], features.marks, first.marks)
        if len(at := np.flatnonzero(doubted & words.markable & ~features.known)):
            marks[at, -4:], scores[at, -4:] = self._spell_out(words, at, context[at])
        chances = np.where(doubted[:, None], np.exp(_log_softmax(scores)), first.probabilities)
        return Spellings(marks, chances, features)

    def _encode(self, words: Words, features: Features, doubted: np.ndarray) -> np.ndarray:
        """Read each doubted sentence with the break on either side of it."""
        cuts = np.flatnonzero(words.shapes == BREAK)
        for long in np.flatnonzero(np.diff(cuts) > _MAX_SENTENCE_WORDS)[::-1]:
            inside = np.arange(cuts[long], cuts[long + 1], _MAX_SENTENCE_WORDS)[1:]
            cuts = np.insert(cuts, long + 1, inside)
        lengths = np.diff(cuts) + 1
        order = np.argsort(-lengths, kind="stable")
        order = order[doubted[cuts[order]]]
        context = np.zeros((len(words), self._width), np.float32)
        for first in range(0, len(order), _BATCH_SENTENCES):
            batch = order[first : first + _BATCH_SENTENCES]
            steps = np.arange(lengths[batch[0]])[:, None]
            inside = steps < lengths[batch]
            at = (cuts[batch] + steps) * inside
            states = self._encoder(words=features.words[at], lengths=lengths[batch])[0]
            context[at[inside]] = states[inside]
        return context

    def _spell_out(
        self, words: Words, at: np.ndarray, context: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Offer four spellings of each unknown word, with their log probabilities.

        They are the best that keeps the typed marks, the same with its least sure letter
        changed, the word as typed and the bare word.
        """
        letters = extract_letters([words.forms[i] for i in at])
        scores = self._letters(context=context, words=letters.words, windows=letters.windows)[0]
        scores = _log_softmax(np.where(letters.possible, scores, -np.inf))
        index = np.arange(len(scores))
        firsts = np.flatnonzero(np.diff(letters.words, prepend=-1))
        typed = words.marks[at][letters.words] >> letters.shifts & 3
        likeliest, next_likeliest = np.argsort(-scores, axis=1).T[:2]
        best = np.where(typed > 0, typed, likeliest)
        doubt = np.where(typed > 0, -np.inf, scores[index, next_likeliest])
        least_sure = (doubt == np.maximum.reduceat(doubt, firsts)[letters.words]) & (typed == 0)
        values = np.stack([best, np.where(least_sure, next_likeliest, best), typed, 0 * best], 1)
        marks = np.add.reduceat(values << letters.shifts[:, None], firsts)
        totals = np.add.reduceat(scores[index[:, None], values], firsts)
        repeated = np.tril(marks[:, :, None] == marks[:, None], -1).any(2)
        return marks, np.where(repeated, -np.inf, totals)


def _log_softmax(scores: np.ndarray) -> np.ndarray:
    scores = scores - scores.max(1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(1, keepdims=True))
