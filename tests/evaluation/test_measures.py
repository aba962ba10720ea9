"""Each measure against a value that is worked out by algebra, by hand or by brute force."""

import os
from functools import cache
from pathlib import Path

import av
import librosa
import numpy as np
import pytest
import soundfile
from scipy import signal, stats

from ro_tts_engine.audio_file import AudioFileError
from ro_tts_engine.audio_reading import read_audio
from ro_tts_engine.evaluation.distortion import align, compare, frame_distortion, pitch_errors
from ro_tts_engine.evaluation.error_rates import count_errors, error_rates
from ro_tts_engine.evaluation.features import SilenceError, analyse, mel_cepstrum, pitch_range
from ro_tts_engine.evaluation.intervals import estimate

RATE = 16_000
DECIBELS = 6.141851
POLE = 0.8
# Put the all-pass filter into 1 / (1 - POLE / z), and expand the logarithm as a power series.
ORDERS = np.arange(1, 25)
POLE_CEPSTRUM = (((POLE - 0.42) / (1 - 0.42 * POLE)) ** ORDERS - (-0.42) ** ORDERS) / ORDERS


def pole_gain(hertz):
    return 1 / np.abs(1 - POLE * np.exp(-2j * np.pi * hertz / RATE))


def test_the_mel_cepstrum_of_one_pole():
    power = 9 * pole_gain(np.linspace(0, RATE / 2, 513)) ** 2
    assert mel_cepstrum(power[None])[0] == pytest.approx(POLE_CEPSTRUM, abs=1e-9)


def test_distortion_is_the_mean_distance_in_decibels():
    first, second = np.array([[0, 0], [1, 1]]), np.array([[3, 4], [1, 2]])
    assert frame_distortion(first, second) == pytest.approx(DECIBELS * (5 + 1) / 2)


def test_mcd_and_msd_of_a_known_filter():
    pulses = np.tile(np.eye(160)[0], 200)
    found = compare(analyse(pulses, RATE), analyse(signal.lfilter([1], [1, -POLE], pulses), RATE))
    assert found.mcd == pytest.approx(DECIBELS * np.linalg.norm(POLE_CEPSTRUM), rel=0.02)
    gains = np.log(pole_gain(librosa.mel_frequencies(82, fmax=RATE / 2)[1:-1]))
    assert found.msd == pytest.approx(DECIBELS * np.linalg.norm(gains - gains.mean()), rel=0.02)


def test_time_warping_finds_the_cheapest_path():
    random = np.random.default_rng(0)
    first, second = random.normal(size=(9, 3)), random.normal(size=(14, 3))

    @cache
    def cheapest(i, j):
        steps = [(i - a, j - b) for a, b in ((0, 1), (1, 0), (1, 1)) if i >= a and j >= b]
        before = min((cheapest(*step) for step in steps), default=0)
        return before + np.linalg.norm(first[i] - second[j])

    left, right = align(first, second)
    assert (left[0], right[0], left[-1], right[-1]) == (0, 0, 8, 13)
    cost = np.linalg.norm(first[left] - second[right], axis=1).sum()
    assert cost == pytest.approx(cheapest(8, 13))


def test_level_pauses_pace_and_sample_rate_do_not_count(buzz):
    def two_sounds(first, second):
        dull = signal.butter(1, 500, fs=RATE, output="sos")
        return np.concatenate(
            [buzz(100, RATE, first), signal.sosfilt(dull, buzz(200, RATE, second))]
        )

    same = np.pad(0.1 * signal.resample(two_sounds(2, 1), 3 * 48_000), 48_000)
    found = compare(
        analyse(signal.resample(two_sounds(1, 2), 3 * 24_000), 24_000), analyse(same, 48_000)
    )
    assert found.mcd < 1
    assert found.f0_cents < 100
    assert found.voicing < 3


def test_pitch_errors(buzz):
    by_hand = pitch_errors(np.array([100, 200, 0, 0, 150]), np.array([200, 200, 0, 90, 0]))
    assert by_hand == pytest.approx((100 / np.sqrt(2), 1200 / np.sqrt(2), 40))
    low = analyse(buzz(120, seconds=2), RATE)
    found = compare(low, analyse(buzz(150, seconds=2), RATE))
    assert (found.f0_hertz, found.f0_cents) == pytest.approx((30, 386.3), rel=0.02)
    whisper = compare(low, analyse(np.random.default_rng(0).normal(size=2 * RATE), RATE))
    assert whisper.voicing > 90
    assert pitch_range(analyse(np.append(buzz(100), buzz(200)), RATE)) == pytest.approx(12, abs=0.1)
    with pytest.raises(SilenceError):
        analyse(np.zeros(RATE), RATE)


def test_error_rates():
    errors = count_errors("Ana are mere.", "ana ia mere roșii")
    assert (errors.wer, errors.cer) == pytest.approx((100 * 2 / 3, 100 * 9 / 12))
    assert count_errors("Şi-a luat T\u0326ARA\u0306!", "și a luat țară").cer == 0
    assert count_errors("țară", "tara").cer == 50
    assert error_rates(["unu", "doi trei patru"], ["", "doi trei patru"]).wer == 25


