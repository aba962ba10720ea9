"""The readers and the scorer that `configs/pronouncer.cfg` names."""

import random
from collections import Counter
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
from spacy_ro_components.training.pronouncing import racai
from spacy_ro_components.training.pronouncing.lexicon import Entry, build_lexicon, spellings
from spacy_ro_components.training.pronouncing.weighting import Weighted, count_words, weigh

Reader = Callable[[Language], Iterable[Example]]

_HELD_OUT_ONE_IN = 200
_WRONG_CLASSES = (
    *(*word_classes.COMMON_NOUNS, word_classes.ADJECTIVE, word_classes.DETERMINER),
    *(word_classes.OTHER, word_classes.PRESENT, word_classes.PERFECT, word_classes.INFINITIVE),
    *(word_classes.IMPERFECT, word_classes.PARTICIPLE),
)


def training_reader(data: Path, words_per_example: int, without_test_words: bool) -> Reader:
    """An endless sample of the lexicon, in which frequent words come more often.

    `without_test_words` leaves out RACAI's test words, so that all of them are new to the model.
    """

    def read(nlp: Language) -> Iterator[Example]:
        return sample_examples(_training_set(Path(data), without_test_words), words_per_example)

    return read


def held_out_reader(data: Path) -> Reader:
    """The forms of a few rare lemmas, which training leaves out."""
    return lambda nlp: [_tagged_example(nlp, _split(Path(data))[1])]


def make_scorer() -> Callable[..., dict[str, Any]]:
    return _score


def training_words(data: Path) -> set[str]:
    return set(spellings(_split(data)[0]))


def sample_examples(lexicon: Weighted, size: int) -> Iterator[Example]:
    """Tags and lemmas are often hidden or wrong, as they will be in use."""
    bounds, words = np.cumsum(lexicon.weights), spellings(lexicon.entries)
    vocab = Vocab()
    while True:
        gold = []
        for index in np.searchsorted(bounds, np.random.random(size) * bounds[-1]).tolist():
            respelling, word_class, lemma = lexicon.entries[index]
            chance = random.random()
            if chance < 0.25:
                # With no tag, a homograph has the reading that prevails.
                if lexicon.is_sure[index] or words[index] not in lexicon.prevailing:
                    word_class, lemma = word_classes.UNKNOWN, ""
            elif chance < 0.45 and (not word_class or lexicon.is_sure[index]):
                wrong = _wrong_class(word_class)
                if wrong not in lexicon.classes.get(words[index], ()):
                    word_class, lemma = wrong, ""
            elif chance > 0.85:
                word_class, lemma = word_classes.broad_class(word_class), ""
            elif chance > 0.65:
                lemma = ""
            gold.append((Query(words[index], word_class, lemma), respelling))
        # The loss reads only the gold, and a token for each word would cost more than it does.
        yield Example(Doc(vocab, ["words"]), Doc(vocab, ["words"], user_data={GOLD: gold}))


def _wrong_class(word_class: str) -> str:
    # A verb taught as a name would put the stress of "cântá" on "Ana".
    if not word_class.startswith(word_classes.VERB) and random.random() < 0.1:
        return word_classes.PROPER_NOUN
    return random.choice(_WRONG_CLASSES)


def _tagged_example(nlp: Language, entries: Sequence[Entry]) -> Example:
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
def _split(data: Path) -> tuple[list[Entry], list[Entry], Counter[str]]:
    entries, counts = build_lexicon(data), count_words(data)
    lemmas = {entry.lemma for entry in entries}
    held_out = {lemma for lemma in lemmas if crc32(lemma.encode()) % _HELD_OUT_ONE_IN == 1}
    held_out -= {
        e.lemma for e in entries if e.lemma in held_out and counts[spelling_of(e.respelling)] > 0
    }
    kept = [entry for entry in entries if entry.lemma not in held_out]
    # Without paradigms there is nothing to hold out, and the score is one of recall.
    return kept, [entry for entry in entries if entry.lemma in held_out] or kept, counts


@lru_cache(maxsize=1)
def _training_set(data: Path, without_test_words: bool) -> Weighted:
    entries, _, counts = _split(data)
    if without_test_words:
        tested = racai.reported_words(data)
        entries = [e for e, w in zip(entries, spellings(entries), strict=True) if w not in tested]
    return weigh(entries, counts, data)
