"""The readers and the scorer that `configs/pronouncer.cfg` names."""

import lzma
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_ro_components.linguistics.pronouncing import word_classes
from spacy_ro_components.linguistics.pronouncing.phonemes import phonemes_of
from spacy_ro_components.linguistics.pronouncing.respelling import Query, spelling_of
from spacy_ro_components.pipeline.pronouncer import GOLD
from spacy_ro_components.training.pronouncing.lexicon import Entry, build_lexicon, read_common_words

Reader = Callable[[Language], Iterable[Example]]

TEXTS = "open/text"
TREEBANK = "open/ud_rrt/ro_rrt-ud-train.conllu.xz"

_CHARACTERS_PER_TEXT = 1_500_000
_COMMON_WORD_COUNT = 100
_HELD_OUT_ONE_IN = 100
# How likely a reading is beside a homograph, before the treebank has its say.
_PRIORS = {word_classes.PERFECT: 0.15, word_classes.INFINITIVE: 0.3, word_classes.IMPERFECT: 0.3}
_WRONG_CLASSES = (
    *("Ncms", "Ncmp", "Ncfs", "Ncfp", word_classes.PROPER_NOUN, word_classes.ADJECTIVE),
    *(word_classes.DETERMINER, word_classes.OTHER, word_classes.PRESENT, word_classes.PERFECT),
    *(word_classes.INFINITIVE, word_classes.IMPERFECT, word_classes.PARTICIPLE),
)


def training_reader(data: Path, words_per_example: int) -> Reader:
    """An endless sample of the lexicon, in which frequent words come more often."""

    def read(nlp: Language) -> Iterator[Example]:
        entries, weights, is_sure = _training_set(Path(data))
        return sample_examples(entries, weights, is_sure, words_per_example)

    return read


def held_out_reader(data: Path) -> Reader:
    """The forms of one rare lemma in a hundred, which training leaves out."""
    return lambda nlp: [tagged_example(nlp, _split(Path(data))[1])]


def make_scorer() -> Callable[..., dict[str, Any]]:
    return _score


def sample_examples(
    entries: Sequence[Entry], weights: np.ndarray, is_sure: Sequence[bool], size: int
) -> Iterator[Example]:
    """Words marked `is_sure` have one reading, and are taught to keep it under a wrong tag."""
    bounds = np.cumsum(weights)
    vocab = Vocab()  # With no lexical attributes to compute for half a million words.
    while True:
        gold = []
        for index in np.searchsorted(bounds, np.random.random(size) * bounds[-1]).tolist():
            respelling, word_class, lemma = entries[index]
            chance = random.random()
            if chance < 0.2:
                word_class, lemma = word_classes.UNKNOWN, ""
            elif not word_class or (is_sure[index] and chance < 0.45):
                word_class, lemma = random.choice(_WRONG_CLASSES), ""
            elif chance > 0.85:
                word_class, lemma = word_classes.broad_class(word_class), ""
            elif chance > 0.65:
                lemma = ""
            gold.append((Query(spelling_of(respelling), word_class, lemma), respelling))
        words = [query.spelling for query, _ in gold]
        yield Example(Doc(vocab, words), Doc(vocab, words, user_data={GOLD: gold}))


def tagged_example(nlp: Language, entries: Sequence[Entry]) -> Example:
    gold = [(Query(spelling_of(e.respelling), e.word_class), e.respelling) for e in entries]
    words, tags = [query.spelling for query, _ in gold], [query.word_class for query, _ in gold]
    return Example(Doc(nlp.vocab, words, tags=tags), Doc(nlp.vocab, words, user_data={GOLD: gold}))


def _score(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    right = [
        token._.pronunciation == [phonemes_of(respelling)]
        for example in examples
        for token, (_, respelling) in zip(
            example.predicted, example.reference.user_data[GOLD], strict=True
        )
    ]
    return {"pronunciation_acc": sum(right) / len(right) if right else None}


@lru_cache(maxsize=1)
def _split(data: Path) -> tuple[list[Entry], list[Entry]]:
    entries, counts = build_lexicon(data), _word_counts(data)
    lemmas = {entry.lemma for entry in entries}
    held_out = {lemma for lemma in lemmas if crc32(lemma.encode()) % _HELD_OUT_ONE_IN == 1}
    held_out -= {
        e.lemma for e in entries if e.lemma in held_out and counts[spelling_of(e.respelling)] > 2
    }
    kept = [entry for entry in entries if entry.lemma not in held_out]
    # Without paradigms there is nothing to hold out, and the score is one of recall.
    return kept, [entry for entry in entries if entry.lemma in held_out] or kept


def training_entries(data: Path) -> list[Entry]:
    return _split(data)[0]


@lru_cache(maxsize=1)
def _training_set(data: Path) -> tuple[list[Entry], np.ndarray, list[bool]]:
    entries, counts, uses = training_entries(data), _word_counts(data), _treebank_uses(data)
    readings = defaultdict(list)
    for index, entry in enumerate(entries):
        readings[spelling_of(entry.respelling)].append(index)
    weights, is_sure = np.ones(len(entries)), [False] * len(entries)
    for word, indexes in readings.items():
        if len(indexes) == 1 and word not in counts:
            continue
        classes = [entries[index].word_class for index in indexes]
        shares = [_PRIORS.get(each, 1.0) + uses[word, each] for each in classes]
        has_one_reading = len({entries[index].respelling for index in indexes}) == 1
        for index, share in zip(indexes, shares, strict=True):
            weights[index] = (1 + 3 * counts[word] ** 0.5) * (0.1 + share / sum(shares))
            is_sure[index] = has_one_reading and counts[word] > 4
    return entries, weights, is_sure


@lru_cache(maxsize=1)
def _word_counts(data: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path in sorted((data / TEXTS).glob("*.txt.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as text:
            counts.update(re.findall(r"\w+", text.read(_CHARACTERS_PER_TEXT).lower()))
    for entry in read_common_words():
        word = spelling_of(entry.respelling)
        counts[word] = max(counts[word], _COMMON_WORD_COUNT)
    return counts


def _treebank_uses(data: Path) -> Counter[tuple[str, str]]:
    if not (data / TREEBANK).exists():
        return Counter()
    with lzma.open(data / TREEBANK, "rt", encoding="utf-8") as lines:
        rows = (line.split("\t") for line in lines if line[0].isdigit())
        return Counter((row[1].lower(), word_classes.word_class(row[4])) for row in rows)
