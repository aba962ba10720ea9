"""A file, speech or the microphone as one stream at Whisper's rate."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from os import PathLike
from pathlib import Path

import numpy as np
import soxr

from ro_tts_engine.audio_limits import AUDIO_SUFFIXES, check_length, check_rate
from ro_tts_engine.audio_reading import decode_blocks, stated_seconds
from ro_tts_engine.speech import Speech
from ro_tts_engine.translation.errors import TranslationError
from ro_tts_engine.translation.microphone import Microphone
from ro_tts_engine.translation.pauses import SAMPLE_RATE

MAX_SECONDS = 24 * 3600
RECORDING_SUFFIXES = AUDIO_SUFFIXES | {".mkv", ".mov", ".m4v", ".m4b", ".3gp", ".wmv"}

Sound = PathLike[str] | Speech | Microphone
# It is given how much is done and how much there is, if that is known.
Progress = Callable[[float, float | None], object]


def open_sound(sound: Sound) -> tuple[Iterator[np.ndarray], float | None]:
    """The blocks, and their length in seconds if it is known."""
    if isinstance(sound, Microphone):
        return _resampled(sound.blocks()), None
    if isinstance(sound, Speech):
        samples, rate = np.asarray(sound.samples, np.float32), sound.sample_rate
        check_rate("the speech", rate)
        check_length("the speech", sound.duration, MAX_SECONDS)
        if samples.ndim != 1 or not np.isfinite(samples).all():
            raise TranslationError("the samples must be finite, and of one channel")
        blocks = ((samples[at : at + rate], rate) for at in range(0, len(samples), rate))
        return _resampled(blocks), sound.duration
    seconds = stated_seconds(path := Path(sound))
    return _resampled(decode_blocks(path, max_seconds=MAX_SECONDS)), seconds


def _resampled(blocks: Iterable[tuple[np.ndarray, int]]) -> Iterator[np.ndarray]:
    for rate, run in groupby(blocks, itemgetter(1)):
        stream = soxr.ResampleStream(rate, SAMPLE_RATE, 1)
        yield from (stream.resample_chunk(block) for block, _ in run)
        yield stream.resample_chunk(np.zeros(0, np.float32), last=True)
