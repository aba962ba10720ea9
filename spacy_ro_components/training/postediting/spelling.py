"""Learning the spell checker's vocabulary and n-grams from correct text."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from math import inf, log

import numpy as np

from spacy_ro_components.linguistics.hyphens import attachments
from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.linguistics.typos import MISSING_MARK
from spacy_ro_components.linguistics.verbatim import hide_verbatim
from spacy_ro_components.models.packing import pack
from spacy_ro_components.models.spelling.candidates import corrections
from spacy_ro_components.models.spelling.lexicon import key_of, shipped_lexicon
from spacy_ro_components.models.spelling.ngrams import STEPS_PER_NAT
from spacy_ro_components.models.spelling.vocabulary import (
    LETTERS,
    LINE_BREAK,
    LONGEST_WORD,
    NUMBER,
    TOKEN,
    Vocabulary,
    group_of,
    letter_triples,
    uniform,
)
from spacy_ro_components.models.weights import Weights

_DISCOUNT = 0.8
_FEWEST_PAIRS, _FEWEST_TRIPLES = 2, 3
_GROUPED_WORDS, _GROUPED_ENDINGS = 250, {3: 250, 2: 150}
# The share of a word's probability that comes from wordfreq's general Romanian.
_GENERAL = 0.4
# A word that the dictionary lacks is doubted if a likely slip makes it from one that is this
# much more common, as a natural logarithm.
_LIKELY_SLIP, _MARGIN, _MANY_FILES = 9.0, 2.0, 7


def train_spelling(
    sources: Mapping[str, Sequence[str]], dictionary: Collection[str], general: Mapping[str, float]
) -> Weights:
    """`sources` are files of lines; `general` gives words their frequencies in other text."""
    tokens, text, spread = _read(sources.values())
    uses = dict(zip(tokens, np.bincount(text).tolist(), strict=True))
    after_word = text[1:][np.array([token[0].isalnum() for token in tokens])[text[:-1]]]
    inside = dict(zip(tokens, np.bincount(after_word, minlength=len(tokens)).tolist(), strict=True))
    weights = _admit(uses, inside, spread, dictionary, general)
    doubted = _doubted(weights, dictionary, _joined_pairs(tokens, text), spread)
    weights = {word: weight for word, weight in weights.items() if word not in doubted}
    tables = _word_tables(weights)

    vocabulary = Vocabulary(tables, [], shipped_lexicon())
    bare = [strip_diacritics(uniform(token.lower())) for token in tokens]
    groups = _groups(bare, uses.values())
    group_numbers = {group: number for number, group in enumerate(groups, 1)}
    numbers = np.array([vocabulary.numbers.get(word, len(weights)) for word in bare])
    grouped = np.array([group_of(word, group_numbers) for word in bare])
    tables |= _ngram_tables(numbers[text], size=len(weights) + 1)
    tables["affinities"] = _affinities(grouped[text], size=len(groups) + 1)
    # What neither these tables nor the restorer's hold is only ever recognised, by its hash.
    lexicon = vocabulary.lexicon
    rare = (w for w in dictionary if w not in lexicon.spellings(strip_diacritics(w)))
    tables["rare_keys"] = np.unique([0, *(key_of(word) for word in rare if word not in weights)])
    settings = {"groups": groups, "doubted": {word.lower(): doubted[word] for word in doubted}}
    return Weights(settings, arrays={"tables": pack(tables)})


def _read(sources: Iterable[Sequence[str]]) -> tuple[list[str], np.ndarray, Counter[str]]:
    """Return the distinct tokens, the text as their numbers, and how many files have each word."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    spread: Counter[str] = Counter()
    parts = []
    for lines in sources:
        text = hide_verbatim("\n".join(["", *lines, ""]))
        tokens = TOKEN.findall(text.replace("\n", LINE_BREAK * 2))
        parts.append(np.fromiter(map(numbers.__getitem__, tokens), np.int64, len(tokens)))
        spread.update({uniform(token.lower()) for token in set(tokens)})
    return list(numbers), np.concatenate(parts), spread


def _admit(
    uses: Mapping[str, int],
    inside: Mapping[str, int],
    spread: Mapping[str, int],
    dictionary: Collection[str],
    general: Mapping[str, float],
) -> dict[str, float]:
    """Return the log probability of each word that seems real. A name has its capitals."""
    cases: defaultdict[str, list[str]] = defaultdict(list)
    for token in uses:
        cases[uniform(token.lower())].append(token)
    total, weights = sum(uses.values()), {}
    for word in sorted({*cases, *(word for word in general if word in dictionary)}):
        seen = sum(uses[token] for token in cases[word])
        usual = max(cases[word], key=inside.__getitem__, default=word)
        is_name = usual.lower() == word != usual and inside[usual] > 3 * inside.get(word, 0)
        witnesses = spread.get(word, 0) + (word in general)
        if word in dictionary or word in (NUMBER, LINE_BREAK):
            is_name = is_name and inside[usual] >= 10 * (inside.get(word, 0) + 0.3)
        elif (
            not word
            or len(word) >= LONGEST_WORD
            or (witnesses < 2 and seen < (2 if is_name else 20))
        ):
            continue
        # wordfreq cuts words at hyphens, and counts those that were typed without diacritics.
        own = max(seen, 0.5) / total
        elsewhere = min(general.get(word, 0 if word.isalpha() else own), 20 * own)
        weights[usual if is_name else word] = log(own + _GENERAL * (elsewhere - own))
    return weights


