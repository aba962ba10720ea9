"""From text or an annotated Doc to sentences of phonemes: the engine's only use of spaCy."""

import gc
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from threading import Lock
from typing import NamedTuple, cast

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import ro_pipeline
from ro_tts_engine.lines import Lines
from ro_tts_engine.passages import passages
from ro_tts_engine.questions import TaggedWord, question_word
from ro_tts_engine.unwrapping import Unwrapped
from ro_tts_engine.utterance import PAUSE_BREAK, WORD_BREAK, Ending, Sentence, Word
from spacy_ro_components.linguistics.edited import Edited
from spacy_ro_components.linguistics.normalizing.characters import is_reading
from spacy_ro_components.linguistics.normalizing.clean_text import CleanText
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS
from spacy_ro_components.linguistics.pronouncing.user_lexicon import UserLexicon, read_lexicon
from spacy_ro_components.linguistics.prose import decomposed_letters
from spacy_ro_components.pipeline.extensions import token_value
from spacy_ro_components.pipeline.pronouncer import Pronouncer

# The components that decide how words are phrased and performed, not what they are.
PROSODIC = "ro_domain", "ro_breaks"

_LOADING = Lock()
_USUAL_GC_THRESHOLD = 2000  # A program that sets a higher one has no collection falling due.
_ENDS = ".", "!", "?"
# Marks in order of strength: of those between two words, the strongest is heard.
_MARKS = "", ",", ":", *_ENDS
_EMOJI = "\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_PAUSING = re.compile(rf"[?!,;:\t()\[\]{{}}—–―…|•{_EMOJI}]|\.\.|^-+$")
# A remark on the words before it, or a gap in a quotation: (!), [...]
_BRACKETED = re.compile(r"[(\[] ?[?!.…]+ ?[)\]]")


class _Said(NamedTuple):
    """A spoken word, with its offsets in the Doc, its last token and the mark after it."""

    phonemes: tuple[str, ...]
    start: int
    end: int
    token: Token
    mark: str


def load_pipeline(
    *, without: Iterable[str] = (), lexicon: Path | UserLexicon | None = None
) -> Language:
    if isinstance(lexicon, Path):  # First, so that a faulty one is refused at once.
        lexicon = read_lexicon(lexicon)
    nlp = ro_pipeline.load(exclude=["ro_parser", *without])
    if lexicon is not None:
        cast(Pronouncer, nlp.get_pipe("ro_pronouncer")).lexicon = lexicon
    return nlp


def _load_and_settle(lexicon: Path | UserLexicon | None) -> Language:
    """Loading makes a full garbage collection fall due, which would hold up some later sentence."""
    nlp = load_pipeline(lexicon=lexicon)
    if gc.isenabled() and 0 < gc.get_threshold()[0] <= _USUAL_GC_THRESHOLD:
        gc.collect()
    return nlp


class Frontend:
    """`nlp` takes the place of `ro_pipeline`, and `lexicon` is a file of the user's readings."""

    def __init__(
        self, nlp: Language | None = None, lexicon: Path | UserLexicon | None = None
    ) -> None:
        if nlp is not None and lexicon is not None:
            raise ValueError("give the lexicon to your own pipeline's ro_pronouncer")
        self._nlp, self._lexicon = nlp, lexicon

    @property
    def nlp(self) -> Language:
        if self._nlp is None:
            with _LOADING:
                self._nlp = self._nlp or _load_and_settle(self._lexicon)
        return self._nlp

    def read(self, source: str | Doc | Span) -> Iterator[Sentence]:
        if isinstance(source, str):
            unwrapped = Unwrapped(source)
            lines = Lines(unwrapped.text)
            for offset, passage in passages(unwrapped.text):
                sentences = sentences_of(self.nlp(passage), lines=lines, offset=offset)
                yield from map(unwrapped.as_given, sentences)
        elif isinstance(source, Span):
            yield from self.read(source.text)
        elif not isinstance(source, Doc):
            raise TypeError(f"expected text, a Doc or an Utterance, not {type(source).__name__}")
        elif not (pronounced := _pronounced_offsets(source)):
            yield from sentences_of(self.nlp(source.copy()))
        elif pronounced == {token.idx for token in source}:
            yield from sentences_of(source)
        else:  # Tokens were merged or split since, and their readings would leave words out.
            yield from self.read(source._.original_text or source.text)


