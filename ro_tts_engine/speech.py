"""Speech that has been made: its samples, and when each word is said."""

import base64
import io
from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import numpy as np
import soundfile

from ro_tts_engine.audio_file import audio_writer, to_pcm


class SpeechError(ValueError):
    """The input or an option cannot be spoken."""


class NothingToSayError(SpeechError):
    """The text is empty, or has only signs that are not read."""


@dataclass(frozen=True, slots=True)
class SpokenWord:
    """`start` and `end` are offsets in the text as given; the times are in seconds."""

    text: str
    start: int
    end: int
    start_time: float
    end_time: float

    def delayed(self, seconds: float) -> "SpokenWord":
        return replace(self, start_time=seconds + self.start_time, end_time=seconds + self.end_time)


@dataclass(frozen=True, eq=False)
class Speech:
    """`samples` are mono float32, between -1 and 1."""

    samples: np.ndarray
    sample_rate: int
    words: tuple[SpokenWord, ...] = ()

    @property
    def duration(self) -> float:
        return len(self.samples) / self.sample_rate

    @classmethod
    def join(cls, pieces: Iterable["Speech"]) -> "Speech":
        """One or more pieces, one after another."""
        # A buffer grows in place, where joining arrays would need twice the memory.
        samples, words, elapsed, rates = bytearray(), [], 0.0, set()
        for piece in pieces:
            samples += np.ascontiguousarray(piece.samples, np.float32).data
            words += [word.delayed(elapsed) for word in piece.words]
            elapsed += piece.duration
            rates.add(piece.sample_rate)
        if len(rates) != 1:
            raise SpeechError("only one or more pieces with the same sample rate can be joined")
        return cls(np.frombuffer(samples, np.float32), rates.pop(), merge_readings(words))

    def save(self, path: str | PathLike[str]) -> None:
        """Write WAV (16-bit PCM), FLAC, OGG or MP3, as the suffix says."""
        with audio_writer(Path(path), self.sample_rate) as write:
            write(self.samples)

    def _repr_html_(self) -> str:
        soundfile.write(wav := io.BytesIO(), to_pcm(self.samples), self.sample_rate, format="WAV")
        encoded = base64.b64encode(wav.getvalue()).decode()
        return f'<audio controls src="data:audio/wav;base64,{encoded}"></audio>'


def merge_readings(words: Iterable[SpokenWord]) -> tuple[SpokenWord, ...]:
    """Make one entry of the words that read the same stretch of text, as three do for "25"."""
    merged: list[SpokenWord] = []
    for word in words:
        if merged and word.start < merged[-1].end and word.start == merged[-1].start:
            word = replace(word, start_time=merged.pop().start_time)
        merged.append(word)
    return tuple(merged)
