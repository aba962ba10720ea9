"""Writing samples to an audio file, piece by piece and atomically."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

import numpy as np
import soundfile

from spacy_ro_components.files import Sources, atomic_output

FULL_SCALE = 32767

WAV_SAMPLES = 2**31 - 1024  # A WAV header counts up to 4 GB.
_BLOCK_SAMPLES = 1 << 16  # The Vorbis encoder crashes on a long block.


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
def audio_writer(
    path: Path, sample_rate: int, *, source: Sources = None
) -> Iterator[Callable[[np.ndarray], None]]:
    """Yield a function that appends samples. `source` has the inputs, not to be overwritten."""
    with atomic_output(path, source=source) as draft, encoder(draft, path, sample_rate) as add:
        yield add


@contextmanager
def encoder(draft: Path, target: Path, sample_rate: int) -> Iterator[Callable[[np.ndarray], None]]:
    """Yield a function that appends samples to `draft`, which is whole unless this raises."""
    container = format_of(target)
    # Windows opens any name only as text, and the others only as bytes.
    name = str(draft) if sys.platform == "win32" else bytes(draft)
    try:
        with soundfile.SoundFile(name, "w", sample_rate, 1, format=container.name) as file:

            def add(samples: np.ndarray) -> None:
                if container is AudioFormat.WAV and file.frames + len(samples) > WAV_SAMPLES:
                    raise TooLongForWavError
                for first in range(0, len(samples), _BLOCK_SAMPLES):
                    file.write(to_pcm(samples[first : first + _BLOCK_SAMPLES]))

            yield add
    except soundfile.LibsndfileError as error:
        _check_room(draft, target)
        raise AudioFileError(f"cannot write {target}: {error.error_string}") from error
    _check_room(draft, target)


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
