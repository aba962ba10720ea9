"""Checking a line of Romanian: find the non-words, propose edits, and rank them in context."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache, partial
from itertools import islice
from math import inf
from typing import NamedTuple

from spacy_ro_components.linguistics.letters import standardize, strip_diacritics
from spacy_ro_components.linguistics.typos import MISSING_MARK
from spacy_ro_components.models.packing import unpack
from spacy_ro_components.models.spelling import candidates
from spacy_ro_components.models.spelling.candidates import Candidate
from spacy_ro_components.models.spelling.findings import Misspelling, in_case_of, rank
from spacy_ro_components.models.spelling.lexicon import is_among, key_of, shipped_lexicon
from spacy_ro_components.models.spelling.ngrams import CONTEXT, Ngrams, Word
from spacy_ro_components.models.spelling.vocabulary import (
    LINE_BREAK,
    LONGEST_WORD,
    TOKEN,
    Vocabulary,
    uniform,
)
from spacy_ro_components.models.weights import Weights

# Log probabilities: that a word is right but in no list, and that it is of another language.
_UNLISTED, _UNLISTED_NAME, _UNLISTED_OR_NAME, _FOREIGN = -6.0, -1.0, -3.0, -7.0
_RARE_WORD = -18.5
# A word this much rarer than the same with diacritics is taken to lack them: "si", "in".
_RARE_SPELLING = -4.5
_LAST_LATIN_LETTER = "ɏ"
_LONGEST_ACRONYM = 5
# What it costs to take a word with a capital for a common word, and the other way round.
_NOT_A_NAME, _MISSING_CAPITAL = 3.0, 4.0
# A line that is full of unknown words is not a line of misspelt Romanian.
_STRANGE_LINE = 12.0
# Anything but a plain non-word is reported only if its first suggestion is this likely.
_LIKELY, _LIKELY_FOR_NAME = 0.5, 0.1
_TITLES = "dna", "dra", "prof", "ing", "gen", "str"
_BATCH = 256


class Verdict(IntEnum):
    SIGN = auto()  # Or a number, or a word in another alphabet.
    RIGHT = auto()
    UNMARKED = auto()  # Right but for missing diacritics.
    NAME = auto()  # In lower case.
    POSSIBLE = auto()  # Foreign, or made from another word.
    UNKNOWN = auto()


_POSSIBLE = Verdict.NAME, Verdict.POSSIBLE


class Entry(NamedTuple):
    lower: str
    bare: str
    word: Word
    verdict: Verdict
    evidence: float = -inf  # The log probability of a doubtful word that has been seen.


class _Doubt(NamedTuple):
    """Some tokens, and what they may stand for."""

    first: int
    after: int
    candidates: Sequence[Candidate]


class Line:
    """A line's tokens, and what they tell of how it was typed."""

    def __init__(self, text: str, checker: "Romanian", *, diacritics: bool) -> None:
        self.text = text
        self.tokens = list(TOKEN.finditer(text))
        self.entries = [checker.look_up(token[0]) for token in self.tokens]
        self.words = [entry for entry in self.entries if entry.verdict is not Verdict.SIGN]
        self.diacritics = diacritics
        self.is_bare = all(entry.lower == entry.bare for entry in self.words)
        self.missing_mark = MISSING_MARK if diacritics and not self.is_bare else 0.1
        self.has_case = not text.islower() and not text.isupper()
        self.right = [Verdict.RIGHT]
        self.right += [Verdict.UNMARKED] * (not diacritics) + [Verdict.NAME] * (not self.has_case)
        strangers = sum([e.verdict in (Verdict.POSSIBLE, Verdict.UNKNOWN) for e in self.words])
        self.strangeness = _STRANGE_LINE * max(strangers - 2, 0) / (len(self.words) + 1)

    def lacks_diacritics(self) -> bool:
        """Whether it should have some, and has none."""
        unmarked = any(entry.verdict is Verdict.UNMARKED for entry in self.words)
        return self.diacritics and self.is_bare and unmarked

    def is_capitalised(self, at: int) -> bool:
        """Whether it has a capital that the start of a sentence does not explain."""
        if not self.has_case or not self.tokens[at][0][0].isupper():
            return False
        if at > 1 and self.entries[at - 1].bare == ".":
            abbreviation = self.tokens[at - 2][0]  # Dl., prof., I.
            return len(abbreviation) < 3 or abbreviation.lower() in _TITLES
        return at > 0 and self.entries[at - 1].bare not in '.!?"-:…'

    def is_acronym(self, at: int) -> bool:
        typed = self.tokens[at][0]
        short = self.has_case and typed.isupper() and 1 < len(typed) <= _LONGEST_ACRONYM
        return short and self.entries[at].verdict is not Verdict.UNMARKED

    def is_spaced_word(self, at: int) -> bool:
        """Whether it is a word, and one space comes before it."""
        gap = self.text[self.tokens[at - 1].end() : self.tokens[at].start()]
        return gap == " " and self.entries[at].verdict is not Verdict.SIGN


