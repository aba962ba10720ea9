"""Speaking a document: pauses around its headings, checkpoints, and subtitles."""

import html
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Unpack

from ro_tts_engine import checkpoints
from ro_tts_engine.documents.document import Document, Heading
from ro_tts_engine.speaker import Options, Speaker
from ro_tts_engine.speech import Speech, SpokenWord
from ro_tts_engine.subtitles import TimedText, group_into_cues, with_punctuation
from ro_tts_engine.utterance import Sentence
from spacy_ro_components.linguistics.letters import plain
from spacy_ro_components.linguistics.wrapping import joints

# Seconds of silence, beyond a paragraph's.
_BEFORE_HEADING, _AFTER_HEADING = 1.0, 0.4
_SENTENCES_PER_CHECKPOINT = 50
_SSML_TAG = re.compile(r"<(/?(?:p|s|break)\b)?[^<>]*>")
_FILLER = "\0"


def narrate(
    speaker: Speaker, document: Document, keep_in: Path | None = None, **options: Unpack[Options]
) -> Generator[Speech]:
    """`keep_in` is a folder for checkpoints, which must be of this text with these options."""
    sentences = speaker.read(document.text, ssml=document.is_ssml)
    directed = _with_headings(sentences, document.headings, options.get("speed", 1))
    if keep_in is None or (first := next(directed, None)) is None:
        yield from speaker.stream(directed, **options)
        return
    keep_in.mkdir(exist_ok=True)
    directed = chain([first], directed)
    for number, opening in enumerate(directed):
        batch = chain([opening], islice(directed, _SENTENCES_PER_CHECKPOINT - 1))
        if checkpoints.is_saved(path := keep_in / f"{number}.zip"):
            deque(batch, maxlen=0)  # Reading the text again costs little beside speaking it.
            yield from checkpoints.saved(path)
        else:
            options["continues"] = number > 0
            yield from checkpoints.saving(speaker.stream(batch, **options), path)


def _with_headings(
    sentences: Iterable[Sentence], headings: tuple[Heading, ...], speed: float
) -> Iterator[Sentence]:
    def heading_at(offset: int) -> Heading | None:
        place = bisect_right(headings, offset, key=lambda heading: heading.start)
        return headings[place - 1] if place and offset < headings[place - 1].end else None

    previous = None
    for number, sentence in enumerate(sentences):
        heading = heading_at(sentence.words[-1].start)
        if number and heading != previous:
            pause = _AFTER_HEADING if previous else _BEFORE_HEADING
            sentence = replace(sentence, pause_before=pause / speed)
        yield replace(sentence, kind="heading") if heading else sentence
        previous = heading


def cues_of(pieces: Iterable[Speech], document: Document) -> Iterator[TimedText]:
    """The subtitles of the pieces, played one after another."""
    show = html.unescape if document.is_ssml else str
    return group_into_cues(
        word._replace(text=plain(show(word.text.replace(_FILLER, ""))))
        for word in with_punctuation(_words_of(pieces), _filled_in(document))
    )


def _filled_in(document: Document) -> str:
    """Tags and the ends of wrapped lines are not removed, since the words' offsets count them."""
    text = document.text
    if document.is_ssml:
        return _SSML_TAG.sub(lambda tag: (" " if tag[1] else _FILLER) * len(tag[0]), text)
    pieces: list[str] = []
    done = 0
    for start, end, joint in joints(text):
        pieces += text[done:start], joint.rjust(end - start, _FILLER)
        done = end
    return "".join([*pieces, text[done:]])


def _words_of(pieces: Iterable[Speech]) -> Iterator[SpokenWord]:
    elapsed = 0.0
    for piece in pieces:
        yield from (word.delayed(elapsed) for word in piece.words)
        elapsed += piece.duration
