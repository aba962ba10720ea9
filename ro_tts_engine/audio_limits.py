"""What a recording must be, whichever library reads it."""

import numpy as np

from ro_tts_engine.audio_file import AudioFileError

AUDIO_SUFFIXES = frozenset(
    {".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".m4a", ".mp4", ".aac"}
    | {".webm", ".aif", ".aiff", ".caf", ".wma", ".amr", ".au"}
)
MAX_SECONDS = 600

_LOWEST_RATE, _HIGHEST_RATE = 4000, 384_000
_LOUDEST = 2.0**32  # Some programs store floats on the scale of their integers.


def check_length(source: object, seconds: float, max_seconds: float = MAX_SECONDS) -> None:
    # An encoder pads its last block.
    if seconds > max_seconds + 0.2:
        raise AudioFileError(f"{source} is over the limit of {max_seconds:,g} seconds")


def check_rate(source: object, sample_rate: int, lowest: int = _LOWEST_RATE) -> None:
    if not lowest <= sample_rate <= _HIGHEST_RATE:
        raise AudioFileError(
            f"{source} is sampled at {sample_rate} Hz, not at {lowest} to {_HIGHEST_RATE}"
        )


def to_mono(source: object, channels: np.ndarray) -> np.ndarray:
    """From [channels, samples]."""
    if not (np.abs(channels) <= _LOUDEST).all():
        raise AudioFileError(f"{source} is damaged: some samples are not numbers, or are infinite")
    return channels.mean(0)
