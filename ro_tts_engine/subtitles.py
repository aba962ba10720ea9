"""SRT and WebVTT subtitles, from any text that has times."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain, pairwise
from typing import NamedTuple

from ro_tts_engine.speech import SpokenWord
from spacy_ro_components.linguistics.letters import INVISIBLE, compose

_LINE_CHARACTERS = 42
_CUE_SECONDS = 7
_ENDS_SENTENCE = re.compile(r"[.?!…][”»\")\]]*\s+\Z")
_NEW_TURN = re.compile(r"[.?!…][”»\")\]]*\s+(?=[—–―-])")
_OPENING_SIGNS = "„«“‘\"'([{" + INVISIBLE


class SubtitleFormat(StrEnum):
    SRT = "srt"
    VTT = "vtt"


class TimedText(NamedTuple):
    """A word or a subtitle, with its times in seconds. A word includes the space after it."""

    text: str
    start: float
    end: float


def format_subtitles(cues: Iterable[TimedText], kind: SubtitleFormat) -> str:
    blocks = ["WEBVTT\n\n"] if kind is SubtitleFormat.VTT else []
    for number, cue in enumerate((cue for cue in cues if cue.text.strip()), 1):
        text = "\n".join(_lines(cue.text))
        if kind is SubtitleFormat.VTT:
            text, point = html.escape(text, quote=False), "."
        else:  # SRT has no escapes, and a player would take these for tags and for times.
            text = re.sub(r"<(?=[/\w])", "‹", text).replace("{\\", "{ \\").replace("-->", "→")
            point = ","
        times = f"{_clock(cue.start, point)} --> {_clock(cue.end, point)}"
        blocks.append(f"{number}\n{times}\n{text}\n\n")
    return "".join(blocks)


def group_into_cues(words: Iterable[TimedText]) -> Iterator[TimedText]:
    """A cue has a sentence at most, in two lines and seven seconds."""
    sentence: list[TimedText] = []
    for word, following in pairwise(chain(words, [None])):
        assert word is not None
        sentence.append(word)
        if following is None or _is_break(word, following):
            yield from _fitted(sentence)
            sentence = []


def with_punctuation(words: Iterable[SpokenWord], text: str) -> Iterator[TimedText]:
    """Share out the whole of `text` among the words that were spoken for it."""
    start = 0
    for word, following in pairwise(chain(words, [None])):
        assert word is not None
        end = len(text) if following is None else _start_of(following, text, word.end)
        yield TimedText(text[start:end], word.start_time, word.end_time)
        start = max(start, end)


def _start_of(word: SpokenWord, text: str, gap_start: int) -> int:
    """With what opens it: any signs on a new line, a speaker's dash, a bracket or a quote."""
    gap = text[gap_start : word.start]
    if line_start := max(gap.rfind("\n"), gap.rfind("\r")) + 1:
        return gap_start + line_start
    if turn := _NEW_TURN.search(gap):
        return gap_start + turn.end()
    kept = gap.rstrip(_OPENING_SIGNS)
    return gap_start + len(kept) if kept[-1:].isspace() else max(word.start, gap_start)


def _is_break(word: TimedText, following: TimedText) -> bool:
    # The silence tells the end of a sentence from the full stop of "dl. Pop".
    silence = following.start - word.end
    ends = _ENDS_SENTENCE.search(word.text[-20:]) or "\n" in word.text or "\r" in word.text
    return bool(following.text) and (silence > 1 or (bool(ends) and silence > 0.08))


def _fitted(words: Sequence[TimedText]) -> Iterator[TimedText]:
    """Halve the words until they fit, at punctuation if there is some near the middle."""
    cue = TimedText("".join(word.text for word in words), words[0].start, words[-1].end)
    is_short = cue.end - cue.start <= _CUE_SECONDS
    fits = is_short and max(map(len, _lines(cue.text))) <= _LINE_CHARACTERS
    cuts = [] if fits else [at for at in range(1, len(words)) if words[at - 1].text[-1:].isspace()]
    if not cuts:
        yield cue._replace(text=" ".join(cue.text.split()))
        return

    def cost(at: int) -> float:
        last = words[at - 1].text.rstrip().removesuffix(".")[-1:]  # This dot is that of "dl."
        return abs(at / len(words) - 0.5) + 0.25 * last.isalnum()

    cut = min(cuts, key=cost)
    yield from _fitted(words[:cut])
    yield from _fitted(words[cut:])


def _lines(text: str) -> list[str]:
    """One line, or two of about the same length."""
    text = compose(" ".join(text.split()))
    spaces = [found.start() for found in re.finditer(" ", text)]
    if len(text) <= _LINE_CHARACTERS or not spaces:
        return [text]
    cut = min(spaces, key=lambda at: abs(at - len(text) // 2))
    return [text[:cut], text[cut + 1 :]]


def _clock(seconds: float, point: str) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{milliseconds:03}"
