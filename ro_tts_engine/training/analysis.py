"""From a recording to the frames that the vocoder would need to remake it."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from ro_tts_engine.evaluation.world import pyworld
from ro_tts_engine.synthesis.frames import (
    FRAME_RATE,
    NOISE_HZ,
    SAMPLE_RATE,
    Frames,
    envelope_basis,
)
from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.weights import WeightsError, damage_in

_FFT_SIZE = 1024
_BINS = _FFT_SIZE // 2 + 1
_LOWEST_PITCH = 60
# WORLD's window lasts three periods. Its default for voiceless sounds is shorter than a frame.
_VOICELESS_PITCH = 180
_FLOOR = 1e-10  # Power below this is silence, whose detail is not worth learning.

_FIT_ENVELOPE = np.linalg.pinv(envelope_basis(_BINS))
_NOISE_BINS = np.array(NOISE_HZ) * _FFT_SIZE // SAMPLE_RATE


class VoicelessError(ValueError):
    """There is no pitch to learn from."""


def analyse_once(samples: np.ndarray, rough_pitch: np.ndarray, kept: Path) -> Frames:
    """Analysis is slow, so it is kept for a run that resumes. A damaged one is made again."""
    with suppress(WeightsError), damage_in(str(kept)), np.load(kept, allow_pickle=False) as stored:
        return Frames(**stored)
    frames = analyse(samples, rough_pitch)
    with atomic_output(kept) as draft:
        np.savez(draft, **vars(frames))
    return frames


def analyse(samples: np.ndarray, rough_pitch: np.ndarray) -> Frames:
    signal = samples.astype(float)
    times = (np.arange(len(rough_pitch)) + 0.5) / FRAME_RATE
    pitch = np.where(rough_pitch > _LOWEST_PITCH, rough_pitch, 0).astype(float)
    # The low threshold keeps the voice in v, z and j.
    aperiodicity = pyworld.d4c(signal, pitch, times, SAMPLE_RATE, threshold=0.4, fft_size=_FFT_SIZE)
    voiced = aperiodicity[:, 0] < 0.5
    if not voiced.any():
        raise VoicelessError("the recording has no voiced sound")
    window_pitch = np.where(voiced, np.maximum(pitch, 72), _VOICELESS_PITCH)
    power = pyworld.cheaptrick(signal, window_pitch, times, SAMPLE_RATE, fft_size=_FFT_SIZE)
    envelope = 0.5 * np.log(power + _FLOOR) @ _FIT_ENVELOPE
    noise = 1 + np.log10(aperiodicity[:, _NOISE_BINS]) / 3
    smooth_pitch = np.exp(np.interp(times, times[voiced], np.log(pitch[voiced])))
    return Frames(np.hstack([envelope, noise]).astype(np.float32), smooth_pitch.astype(np.float32))
