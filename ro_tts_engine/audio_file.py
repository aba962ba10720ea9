"""Writing samples to an audio file, piece by piece and atomically."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

import lameenc
import numpy as np
import soundfile

from spacy_ro_components.files import Sources, atomic_output

FULL_SCALE = 32767

WAV_SAMPLES = 2**31 - 1024  # A WAV header counts up to 4 GB.
_BLOCK_SAMPLES = 1 << 16  # The Vorbis encoder crashes on a long block.
_MP3_KILOBITS, _MP3_QUALITY, _LOWEST_MP3_RATE = 64, 7, 8000

AddSamples = Callable[[np.ndarray], object]


class AudioFormat(StrEnum):
    WAV = "wav"
    FLAC = "flac"
    OGG = "ogg"
    MP3 = "mp3"


AUDIO_SUFFIXES = {f".{each}": each for each in AudioFormat}


class AudioFileError(ValueError):
    """The speech cannot be written as asked."""


class TooLongForWavError(AudioFileError):
    def __str__(self) -> str:
        return "the speech is over WAV's limit of 4 GB; use FLAC, OGG, MP3 or --chapters"


def format_of(path: Path) -> AudioFormat:
    if (container := AUDIO_SUFFIXES.get(path.suffix.lower() or ".wav")) is None:
        raise AudioFileError(f"cannot write {path}: end its name in .wav, .flac, .ogg or .mp3")
    return container


@contextmanager
def audio_writer(path: Path, sample_rate: int, *, source: Sources = None) -> Iterator[AddSamples]:
    """Yield a function that appends samples. `source` has the inputs, not to be overwritten."""
    with atomic_output(path, source=source) as draft, encoder(draft, path, sample_rate) as add:
        yield add


@contextmanager
def encoder(draft: Path, target: Path, sample_rate: int) -> Iterator[AddSamples]:
    """Yield a function that appends samples to `draft`, which is whole unless this raises."""
    container = format_of(target)
    try:
        with (
            _lame(draft, sample_rate)
            if container is AudioFormat.MP3
            else _libsndfile(draft, sample_rate, container)
        ) as write:

            def add(samples: np.ndarray) -> None:
                for first in range(0, len(samples), _BLOCK_SAMPLES):
                    write(to_pcm(samples[first : first + _BLOCK_SAMPLES]))

            yield add
    except (OSError, soundfile.LibsndfileError) as error:
        _check_room(draft, target)
        if isinstance(error, OSError):
            raise
        raise AudioFileError(f"cannot write {target}: {error.error_string}") from error
    _check_room(draft, target)


@contextmanager
def _libsndfile(path: Path, sample_rate: int, container: AudioFormat) -> Iterator[AddSamples]:
    # Windows opens every name only as text, and the others only as bytes.
    name = str(path) if sys.platform == "win32" else bytes(path)
    with soundfile.SoundFile(name, "w", sample_rate, 1, format=container.name) as file:

        def write(pcm: np.ndarray) -> None:
            if container is AudioFormat.WAV and file.frames + len(pcm) > WAV_SAMPLES:
                raise TooLongForWavError
            file.write(pcm)

        yield write


@contextmanager
def _lame(path: Path, sample_rate: int) -> Iterator[AddSamples]:
    """libsndfile has LAME too, but only at an effort that takes longer than making the speech."""
    if sample_rate < _LOWEST_MP3_RATE:
        raise AudioFileError(f"MP3 needs a sample rate of {_LOWEST_MP3_RATE} Hz or more")
    lame = lameenc.Encoder()
    lame.set_channels(1)
    lame.set_in_sample_rate(sample_rate)
    lame.set_bit_rate(_MP3_KILOBITS)
    lame.set_quality(_MP3_QUALITY)
    with path.open("wb") as file:
        file.write(lame.encode(b""))  # It cannot end what it has not begun.
        yield lambda pcm: file.write(lame.encode(pcm.tobytes()))
        file.write(lame.flush())


def _check_room(draft: Path, target: Path) -> None:
    """On a full disk libsndfile gives no cause, and loses an encoder's last block in silence."""
    try:
        with draft.open("ab", buffering=0) as file:
            size = file.tell()
            file.write(b"\0")
            file.truncate(size)
    except OSError as error:
        raise OSError(error.errno, f"cannot write {target}: {error.strerror}") from error


def to_pcm(samples: np.ndarray) -> np.ndarray:
    return np.rint(np.clip(samples, -1, 1) * FULL_SCALE).astype(np.int16)
