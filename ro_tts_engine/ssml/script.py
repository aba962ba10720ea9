"""SSML after parsing: plain text for the pipeline, and what to do with the words that come back."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise

from ro_tts_engine.ssml.manner import Manner
from ro_tts_engine.utterance import MAX_PAUSE, PAUSE_BREAK, WORD_BREAK, Sentence, Word
from spacy_ro_components.linguistics.inventory import STRESS

# The pipeline needs a word in the place of a <phoneme>. This one has a sound for each letter.
PLACEHOLDER = "Belmon"


@dataclass(frozen=True, slots=True)
class Stretch:
    """`text` stands for `source[start:end]`, letter for letter if it is `verbatim`."""

    text: str
    start: int
    end: int
    manner: Manner
    verbatim: bool = False
    phonemes: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Break:
    """A pause at an offset in the plain text. One that is `implied` yields to a <break>."""

    offset: int
    seconds: float
    implied: bool = False


class Script:
    def __init__(self, source: str, stretches: list[Stretch], breaks: list[Break]) -> None:
        self._source, self._stretches, self._breaks = source, stretches, breaks
        self.text = "".join(stretch.text for stretch in stretches)
        self._offsets = [0, *accumulate(len(stretch.text) for stretch in stretches)]
        self._break_offsets = [each.offset for each in breaks]

    def direct(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        """Take the sentences of `text`, and give them the markup's prosody, pauses and offsets."""
        is_first = True
        for sentence, following in pairwise(chain(sentences, [None])):
            assert sentence is not None
            limit = following.words[0].start if following else len(self.text)
            starts = [word.start for word in sentence.words]
            words = zip(sentence.words, [*starts[1:], limit], strict=True)
            yield replace(
                sentence,
                words=tuple(said for word, until in words for said in self._direct(word, until)),
                # The line breaks in `text` are ours, and say nothing of its layout.
                kind="prose" if sentence.kind == "heading" else sentence.kind,
                ends_paragraph=False,
                pause_before=(self._pause(-1, starts[0], implied=False) or 0) if is_first else 0,
            )
            is_first = False

    def given_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the markup."""
        first, last = self._number(start), self._number(end - 1)
        return (
            self._in_source(first, start, self._stretches[first].start),
            self._in_source(last, end, self._stretches[last].end),
        )

    def _number(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1

    def _direct(self, word: Word, next_start: int) -> Iterator[Word]:
        start, end = self.given_span(word.start, word.end)
        stretch, pause = (
            self._stretches[self._number(word.start)],
            self._pause(word.start, next_start),
        )
        prosody = stretch.manner.of_word(self.text, word.start, word.end)
        word = replace(word, text=self._source[start:end], start=start, end=end, prosody=prosody)
        *leading, phonemes = _with_transcription(word.phonemes, stretch.phonemes)
        yield from (
            replace(word, phonemes=each, break_level=WORD_BREAK, pause=None) for each in leading
        )
        if pause is not None:
            word = replace(word, pause=pause, break_level=PAUSE_BREAK if pause else WORD_BREAK)
        yield replace(word, phonemes=phonemes)

    def _in_source(self, number: int, offset: int, otherwise: int) -> int:
        stretch = self._stretches[number]
        return stretch.start + offset - self._offsets[number] if stretch.verbatim else otherwise

    def _pause(self, after: int, until: int, *, implied: bool = True) -> float | None:
        first, last = (bisect_right(self._break_offsets, offset) for offset in (after, until))
        found = self._breaks[first:last]
        if written := [each.seconds for each in found if not each.implied]:
            return min(sum(written), MAX_PAUSE)
        return max((each.seconds for each in found if implied), default=None)


def _with_transcription(
    sounds: tuple[str, ...], transcription: tuple[tuple[str, ...], ...]
) -> list[tuple[str, ...]]:
    """Put a <phoneme>'s words in the place of the placeholder, and keep an ending such as "-ul"."""
    opening, ending = sounds[: len(PLACEHOLDER)], sounds[len(PLACEHOLDER) :]
    if not transcription or "".join(opening).replace(STRESS, "") != PLACEHOLDER.lower():
        return [sounds]
    unstressed = tuple(sound.removeprefix(STRESS) for sound in ending)
    return [*transcription[:-1], transcription[-1] + unstressed]