class Romanian:
    def __init__(self, weights: Weights) -> None:
        tables = unpack(weights.arrays["tables"])
        self.vocabulary = Vocabulary(tables, weights.settings["groups"], shipped_lexicon())
        self._ngrams = Ngrams(tables)
        self._rare_keys = tables["rare_keys"]
        self._doubted: dict[str, float] = dict(weights.settings["doubted"])
        remember = lru_cache(maxsize=1 << 15)
        self.look_up = remember(self._look_up)
        self._corrections = remember(partial(candidates.corrections, self.vocabulary))
        self._respellings = remember(partial(candidates.respellings, self.vocabulary))
        self._confusions = remember(partial(candidates.confusions, self.vocabulary))

    def check(self, line: Line) -> list[Misspelling]:
        edge = [self.look_up(LINE_BREAK).word] * CONTEXT
        words = [*edge, *(self._as_typed(line, at) for at in range(len(line.entries))), *edge]
        doubts = self._doubts(line)
        gains: dict[tuple[int, int], list[tuple[float, str]]] = {}
        while batch := list(islice(doubts, _BATCH)):
            phrases = []
            for first, after, found in batch:
                left, right = (
                    words[first : first + CONTEXT],
                    words[after + CONTEXT : after + 2 * CONTEXT],
                )
                phrases.append(words[first : after + 2 * CONTEXT])
                phrases += [[*left, *candidate.words, *right] for candidate in found]
            scores = iter(self._ngrams.score(phrases).tolist())
            for doubt in batch:
                kept = next(scores)
                gains[doubt[:2]] = [
                    (next(scores) - kept - _cost(line, doubt, candidate), candidate.text)
                    for candidate in doubt.candidates
                ]
        return _choose(line, gains)

    def _look_up(self, token: str) -> Entry:
        lower = uniform(token.lower() if token.isascii() else standardize(token).lower())
        bare = strip_diacritics(lower)
        vocabulary = self.vocabulary
        commonest = vocabulary.commonest(bare)
        if not bare[:1].isalpha() or bare[0] > _LAST_LATIN_LETTER or len(token) >= LONGEST_WORD:
            return Entry(lower, bare, commonest or vocabulary.unknown(""), Verdict.SIGN)
        if commonest and commonest.spelling in (lower, token):
            return Entry(lower, bare, commonest, Verdict.RIGHT)
        readings = vocabulary.readings(bare) or ("-" in bare and vocabulary.compounds(bare)) or []
        typed = next((word for word in readings if word.spelling.lower() == lower), None)
        marked = next((word for word in readings if _adds_marks(word.spelling, lower)), None)
        is_name = typed and not typed.spelling.islower() and token.islower()
        if typed and not is_name and (not marked or typed.share > _RARE_SPELLING):
            return Entry(lower, bare, typed, Verdict.RIGHT)
        seen = typed.weight + typed.share if typed else self._doubted.get(lower, -inf)
        if marked:
            return Entry(lower, bare, marked, Verdict.UNMARKED, seen)
        if typed:
            return Entry(lower, bare, typed, Verdict.NAME, seen)
        word = vocabulary.unknown(bare)
        if len(bare) == 1 or is_among(self._rare_keys, key_of(lower)):
            return Entry(lower, bare, word._replace(weight=_RARE_WORD), Verdict.RIGHT)
        if lower == bare and (abroad := vocabulary.lexicon.weight_abroad(bare)) is not None:
            return Entry(lower, bare, word, Verdict.POSSIBLE, max(seen, abroad + _FOREIGN))
        if (derived := vocabulary.derived_weight(lower)) is not None:
            return Entry(lower, bare, word, Verdict.POSSIBLE, max(seen, derived))
        return Entry(lower, bare, word, Verdict.UNKNOWN, seen)

    def _as_typed(self, line: Line, at: int) -> Word:
        """The word with the probability that it is right as it stands."""
        _, bare, word, verdict, evidence = line.entries[at]
        if verdict is Verdict.SIGN or verdict in line.right:
            return word
        if verdict in (Verdict.UNMARKED, Verdict.NAME):
            word = self.vocabulary.unknown(bare)
        if line.is_capitalised(at):
            chance = _UNLISTED_NAME
        elif line.has_case and line.tokens[at][0].islower():
            chance, evidence = _UNLISTED, evidence - _MISSING_CAPITAL * (verdict is Verdict.NAME)
        else:
            chance = _UNLISTED_OR_NAME
        return word._replace(weight=max(word.weight + chance, evidence) + line.strangeness)

    def _doubts(self, line: Line) -> Iterator[_Doubt]:
        vocabulary, entries, mark = self.vocabulary, line.entries, line.missing_mark
        for at, (lower, bare, _, verdict, _) in enumerate(entries):
            if verdict is Verdict.SIGN or line.is_acronym(at):
                continue
            if verdict in line.right:
                if "-" in bare or bare in vocabulary.hyphenated:
                    yield _Doubt(at, at + 1, self._confusions(lower, mark))
            elif verdict is Verdict.UNMARKED and line.is_bare:
                yield _Doubt(at, at + 1, self._respellings(lower, mark))
            else:
                yield _Doubt(at, at + 1, self._corrections(lower, mark))
            if at + 1 == len(entries):
                break
            following = entries[at + 1]
            joined = bare + following.bare
            if verdict in line.right and following.verdict in line.right:
                if joined not in vocabulary.numbers and joined not in vocabulary.hyphenated:
                    continue
                propose = self._confusions
            else:
                propose = self._respellings
            if line.is_spaced_word(at + 1) and (
                found := propose(f"{lower} {following.lower}", mark)
            ):
                yield _Doubt(at, at + 2, found)


