"""A recording as training needs it, unless it is clipped or silent."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ro_tts_engine.alignment.pitch import track_pitch
from ro_tts_engine.alignment.sound import Sound, runs
from ro_tts_engine.audio_reading import decode_audio, resample
from ro_tts_engine.synthesis.frames import HOP, SAMPLE_RATE, Frames
from ro_tts_engine.training.analysis import analyse_once

_SILENT_PEAK = 10 ** (-55 / 20)
_SMALLEST_RANGE = 6  # dB from the quiet frames to the loud ones; a hum has less
_CLIPPED_SHARE, _CLIPPED_PEAKS = 1e-3, 8
_LOUDNESS = 0.13  # the root mean square of loud frames, as in the embedded voices


class SilentError(ValueError):
    """The recording holds no speech."""


@dataclass(frozen=True)
class Recording:
    """`samples` are at the vocoder's rate, and as loud as every other recording's."""

    samples: np.ndarray
    sound: Sound
    pitch: np.ndarray  # Hz for each frame, or 0
    is_clipped: bool

    @classmethod
    def read(cls, path: Path) -> "Recording":
        original, rate = decode_audio(path)
        samples = resample(original - original.mean(), rate, SAMPLE_RATE)
        if len(samples) < HOP or np.abs(samples).max() < _SILENT_PEAK:
            raise SilentError
        sound, pitch = Sound.of_samples(samples, SAMPLE_RATE), track_pitch(samples, SAMPLE_RATE)
        levels = sound.levels()
        if not pitch.any() or levels.min() > -_SMALLEST_RANGE:
            raise SilentError
        loud = samples[: len(levels) * HOP].reshape(-1, HOP)[levels > -10]
        even = (samples * (_LOUDNESS / loud.std())).astype(np.float16)
        # A room's echo hides the period of a vowel whose pitch moves fast. Analysis tells those
        # from loud hisses.
        voiced = np.flatnonzero(pitch)
        pitch = np.where(
            levels > -12, np.interp(np.arange(len(pitch)), voiced, pitch[voiced]), pitch
        )
        return cls(even, sound, pitch, _is_clipped(original))

    def frames(self, cache: Path) -> Frames:
        name = hashlib.sha256(self.samples.tobytes()).hexdigest()[:24]
        return analyse_once(self.samples, self.pitch, cache / f"{name}.npz")


def _is_clipped(samples: np.ndarray) -> bool:
    """Many peaks at one height, which is below full scale if the level was lowered afterwards."""
    is_at_ceiling = np.abs(samples) >= 0.99 * min(np.abs(samples).max(), 1)
    return is_at_ceiling.mean() > _CLIPPED_SHARE and len(runs(is_at_ceiling)) >= _CLIPPED_PEAKS
