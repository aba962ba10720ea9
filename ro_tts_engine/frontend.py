"""From text or an annotated Doc to sentences of phonemes: the engine's only use of spaCy."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token

import ro_pipeline
from ro_tts_engine.passages import passages
from ro_tts_engine.utterance import Ending, Sentence, Word
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS
from spacy_ro_components.pipeline import extensions  # noqa: F401

# Marks in order of strength: of those between two words, the strongest is heard.
_MARKS = "", ",", ".", "!", "?"
_PAUSING = re.compile(r"[,;:()\[\]{}—–―…|•]|\.\.|^-+$")
_LETTER_WITH_MARKS = re.compile(r".[\u0300-\u036f]*", re.DOTALL)
# A line that stops short of this was ended by its writer, not by wrapping.
_WRAPPED_LINE = 50


def load_pipeline(*, without: Iterable[str] = ()) -> Language:
    return ro_pipeline.load(exclude=["ro_parser", *without])


class Frontend:
    def __init__(self, nlp: Language | None = None) -> None:
        self._given = nlp

    @cached_property
    def nlp(self) -> Language:
        return self._given or load_pipeline()

    def read(self, source: str | Doc) -> Iterator[Sentence]:
        if isinstance(source, Doc):
            yield from sentences_of(source if _is_pronounced(source) else self.nlp(source.copy()))
        elif isinstance(source, str):
            for offset, passage in passages(source):
                yield from sentences_of(self.nlp(passage), offset=offset)
        else:
            raise TypeError(f"expected text, a Doc or an Utterance, not {type(source).__name__}")


def sentences_of(doc: Doc, *, offset: int = 0) -> Iterator[Sentence]:
    """`offset` is where the Doc's text stands in a longer one."""
    if not _is_pronounced(doc):
        raise ValueError('the pipeline cannot pronounce: nlp.add_pipe("ro_pronouncer")')
    given = doc._.original_text or doc.text
    place = _places_in(given, len(doc.text))
    words: list[Word] = []
    for word, mark in _marked_words(doc):
        start, end = place(word.start), place(word.end)
        words.append(
            Word(word.phonemes, given[start:end], offset + start, offset + end, mark == ",")
        )
        if mark in (".", "!", "?"):
            yield Sentence(tuple(words), mark)  # type: ignore[arg-type]
            words = []
    if words:
        ending: Ending = "," if words[-1].pause_after else "."
        yield Sentence((*words[:-1], replace(words[-1], pause_after=False)), ending)


def _is_pronounced(doc: Doc) -> bool:
    return not len(doc) or doc[-1]._.pronunciation is not None


def _marked_words(doc: Doc) -> Iterable[tuple[Word, str]]:
    """Each spoken word, with the mark that follows it."""
    words: list[Word] = []
    marks: list[str] = []
    is_joined, line_start = False, 0
    for token in doc:
        start, end = token.idx, token.idx + len(token)
        said = [tuple(phonemes) for phonemes in token._.pronunciation]
        if marks and token.is_sent_start and not marks[-1]:
            marks[-1] = "."
        if said:
            joins = is_joined or (
                token.text[0] in JOINERS and bool(words) and words[-1].end == start
            )
            for phonemes, mark in zip(said, _inner_marks(token, len(said)), strict=True):
                if joins:
                    host = words.pop()
                    marks.pop()
                    phonemes, start, joins = host.phonemes + phonemes, host.start, False
                if phonemes:
                    words.append(Word(phonemes, start=start, end=end))
                    marks.append(mark)
        elif words and token._.spoken == "" and _continues_reading(token):
            _extend_last_reading(words, end)
        elif words:
            marks[-1] = max(marks[-1], _mark_of(token, start - line_start), key=_MARKS.index)
        is_joined = bool(said and words) and token.text[-1] in JOINERS and not token.whitespace_
        if "\n" in token.text:
            line_start = end
    return zip(words, marks, strict=True)


def _continues_reading(token: Token) -> bool:
    """An earlier token says this one, as "10" does for "%" in "10 %"."""
    return not token.is_space and (not token.is_punct or token.text == "%")


def _extend_last_reading(words: list[Word], end: int) -> None:
    start, index = words[-1].start, len(words) - 1
    while index >= 0 and words[index].start == start:
        words[index] = replace(words[index], end=end)
        index -= 1


def _inner_marks(token: Token, count: int) -> list[str]:
    """A token's reading may have pauses of its own, as a telephone number's has."""
    written = token._.stressed.split()
    marks = [word[-1] if word[-1] in ",." else "" for word in written]
    if token._.spoken in (None, token.text):
        return [""] * count
    return marks if len(marks) == count else [""] * (count - 1) + marks[-1:]


def _mark_of(token: Token, line_length: int) -> str:
    text = token.text if token._.spoken is None or token.is_space else token._.spoken
    following = token.doc[token.i + 1] if token.i + 1 < len(token.doc) else None
    goes_on = following is not None and following.text[0].islower()
    if token.is_space:
        if text.count("\n") > 1:
            return "."
        if "\n" in text and line_length < _WRAPPED_LINE:
            return "," if goes_on or token.nbor(-1).text == "," else "."
        return "," if "\t" in text and line_length else ""
    if strong := [mark for mark in "?!" if mark in text]:
        return strong[0]
    if text == "-" and not token.whitespace_:
        return ""
    if _PAUSING.search(text):
        return "." if text[-1] in ".…" and not goes_on else ","
    return "." if text == "." and (token.whitespace_ or not goes_on) else ""


def _places_in(given: str, composed_length: int) -> Callable[[int], int]:
    """Map offsets in the Doc, whose letters are composed, to offsets in the text as given."""
    if len(given) == composed_length:
        return int
    letters = _LETTER_WITH_MARKS.findall(given)
    theirs = np.array([0, *accumulate(map(len, letters))])
    ours = np.array([0, *accumulate(len(unicodedata.normalize("NFC", each)) for each in letters)])
    return lambda offset: int(theirs[ours.searchsorted(offset, "right") - 1])
