"""How far speech is from a recording of the same text: spectrum, pitch and voicing."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ro_tts_engine.evaluation.features import Features
from spacy_ro_components.extras import needs_extra

with needs_extra("evaluate"):
    import librosa

_DECIBELS = 10 * np.sqrt(2) / np.log(10)
_LONGEST_SEARCH = 1500  # frames a side, since every pair of them is tried
_ANCHOR_STEPS = 250


@dataclass(frozen=True)
class Distortion:
    """The two pitch errors are NaN if no pair of frames is voiced in both."""

    mcd: float  # mel-cepstral distortion, dB
    msd: float  # mel-spectrogram distortion, dB
    f0_hertz: float  # root mean square error
    f0_cents: float
    voicing: float  # percent of the pairs that are voiced in only one


def compare(reference: Features, other: Features) -> Distortion:
    """Pauses are left out, and what remains is paired by dynamic time warping."""
    cepstra = [side.cepstrum[side.is_speech] for side in (reference, other)]
    # Taking off a frame's mean discards its energy, as leaving out the 0th coefficient does.
    mels = [(side.mel - side.mel.mean(1)[:, None])[side.is_speech] for side in (reference, other)]
    left, right = align(*cepstra)
    mel_left, mel_right = align(*mels)
    return Distortion(
        frame_distortion(cepstra[0][left], cepstra[1][right]),
        frame_distortion(mels[0][mel_left], mels[1][mel_right]),
        *pitch_errors(
            reference.pitch[reference.is_speech][left], other.pitch[other.is_speech][right]
        ),
    )


def align(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of two [frames, features] arrays that dynamic time warping pairs, in order.

    Long arrays are warped in stretches, between points of a path found at half the frame rate,
    so that the cost grows only with their length.
    """
    if len(first) * len(second) <= _LONGEST_SEARCH**2:
        return _search(first, second)
    rough = 2 * np.array(align(first[::2], second[::2])).T
    anchors = [*rough[:-1:_ANCHOR_STEPS], (len(first) - 1, len(second) - 1)]
    stretches = [np.zeros((2, 1), int)]
    for (top, left), (bottom, right) in pairwise(anchors):
        rows, columns = _search(first[top : bottom + 1], second[left : right + 1])
        stretches.append(np.array([top + rows[1:], left + columns[1:]]))
    rows, columns = np.hstack(stretches)
    return rows, columns


def _search(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    _, path = librosa.sequence.dtw(first.T, second.T, metric="euclidean")
    return path[::-1, 0], path[::-1, 1]


def frame_distortion(first: np.ndarray, second: np.ndarray) -> float:
    """The mean distance of paired rows, in dB: MCD for mel cepstra, MSD for log mel spectra."""
    return float(_DECIBELS * np.linalg.norm(first - second, axis=1).mean())


def pitch_errors(first: np.ndarray, second: np.ndarray) -> tuple[float, float, float]:
    """Of paired frames in Hz, 0 where voiceless: the RMSE in Hz and in cents, and voicing error."""
    voicing = float(100 * np.mean((first > 0) != (second > 0)))
    both = (first > 0) & (second > 0)
    if not both.any():
        return np.nan, np.nan, voicing
    errors = first[both] - second[both], 1200 * np.log2(first[both] / second[both])
    hertz, cents = np.sqrt(np.mean(np.square(errors), axis=1)).tolist()
    return hertz, cents, voicing
