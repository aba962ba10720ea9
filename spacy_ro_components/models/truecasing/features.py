"""What the truecaser is told of each word in lower case, and of its neighbours."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from spacy_ro_components.linguistics.letters import replace_cedillas, strip_diacritics
from spacy_ro_components.linguistics.verbatim import hide_verbatim
from spacy_ro_components.models.diacritics.statistics import Statistics, find, mix
from spacy_ro_components.models.diacritics.words import SENTENCE_END, SIGN, Words, split_words
from spacy_ro_components.models.spelling.lexicon import key_of

LOWER, TITLE, UPPER = range(3)
CASES = 3
TRAIT_ROWS, NGRAM_ROWS = 20_000, 1 << 18
REACH = 6

_COMMON = 42  # Sixteen in a million words.
_LINKING = 58  # The frequency of "de", "al" and their like.
_PHRASE_BITS = 28
_DIGIT, _STOP = "ǂǁ"  # Letters that have no case.
_INITIAL_STOP = re.compile(r"(?<=(?<![\w.@/])[^\W\d])\.(?=[a-z]{2}\b)")
_ROMAN = re.compile(r"x{0,3}(?:i[xv]|v?i{0,3})")
_FOREIGN_LETTERS = re.compile(r"[kqwy]|([^aeiou])\1|[stp]h|ck|oo|[^a-z]")
_CONSONANT, _VOWEL = re.compile("[^aeiouy]"), re.compile("[aeiouy]")


@dataclass(frozen=True)
class CaseCounts:
    """How often a word had each case inside a sentence: anywhere, or in a certain phrase."""

    keys: np.ndarray
    counts: np.ndarray  # [words, CASES]

    def of(self, keys: np.ndarray) -> np.ndarray:
        rows, found = find(self.keys, keys)
        return self.counts[rows] * (found & (keys > 0))[..., None]


def read_words(hidden: str) -> Words:
    """Split a text in which every line ends a sentence."""
    return split_words(re.sub("[\r\n]", SENTENCE_END, replace_cedillas(lower_case(hidden))))


def lower_case(text: str) -> str:
    """Keep every offset, which `str.lower` does not."""
    return text.replace("İ", "i").lower()


def hide_addresses(text: str) -> str:
    """Hide what is to stay as it is. "h1n1" and "î.hr." only look like it."""
    disguised = _INITIAL_STOP.sub(_STOP, re.sub(r"\d", _DIGIT, text))
    return hide_verbatim(disguised).replace(_DIGIT, "0").replace(_STOP, ".")


def counted_keys(words: Words, statistics: Statistics) -> np.ndarray:
    """Return [words, 5]: the key of each word, and of the phrases that it ends and begins.

    They are pairs, and triples round a linking word. Only a word of the dictionary needs them,
    and the others get 0.
    """
    keys, first, which = np.unique(words.keys, return_index=True, return_inverse=True)
    rows, found = statistics.spellings(keys)
    listed = (statistics.classes[rows] * found).any(1)[which]
    links = ((statistics.frequencies[rows] * found).max(1) >= _LINKING)[which]
    stems = np.array([_stem(words.forms[i]) for i in first.tolist()])
    stem = np.where(words.shapes < SIGN, stems[which], words.keys)
    columns = [words.keys]
    for side in 1, -1:
        pair = mix(side + 2, stem, np.roll(stem, side))
        triple = mix(pair, np.roll(stem, 2 * side)) * np.roll(links, side)
        columns += [(phrase >> 32 - _PHRASE_BITS) * listed for phrase in (pair, triple)]
    return np.stack(columns, axis=1)


def extract(
    words: Words, all_counts: np.ndarray, statistics: Statistics, *, style: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Return each word's rows among the traits, and among the n-grams.

    `all_counts` is [words, 5, CASES]. Training gives a `style` to text whose capitals, like those
    of statutes, are not to be imitated.
    """
    keys, first, which = np.unique(words.keys, return_index=True, return_inverse=True)
    rows, found = statistics.spellings(keys)
    grammar = (statistics.classes[rows] * found).max(1)
    lemma = np.log1p((statistics.lemma_counts[rows] * found).max(1)) // 1.5
    general = (statistics.frequencies[rows] * found).max(1)
    abroad = statistics.frequencies_abroad(keys)
    listed, common = grammar > 0, general >= _COMMON
    stem, look, *letters = np.array([_letters(words.forms[i][:30]) for i in first.tolist()]).T
    of_spelling = _rows(
        TRAIT_ROWS,
        (np.where(common | (words.shapes[first] >= SIGN), keys, 0),),
        (grammar,),
        (lemma, listed),
        (general // 5, listed),
        (abroad[:, 0] // 6, abroad.max(1) // 10, listed),
        (look, listed),
        *((ending, listed) for ending in words.endings[first, :2].T),
        (np.where(listed, stem, words.endings[first, 2]),),
    )
    # The letters of a word that the dictionary lacks tell whether it is Romanian.
    of_letters = np.where(listed | common, 0, mix(np.array(letters)) % TRAIT_ROWS).T

    listed, key = listed[which], words.keys
    counts = all_counts[:, 0]
    capitals = counts[:, TITLE] + counts[:, UPPER]
    lower = counts[:, LOWER] * ((capitals > 0) | ~listed)
    leaning = np.rint(1.5 * np.log((capitals + 0.3) / (lower + 0.3))).clip(-9, 6) + 9
    support = np.log2(1 + capitals + lower).clip(0, 6) // 1.5
    acronym = np.rint(3 * counts[:, UPPER] / (capitals + 0.1))
    of_use = _rows(
        TRAIT_ROWS, (leaning, support, listed, 1), (acronym, support, 2), (words.attached, style, 3)
    )
    capitals, lower = all_counts[:, 1:, TITLE:].sum(2), all_counts[:, 1:, LOWER]
    leaning = np.rint(np.log((capitals + 0.3) / (lower + 0.3))).clip(-4, 3) + 5
    in_phrases = leaning * 3 + (capitals > 1) + (capitals > 4)
    of_phrases = _rows(TRAIT_ROWS, *((column, 4, 4) for column in (in_phrases * (capitals > 0)).T))
    before, after = np.roll(key, 1), np.roll(key, -1)
    ngrams = _rows(
        NGRAM_ROWS,
        (key, words.marks),
        (key, style),
        (before, key),
        (key, after),
    )
    traits = np.hstack([of_spelling[which], of_letters[which], of_use, of_phrases])
    return traits.astype(np.uint16), ngrams


def _rows(size: int, *features: tuple[np.ndarray | int, ...]) -> np.ndarray:
    return np.stack([mix(n, *parts) for n, parts in enumerate(features, 1)], axis=1) % size


def _stem(form: str) -> int:
    return key_of(strip_diacritics(form[:6]))


@lru_cache(maxsize=1 << 16)
def _letters(form: str) -> tuple[int, ...]:
    """Hash a word's stem, its look, its run of vowels and consonants, and its first triples."""
    bare = strip_diacritics(form) if form.isalpha() else ""
    look = min(len(bare), 12), bool(_ROMAN.fullmatch(bare)), bool(_FOREIGN_LETTERS.search(bare))
    shape = _VOWEL.sub("A", _CONSONANT.sub("b", bare))[:6]
    triples = (f" {bare} "[at : at + 3] for at in range(7))
    return tuple(map(key_of, (bare[:5], str(look), shape, *triples)))
