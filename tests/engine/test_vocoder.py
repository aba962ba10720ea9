import numpy as np
import pytest

from ro_tts_engine.synthesis.frames import (
    ENVELOPE_POINTS,
    FRAME_RATE,
    SAMPLE_RATE,
    SPECTRUM_WIDTH,
    Frames,
)
from ro_tts_engine.synthesis.vocoder import Vocoder


def one_second(*, pitch, noise, amplitude=0.05):
    spectrum = np.full((FRAME_RATE, SPECTRUM_WIDTH), noise, np.float32)
    spectrum[:, :ENVELOPE_POINTS] = np.log(amplitude)
    return Vocoder()(Frames(spectrum, np.full(FRAME_RATE, pitch, np.float32)))


def share_in_harmonics(samples, pitch):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return power[pitch::pitch].sum() / power.sum()


@pytest.mark.parametrize("pitch", [70, 131, 290])
def test_a_voiced_sound_is_the_harmonics_of_its_pitch(pitch):
    samples = one_second(pitch=pitch, noise=0)
    assert len(samples) == SAMPLE_RATE
    assert share_in_harmonics(samples, pitch) > 0.95
    assert abs(samples.mean()) < 1e-4


def test_a_voiceless_sound_has_no_harmonics():
    assert share_in_harmonics(one_second(pitch=131, noise=1), 131) < 0.02


@pytest.mark.parametrize(("pitch", "noise"), [(70, 0), (290, 0), (131, 0.95), (131, 1)])
def test_the_envelope_alone_sets_the_loudness(pitch, noise):
    assert one_second(pitch=pitch, noise=noise).std() == pytest.approx(0.05, rel=0.05)