def test_the_interval_is_students_over_the_listeners():
    ratings = {"ana": [5, 4], "ion": [3, 3], "dan": [4, 2], "eva": [4, 4]}
    found = estimate((name, rating, 1) for name, given in ratings.items() for rating in given)
    expected = stats.ttest_1samp([4.5, 3, 3, 4], 0).confidence_interval()
    assert (found.mean, found.low, found.high) == pytest.approx((3.625, *expected))
    assert estimate([("ana", 5, 1), ("ana", 4, 1)]).low is None
    assert estimate([("ana", 5, 1), ("ion", 4, 1)], (1, 5)).high == 5


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3", "aiff", "m4a", "webm"])
def test_reading_any_usual_format(tmp_path, suffix):
    tone = np.sin(2 * np.pi * 440 * np.arange(48_000) / 48_000, dtype=np.float32)
    stereo, path = np.stack([0.6 * tone, 0.2 * tone]), tmp_path / f"înregistrare: 1.{suffix}"
    if codec := {"m4a": "aac", "webm": "libopus"}.get(suffix):
        with av.open(str(path), "w") as container:
            stream = container.add_stream(codec, 48_000)
            frame = av.AudioFrame.from_ndarray(stereo, "fltp", "stereo")
            frame.sample_rate = 48_000
            container.mux([*stream.encode(frame), *stream.encode(None)])
    else:
        soundfile.write(path, stereo.T, 48_000)
    samples = read_audio(path, RATE)
    assert len(samples) == pytest.approx(RATE, rel=0.05)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440
    assert samples.std() == pytest.approx(0.4 / np.sqrt(2), rel=0.05)


def test_long_clips_are_warped_nearly_as_well_as_by_a_full_search(monkeypatch):
    chance = np.random.default_rng(0)
    first = chance.normal(size=(700, 8)).cumsum(0)
    second = np.repeat(first, chance.integers(0, 4, len(first)), 0)
    second += chance.normal(size=second.shape)
    best = align(first, second)
    monkeypatch.setattr("ro_tts_engine.evaluation.distortion._LONGEST_SEARCH", 200)
    left, right = align(first, second)
    assert set(zip(np.diff(left), np.diff(right), strict=True)) == {(0, 1), (1, 0), (1, 1)}
    assert (left[0], right[0], left[-1], right[-1]) == (0, 0, len(first) - 1, len(second) - 1)
    least = frame_distortion(first[best[0]], second[best[1]])
    assert frame_distortion(first[left], second[right]) == pytest.approx(least, rel=0.01)


def test_invisible_signs_and_the_old_spelling_are_no_errors():
    said = "Sînt ne\u00adînțeles\u00a0cînd vor\u200bbesc."
    assert count_errors(said, "sunt neînțeles când vorbesc").cer == 0
    assert count_errors(said, "sunt neinteles cand vorbesc", diacritics=False).cer == 0
    assert count_errors(said, said).cer == 0
    assert count_errors(said, "sunt neînțeles cand vorbesc").word_edits == 1


def test_a_title_in_a_windows_code_page(tmp_path):
    with soundfile.SoundFile(path := tmp_path / "a.wav", "w", RATE, 1) as file:
        file.title = "Tara"
        file.write(np.ones(RATE) / 2)
    path.write_bytes(path.read_bytes().replace(b"Tara", "Ţară".encode("cp1250")))
    assert len(read_audio(path, RATE)) == RATE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not audio"),
        (b"RIFF\0\0\0\0WAVEfmt nothing", "not audio"),
        (b"ffconcat version 1.0\nfile other.wav\n", "not audio"),
        (np.zeros(0), "no sound"),
        (np.full(100, np.nan), "damaged"),
        (np.zeros(3 * RATE), "over the limit of 2 seconds"),
    ],
)
def test_bad_audio_is_refused(tmp_path, content, message):
    soundfile.write(tmp_path / "other.wav", np.zeros(RATE), RATE)
    path = tmp_path / "bad.wav"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        soundfile.write(path, content, RATE, "FLOAT")
    with pytest.raises(AudioFileError, match=f"bad.wav .*{message}"):
        read_audio(path, RATE, max_seconds=2)


@pytest.mark.skipif(not os.environ.get("RO_PIPELINE_DATA"), reason="needs the data, and Whisper")
def test_whisper_hears_a_natural_clip():
    from ro_tts_engine.evaluation.transcription import Transcriber

    clips = Path(os.environ["RO_PIPELINE_DATA"], "eval", "speech_common_voice", "wavs")
    heard = Transcriber()(read_audio(clips / "common_voice_ro_21685901.mp3", RATE), RATE)
    assert count_errors("Printre taxele cele mai mari le are Facultatea de Drept.", heard).cer < 20
