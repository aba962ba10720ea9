"""Reading a recording in any usual format."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ro_tts_engine.audio_file import AudioFileError
from ro_tts_engine.audio_limits import MAX_SECONDS, check_length, check_rate, to_mono
from spacy_ro_components.extras import needs_extra

with needs_extra("evaluate"):
    import av
    import soxr

# FFmpeg also knows playlists, which would make it open other files and addresses.
_OPTIONS = {
    "format_whitelist": "wav,w64,flac,ogg,mp3,mov,aac,matroska,aiff,caf,asf,amr,au",
    "protocol_whitelist": "file",
}
_CANNOT_OPEN = errno.ENOENT, errno.EISDIR, errno.EACCES


def read_audio(path: Path, sample_rate: int, *, max_seconds: float = MAX_SECONDS) -> np.ndarray:
    """Mono float32 at `sample_rate`. A corrupt, empty or over-long file raises AudioFileError."""
    samples, rate = decode_audio(path, max_seconds=max_seconds)
    return resample(samples, rate, sample_rate)


def resample(samples: np.ndarray, rate: int, wanted: int) -> np.ndarray:
    return samples if rate == wanted else soxr.resample(samples, rate, wanted)


def decode_audio(path: Path, *, max_seconds: float = MAX_SECONDS) -> tuple[np.ndarray, int]:
    """As `read_audio`, at the file's own rate, which is returned too."""
    blocks, rates = zip(*decode_blocks(path, max_seconds=max_seconds), strict=True)
    return np.concatenate(blocks), rates[-1]


def decode_blocks(path: Path, *, max_seconds: float) -> Iterator[tuple[np.ndarray, int]]:
    """As `decode_audio`, a fraction of a second at a time."""
    seconds = 0.0
    to_floats = av.AudioResampler("fltp")
    with _opened(path) as container:
        check_length(path, (container.duration or 0) / av.time_base, max_seconds)
        for frame in container.decode(audio=0):
            check_rate(path, frame.sample_rate)
            # A header may give no length, or a wrong one.
            check_length(path, seconds := seconds + frame.samples / frame.sample_rate, max_seconds)
            for part in to_floats.resample(frame):
                yield to_mono(path, part.to_ndarray()), frame.sample_rate
    if not seconds:
        raise AudioFileError(f"{path} holds no sound")


def stated_seconds(path: Path) -> float | None:
    """The length that the file's header gives, if it gives one."""
    with _opened(path) as container:
        return container.duration / av.time_base if container.duration else None


@contextmanager
def _opened(path: Path) -> Iterator["av.container.InputContainer"]:
    try:
        # By name, since a Ctrl-C that comes while FFmpeg reads through a Python file is lost.
        with av.open(path, "r", options=_OPTIONS) as container:
            yield container
    except (av.FFmpegError, IndexError, ValueError) as error:
        # FFmpeg gives other system errors for some kinds of damage.
        if isinstance(error, AudioFileError) or getattr(error, "errno", None) in _CANNOT_OPEN:
            raise
        raise AudioFileError(f"{path} is not audio, or is damaged") from error
