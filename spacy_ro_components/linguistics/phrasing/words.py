"""Tokens as a listener hears them: "s-" and "a" are one word, and a comma only follows one."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from spacy_ro_components.linguistics.normalizing.characters import clean_word, is_reading
from spacy_ro_components.linguistics.pronouncing.clitics import weak_reading
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS
from spacy_ro_components.linguistics.pronouncing.word_classes import word_class

_SAID = re.compile(r"[^\W_]")
_NUCLEUS = re.compile(r"[aeiouyăâîáéíóú]+|\d")
_STOP = re.compile(r"[.!?;:…]")
_COMMA = re.compile(r"[,()\[\]{}—–―|•]|--")


class Mark(IntEnum):
    """The strongest punctuation after a word. Dashes and brackets count as commas."""

    NONE = 0
    COMMA = 1
    STOP = 2


class Word(NamedTuple):
    """`tag` is the MSD of the host, and `first_tag` that of the first token: "l-a", "n-are"."""

    form: str
    tag: str
    first_tag: str
    syllables: int
    is_weak: bool
    is_capitalized: bool


class Sentence(NamedTuple):
    """For each word, its mark and its tail: the index of its last token and of the unsaid ones."""

    words: list[Word]
    marks: list[Mark]
    tails: list[list[int]]


# Its text, its reading if it has one, its tag, whether a space follows, whether a sentence starts.
TaggedToken = tuple[str, str | None, str, bool, bool]


def spoken_sentences(tokens: Iterable[TaggedToken]) -> list[Sentence]:
    """Group tokens into words. Every sentence has a word, and ends in `Mark.STOP`."""
    sentences: list[Sentence] = []
    words, marks, tails = Sentence([], [], [])
    is_attached, is_new = False, True
    for index, (text, spoken, tag, has_space, starts_sentence) in enumerate(tokens):
        word, mark = _read(text, spoken, tag)
        is_new |= starts_sentence
        if word and is_attached and not is_new:
            words[-1], marks[-1], tails[-1] = _join(words[-1], word), mark, [index]
        elif word:
            if is_new:
                sentences.append(Sentence(words := [], marks := [], tails := []))
                is_new = False
            words.append(word)
            marks.append(mark)
            tails.append([index])
        elif words:
            if text == "-" and (has_space or not is_attached) and spoken != "":
                mark = Mark.COMMA
            marks[-1] = max(marks[-1], mark)
            tails[-1].append(index)
        is_attached = not (has_space or mark or text.isspace()) and (is_attached or bool(word))
    for sentence in sentences:
        sentence.marks[-1] = Mark.STOP
    return sentences


@lru_cache(maxsize=50_000)
def _read(text: str, spoken: str | None, tag: str) -> tuple[Word | None, Mark]:
    said = text if spoken is None else spoken
    if not _SAID.search(said):
        return None, _mark_in(said)
    form = clean_word(said).lower()
    bare = form.strip(JOINERS)
    is_weak = weak_reading(bare, word_class(tag), is_joined=bare != form) is not None
    word = Word(form, tag, tag, len(_NUCLEUS.findall(form)), is_weak, text[0].isupper())
    # The dot of "dl." is no stop, but the normalizer keeps that of a final "etc."
    return word, _mark_in(said[-1]) if is_reading(text, said) else Mark.NONE


def _mark_in(text: str) -> Mark:
    return Mark.STOP if _STOP.search(text) else Mark.COMMA if _COMMA.search(text) else Mark.NONE


def _join(left: Word, right: Word) -> Word:
    return Word(
        # Only short forms are told apart, and a chain of any length must stay linear.
        (left.form + right.form)[-40:],
        left.tag if right.is_weak and not left.is_weak else right.tag,
        left.first_tag,
        left.syllables + right.syllables,
        left.is_weak and right.is_weak,
        left.is_capitalized,
    )