def _doubted(
    weights: Mapping[str, float],
    dictionary: Collection[str],
    joined: Mapping[str, float],
    spread: Mapping[str, int],
) -> dict[str, float]:
    """Return the words that the dictionary lacks, and that seem to be slips for commoner ones."""
    vocabulary = Vocabulary(_word_tables(weights), [], shipped_lexicon())

    def is_slip(word: str) -> bool:
        lower = word.lower()
        if lower in dictionary or not word[0].isalpha():
            return False
        bare = strip_diacritics(lower)
        readings = vocabulary.readings(bare)
        rivals = [r.weight + r.share for r in readings if r.spelling.islower() == word.islower()]
        rivals.append(joined.get(word, -inf) if len(word) > 3 else -inf)
        # Names, abbreviations, "m-ai" and what many files use may well resemble a commoner word.
        is_plain = word.islower() and len(word) > 3 and not attachments(bare)
        if is_plain and spread[lower] < _MANY_FILES:
            found = corrections(vocabulary, word, MISSING_MARK, two_edits=False)
            rivals += [each.prior + each.cost for each in found if each.cost < _LIKELY_SLIP]
        return max(rivals) > weights[word] + _MARGIN

    return {word: round(weights[word]) for word in weights if dictionary and is_slip(word)}


def _joined_pairs(tokens: Sequence[str], text: np.ndarray) -> dict[str, float]:
    """Return the log probabilities of common pairs, written as one word: "deasemenea"."""
    pairs, counts = np.unique(text[:-1] * len(tokens) + text[1:], return_counts=True)
    common = np.flatnonzero(counts > _FEWEST_TRIPLES)
    common = common[counts[common].argsort()]
    firsts, seconds = (column.tolist() for column in np.divmod(pairs[common], len(tokens)))
    words = (tokens[first] + tokens[second] for first, second in zip(firsts, seconds, strict=True))
    return dict(zip(words, np.log(counts[common] / len(text)).tolist(), strict=True))


def _word_tables(weights: Mapping[str, float]) -> dict[str, np.ndarray]:
    rows = sorted((strip_diacritics(word.lower()), -weights[word], word) for word in weights)
    triples = [triple for bare, _, _ in rows for triple in letter_triples(bare)]
    letters = np.bincount(triples, minlength=LETTERS**3).reshape(-1, LETTERS) + 0.05
    return {
        "spellings": np.frombuffer("\n".join(row[2] for row in rows).encode(), np.uint8),
        "weights": _quantise(np.exp([-row[1] for row in rows])),
        "letters": _quantise(letters / letters.sum(1, keepdims=True)).ravel(),
    }


def _groups(bare: Sequence[str], uses: Iterable[int]) -> list[str]:
    words: Counter[str] = Counter()
    for word, used in zip(bare, uses, strict=True):
        words[word] += used
    groups = [word for word, _ in words.most_common(_GROUPED_WORDS)]
    for length, most in _GROUPED_ENDINGS.items():
        taken = dict.fromkeys(groups, 1)
        endings: Counter[str] = Counter()
        for word, used in words.items():
            if not group_of(word, taken):
                endings[f" {word[-length:]}"] += used
        groups += [ending for ending, _ in endings.most_common(most)]
    return groups


def _affinities(groups: np.ndarray, size: int) -> np.ndarray:
    """How much more often than by chance one group follows another, as a logarithm."""
    seen = np.bincount(groups[:-1] * size + groups[1:], minlength=size * size).reshape(size, size)
    expected = np.outer(seen.sum(1), seen.sum(0)) / seen.sum()
    halves = np.rint(2 * np.log((seen + 1) / (expected + 1)))  # Finer steps are only noise.
    return (halves * STEPS_PER_NAT / 2).astype(np.int8)


def _ngram_tables(text: np.ndarray, size: int) -> dict[str, np.ndarray]:
    pair_keys, pair_shares, word_backoffs = _discounted(
        text[:-1], text[1:], size, size, _FEWEST_PAIRS
    )
    keys = text[:-2] * size + text[1:-1]
    pairs = pair_keys.searchsorted(keys).clip(max=len(pair_keys) - 1)
    kept = pair_keys[pairs] == keys
    triple_keys, triple_shares, pair_backoffs = _discounted(
        pairs[kept], text[2:][kept], len(pair_keys), size, _FEWEST_TRIPLES
    )
    return {
        "word_backoffs": word_backoffs,
        "pair_keys": pair_keys,
        "pair_shares": pair_shares,
        "pair_backoffs": pair_backoffs,
        "triple_keys": triple_keys,
        "triple_shares": triple_shares,
    }


def _discounted(
    contexts: np.ndarray, words: np.ndarray, context_count: int, size: int, fewest: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the n-grams that are kept, their probabilities, and what each context has left."""
    keys, counts = np.unique(contexts * size + words, return_counts=True)
    unknown = size - 1
    kept = (counts >= fewest) & (keys % size != unknown)
    if context_count == size:
        kept &= keys // size != unknown
    keys, counts = keys[kept], counts[kept]
    shares = (counts - _DISCOUNT) / np.bincount(contexts)[keys // size]
    left = 1 - np.bincount(keys // size, shares, context_count)
    return keys, _quantise(shares), _quantise(left)


def _quantise(probabilities: np.ndarray) -> np.ndarray:
    return np.rint(-STEPS_PER_NAT * np.log(probabilities)).clip(0, 255).astype(np.uint8)
