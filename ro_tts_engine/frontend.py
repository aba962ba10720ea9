"""From text or an annotated Doc to sentences of phonemes: the engine's only use of spaCy."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import ro_pipeline
from ro_tts_engine.lines import Lines
from ro_tts_engine.passages import passages
from ro_tts_engine.utterance import PAUSE_BREAK, WORD_BREAK, Ending, Sentence, Word
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS
from spacy_ro_components.pipeline import extensions  # noqa: F401
from spacy_ro_components.pipeline.pronouncer import Pronouncer, read_lexicon

# The components that decide how words are phrased and performed, not what they are.
PROSODIC = "ro_domain", "ro_breaks"

# Marks in order of strength: of those between two words, the strongest is heard.
_MARKS = "", ",", ".", "!", "?"
_PAUSING = re.compile(r"[,;:()\[\]{}—–―…|•]|\.\.|^-+$")
_LETTER_WITH_MARKS = re.compile(r".[\u0300-\u036f]*", re.DOTALL)
# A line that stops short of this was ended by its writer, not by wrapping.
_WRAPPED_LINE = 50


class _Said(NamedTuple):
    """A spoken word, with its offsets in the Doc, its last token and the mark after it."""

    phonemes: tuple[str, ...]
    start: int
    end: int
    token: Token
    mark: str


def load_pipeline(*, without: Iterable[str] = (), lexicon: Path | None = None) -> Language:
    nlp = ro_pipeline.load(exclude=["ro_parser", *without])
    if lexicon is not None:
        cast(Pronouncer, nlp.get_pipe("ro_pronouncer")).lexicon = read_lexicon(lexicon)
    return nlp


class Frontend:
    """`nlp` takes the place of `ro_pipeline`, and `lexicon` is a file of the user's readings."""

    def __init__(self, nlp: Language | None = None, lexicon: Path | None = None) -> None:
        if nlp is not None and lexicon is not None:
            raise ValueError("give the lexicon to your own pipeline's ro_pronouncer")
        self._given, self._lexicon = nlp, lexicon

    @cached_property
    def nlp(self) -> Language:
        return self._given or load_pipeline(lexicon=self._lexicon)

    def read(self, source: str | Doc) -> Iterator[Sentence]:
        if isinstance(source, Doc):
            yield from sentences_of(source if _is_pronounced(source) else self.nlp(source.copy()))
        elif isinstance(source, str):
            for offset, passage in passages(source.rstrip()):
                yield from sentences_of(self.nlp(passage), offset=offset)
        else:
            raise TypeError(f"expected text, a Doc or an Utterance, not {type(source).__name__}")


def sentences_of(doc: Doc, *, offset: int = 0) -> Iterator[Sentence]:
    """`offset` is where the Doc's text stands in a longer one."""
    if not _is_pronounced(doc):
        raise ValueError('the pipeline cannot pronounce: nlp.add_pipe("ro_pronouncer")')
    text = doc.text
    given = doc._.original_text or text
    place, lines = _places_in(given, len(text)), Lines(text)

    def to_word(said: _Said, following: _Said | None) -> Word:
        start, end = place(said.start), place(said.end)
        level = said.token._.get("break_level") if said.token.has_extension("break_level") else None
        if following is not None and following.start == said.start:
            level = None  # Inside the reading of one token.
        # A comma always has its tune, but a silence only where a reader would make one.
        pause = 0.0 if said.mark == "," and level is not None and level < PAUSE_BREAK else None
        level = PAUSE_BREAK if said.mark else WORD_BREAK if level is None else level
        return Word(said.phonemes, given[start:end], offset + start, offset + end, level, pause)

    words = _spoken_words(doc)
    first = 0
    for last, said in enumerate(words):
        if said.mark in (".", "!", "?") or last == len(words) - 1:
            yield Sentence(
                tuple(map(to_word, words[first : last + 1], [*words[first + 1 : last + 1], None])),
                cast(Ending, said.mark or "."),
                lines.kind_of(words[first].start, said.end),
                _domain(doc[words[first].token.i : said.token.i + 1]),
                lines.ends_paragraph(said.end),
            )
            first = last + 1


def _domain(span: Span) -> str:
    return (span._.get("domain") if span.has_extension("domain") else None) or "neutral"


def _is_pronounced(doc: Doc) -> bool:
    return not len(doc) or doc[-1]._.pronunciation is not None


def _spoken_words(doc: Doc) -> list[_Said]:
    words: list[_Said] = []
    is_joined, line_start = False, 0
    for token in doc:
        start, end, text = token.idx, token.idx + len(token), token.text
        said = [tuple(phonemes) for phonemes in token._.pronunciation]
        if words and token.is_sent_start and not words[-1].mark:
            words[-1] = words[-1]._replace(mark=".")
        if said:
            if words and (is_joined or (text[0] in JOINERS and words[-1].end == start)):
                host = words.pop()
                said[0], start = host.phonemes + said[0], host.start
            marks = zip(said, _inner_marks(token, len(said)), strict=True)
            words += [_Said(sounds, start, end, token, mark) for sounds, mark in marks if sounds]
        elif words and _continues_reading(token):
            _extend_last_reading(words, token)
        elif words:
            mark = max(words[-1].mark, _mark_of(token, start - line_start), key=_MARKS.index)
            words[-1] = words[-1]._replace(mark=mark)
        is_joined = bool(said) and text[-1] in JOINERS and not token.whitespace_
        if "\n" in text:
            line_start = end
    return words


def _continues_reading(token: Token) -> bool:
    """An earlier token says this one, as "10" may for "%", or a lexicon's "New" for "York"."""
    return token.text == "%" or any(map(str.isalnum, token.text))


def _extend_last_reading(words: list[_Said], token: Token) -> None:
    start, index = words[-1].start, len(words) - 1
    while index >= 0 and words[index].start == start:
        words[index] = words[index]._replace(end=token.idx + len(token), token=token)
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