def _adds_marks(spelling: str, typed: str) -> bool:
    letters = zip(typed, spelling.lower(), strip_diacritics(spelling.lower()), strict=True)
    return spelling.lower() != typed and all(a in (b, c) for a, b, c in letters)


def _cost(line: Line, doubt: _Doubt, candidate: Candidate) -> float:
    cost, is_name = candidate.cost, not candidate.words[0].spelling.islower()
    if line.is_capitalised(doubt.first):
        cost += _NOT_A_NAME * (not is_name)
    elif is_name and line.has_case and line.tokens[doubt.first][0].islower():
        cost += _MISSING_CAPITAL
    if doubt.after - doubt.first > 1 and line.is_capitalised(doubt.first + 1):
        cost += _NOT_A_NAME
    return cost


def _choose(line: Line, gains: dict[tuple[int, int], list[tuple[float, str]]]) -> list[Misspelling]:
    """Of doubts that overlap, the one with the most to gain is reported."""
    best = {span: max(found, default=(-1e9, ""))[0] for span, found in gains.items()}
    taken: set[int] = set()
    misspellings = []
    for first, after in sorted(best, key=best.__getitem__, reverse=True):
        least = _least_probability(line, first, after)
        if not taken.isdisjoint(range(first, after)) or (least >= 0.5 and best[first, after] < 0):
            continue
        start = line.tokens[first].start()
        typed = line.text[start : line.tokens[after - 1].end()]
        if after - first > 1 and best[first, after] < sum(
            max(best.get((at, at + 1), 0), 0) for at in range(first, after)
        ):
            continue  # The two words are better mended apart.
        written = [(gain, _write(line, typed, text)) for gain, text in gains[first, after]]
        if (misspelling := rank(start, typed, written)).probability >= least:
            taken.update(range(first, after))
            misspellings.append(misspelling)
    return sorted(misspellings)


def _least_probability(line: Line, first: int, after: int) -> float:
    verdicts = [entry.verdict for entry in line.entries[first:after]]
    if all(verdict in line.right or verdict in _POSSIBLE for verdict in verdicts):
        return _LIKELY
    return _LIKELY_FOR_NAME if len(verdicts) > 1 or line.is_capitalised(first) else 0.0


def _write(line: Line, typed: str, meant: str) -> str:
    if line.is_bare and not line.diacritics:
        meant = strip_diacritics(meant)
    return in_case_of(typed, meant if line.has_case else meant.lower())
