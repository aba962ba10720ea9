"""What the distortion measures see of a recording."""

from dataclasses import dataclass

import numpy as np

from ro_tts_engine.audio_reading import resample
from ro_tts_engine.evaluation.world import pyworld
from spacy_ro_components.extras import needs_extra

with needs_extra("evaluate"):
    import librosa

SAMPLE_RATE = 16_000
FRAME_RATE = 100
MEL_BANDS = 80
CEPSTRAL_ORDER = 24
PITCH_LIMITS = (55.0, 600.0)

_HOP = SAMPLE_RATE // FRAME_RATE
_WINDOW, _FFT_SIZE = 640, 1024
_WARPING = 0.42  # The all-pass filter that comes nearest to the mel scale at 16 kHz.
# As shares of the greatest amplitude: 40 and 80 dB below it.
_PAUSE, _MEL_FLOOR = 1e-2, 1e-4
_SILENCE = 1e-4


class SilenceError(ValueError):
    """There is nothing to measure."""


@dataclass(frozen=True)
class Features:
    """One row for each frame of 10 ms."""

    cepstrum: np.ndarray  # mel-cepstral coefficients from the first: the energy is left out
    mel: np.ndarray  # natural logarithms of amplitude
    pitch: np.ndarray  # Hz, or 0 where there is no voice
    is_speech: np.ndarray  # false in pauses


def analyse(samples: np.ndarray, sample_rate: int) -> Features:
    signal = resample(samples, sample_rate, SAMPLE_RATE).astype(float)
    signal = np.pad(
        signal - signal.sum() / max(len(signal), 1), (0, max(_FFT_SIZE - len(signal), 0))
    )
    if (peak := np.abs(signal).max()) < _SILENCE:
        raise SilenceError("the recording is silent")
    signal /= peak
    rough, times = pyworld.dio(signal, SAMPLE_RATE, *PITCH_LIMITS, frame_period=1000 / FRAME_RATE)
    pitch = pyworld.stonemask(signal, rough, times, SAMPLE_RATE)
    envelope = pyworld.cheaptrick(signal, pitch, times, SAMPLE_RATE, fft_size=_FFT_SIZE)
    spectrum = np.abs(librosa.stft(signal, n_fft=_FFT_SIZE, hop_length=_HOP, win_length=_WINDOW))
    bands = librosa.filters.mel(sr=SAMPLE_RATE, n_fft=_FFT_SIZE, n_mels=MEL_BANDS) @ spectrum
    level = np.linalg.norm(spectrum, axis=0)
    count = min(len(pitch), len(level))
    return Features(
        mel_cepstrum(envelope)[:count],
        np.log(np.maximum(bands, _MEL_FLOOR * bands.max())).T[:count],
        pitch[:count],
        (level > _PAUSE * level.max())[:count],
    )


def mel_cepstrum(power: np.ndarray, order: int = CEPSTRAL_ORDER) -> np.ndarray:
    """[frames, order] from [frames, bins]: the cosine series of log amplitude on a warped axis."""
    angles = np.linspace(0, np.pi, power.shape[1])
    warped = angles + 2 * np.arctan2(_WARPING * np.sin(angles), 1 - _WARPING * np.cos(angles))
    steps = (1 - _WARPING**2) / (1 - 2 * _WARPING * np.cos(angles) + _WARPING**2)
    steps[[0, -1]] /= 2
    basis = np.cos(np.outer(warped, np.arange(1, order + 1))) * steps[:, None]
    return np.log(power) @ basis / (len(angles) - 1)


def pitch_range(features: Features) -> float:
    """Semitones from the 10th to the 90th centile of the pitch; NaN if nothing is voiced."""
    voiced = features.pitch[features.is_speech & (features.pitch > 0)]
    if not len(voiced):
        return np.nan
    low, high = np.percentile(voiced, [10, 90])
    return float(12 * np.log2(high / low))