def sentences_of(doc: Doc, *, lines: Lines | None = None, offset: int = 0) -> Iterator[Sentence]:
    """For a Doc that is part of a longer text, give that text's `lines` and its `offset` there."""
    if len(doc) and doc[-1]._.pronunciation is None:
        raise ValueError('the pipeline cannot pronounce: nlp.add_pipe("ro_pronouncer")')
    text = doc.text
    given = doc._.original_text or text
    # The Doc's letters are composed, where those of the text as given may not be.
    composed = Edited(given, decomposed_letters(given) if len(given) != len(text) else ())
    if lines is None:
        clean = CleanText(given)
        lines = Lines(clean.text.rstrip(), clean.place)

    def place(start: int, end: int) -> tuple[int, int]:
        start, end = composed.given_span(start, end)
        return offset + start, offset + end

    spoken = _spoken_words(doc, lambda gap: lines.mark_ending(*place(gap.idx, gap.idx + len(gap))))

    def to_word(said: _Said, following: _Said | None, *, asks: bool) -> Word:
        start, end = place(said.start, said.end)
        is_inside_reading = following is not None and following.start == said.start
        level = None if is_inside_reading else token_value(said.token, "break_level")
        # A comma always has its tune, but a silence only where a reader would make one.
        is_weak_break = following is not None and level is not None and level < PAUSE_BREAK
        pause = 0.0 if said.mark and is_weak_break else None
        level = PAUSE_BREAK if said.mark else WORD_BREAK if level is None else level
        written = given[start - offset : end - offset]
        return Word(said.phonemes, written, start, end, level, pause, asks=asks)

    ends_mid_sentence = text.rstrip().endswith((",", ";", ":"))
    for its_words in _split_sentences(spoken):
        first, last = its_words[0], its_words[-1]
        start, end = place(first.start, last.end)
        # A passage may have been cut in the middle of a sentence.
        is_unfinished = lines.goes_on(end) or ends_mid_sentence
        ending = cast(Ending, last.mark if last.mark in _ENDS else "," if is_unfinished else ".")
        asking = question_word(_tagged(doc, its_words)) if ending == "?" else None
        words = [
            to_word(said, following, asks=number == asking)
            for number, (said, following) in enumerate(zip_longest(its_words, its_words[1:]))
        ]
        kind = lines.kind_of(start, end)
        if kind == "item" and ending == "." and lines.precedes_item(end):
            words[-1] = replace(words[-1], tone="continuation")
        domain = doc[first.token.i : last.token.i + 1]._.domain or "neutral"
        yield Sentence(tuple(words), ending, kind, domain, lines.ends_paragraph(end))


def _split_sentences(words: list[_Said]) -> Iterator[list[_Said]]:
    first = 0
    for after, said in enumerate(words, 1):
        if said.mark in _ENDS or after == len(words):
            yield words[first:after]
            first = after


def _tagged(doc: Doc, words: list[_Said]) -> list[TaggedWord]:
    spans = (doc.char_span(said.start, said.end) or () for said in words)
    return [
        TaggedWord([(token.text, token.tag_) for token in span], said.mark)
        for span, said in zip(spans, words, strict=True)
    ]


def _pronounced_offsets(doc: Doc) -> set[int]:
    """From the keys of `token._`, which outlive the tokens that they were set on."""
    return {
        cast(int, key[2])
        for key, value in doc.user_data.items()
        if isinstance(key, tuple) and key[:2] == ("._.", "pronunciation") and value is not None
    }


def _spoken_words(doc: Doc, mark_of_line_end: Callable[[Token], str]) -> list[_Said]:
    words: list[_Said] = []
    is_joined = False
    for token in doc:
        start, end, text = token.idx, token.idx + len(token), token.text
        said = [tuple(phonemes) for phonemes in token_value(token, "pronunciation")]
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
            mark = mark_of_line_end(token) if text.splitlines() != [text] else _mark_of(token)
            words[-1] = words[-1]._replace(mark=max(words[-1].mark, mark, key=_MARKS.index))
        is_joined = bool(said) and text[-1] in JOINERS and not token.whitespace_
    return words


def _continues_reading(token: Token) -> bool:
    """An earlier token says this one, as "10" may for "%", or a lexicon's "New" for "York"."""
    if token.text == "%" or any(map(str.isalnum, token.text)):
        return True
    # A lexicon leaves nothing of the signs in its entries, such as "C++" and "Yahoo!".
    return token._.stressed == "" and token._.spoken != "" and token.text.isprintable()


def _extend_last_reading(words: list[_Said], token: Token) -> None:
    start, index = words[-1].start, len(words) - 1
    while index >= 0 and words[index].start == start:
        words[index] = words[index]._replace(end=token.idx + len(token), token=token)
        index -= 1


def _inner_marks(token: Token, count: int) -> list[str]:
    """A token's reading may have pauses of its own, as a telephone number's has."""
    if (spoken := token_value(token, "spoken")) is None or not is_reading(token.text, spoken):
        return [""] * count
    marks = [word[-1] if word[-1] in ",." else "" for word in token._.stressed.split()]
    return marks if len(marks) == count else [""] * (count - 1) + marks[-1:]


def _mark_of(token: Token) -> str:
    text = token.text if token._.spoken is None or token.is_space else token._.spoken
    doc, place = token.doc, token.i
    if text in ("-", "–") and not _is_spaced(doc, place):
        # A hyphen in a word, or the dash of "București–Iași".
        return "," if text == "–" and _is_spaced(doc, place - 1) else ""
    if text == ".":
        return "." if token.whitespace_ or not doc[place + 1 : place + 2].text.islower() else ""
    if not _PAUSING.search(text):
        return ""
    if _BRACKETED.fullmatch(doc[place - 1 : place + 2].text):
        return ","
    if strong := [mark for mark in "?!:" if mark in text]:
        return strong[0]
    following = (each for each in doc[place + 1 : place + 4] if not each.is_punct)
    next_word = next((each.text for each in following if not _is_space_in_line(each)), "")
    return "." if text[-1] in ".…" and not next_word[:1].islower() else ","


def _is_spaced(doc: Doc, place: int) -> bool:
    """A no-break space is a token of its own, where a plain one is not."""
    return bool(doc[place].whitespace_) or any(map(_is_space_in_line, doc[place : place + 2]))


def _is_space_in_line(token: Token) -> bool:
    return token.is_space and token.text.splitlines() == [token.text]
