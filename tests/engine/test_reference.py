import numpy as np
import pytest
import soundfile

from ro_tts_engine import Speech
from ro_tts_engine.alignment.pitch import track_pitch
from ro_tts_engine.speech import SpeechError

TEXT = "Mâine mergem la bunica din deal. Vrei și tu?"
PERFORMED = """<speak><prosody rate="70%">Mâine</prosody> mergem <break time="700ms"/> la
<prosody pitch="+6st">bunica</prosody> <prosody rate="130%">din deal.</prosody>
Vrei și tu?</speak>"""


@pytest.fixture(scope="module")
def reference(speaker):
    """Played a fifth too fast, it has another speaker's pitch and formants."""
    speech = speaker.speak(PERFORMED, speed=0.8)
    noise = np.random.default_rng(0).normal(0, 5e-4, len(speech.samples)).astype(np.float32)
    starts = np.array([word.start_time for word in speech.words]) / 1.2
    return Speech(0.3 * speech.samples + noise, 28_800), starts


@pytest.mark.parametrize("rate", [8000, 22_050, 48_000])
def test_pitch_follows_a_glide_and_stops_at_noise(rate):
    hertz = np.linspace(80, 240, rate)
    phase = 2 * np.pi * np.cumsum(hertz) / rate
    glide = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 9))
    found = track_pitch(np.append(glide, np.random.default_rng(0).normal(0, 0.3, rate)), rate)
    assert found[4:76] == pytest.approx(np.linspace(81, 239, 80)[4:76], rel=0.02)
    assert not found[84:].any()


def test_timing_and_melody_are_copied_and_the_voice_is_kept(speaker, reference):
    recording, starts = reference
    copy, own = speaker.speak(TEXT, reference=recording), speaker.speak(TEXT)
    assert copy.duration == pytest.approx(recording.duration, abs=0.02)
    assert [word.text for word in copy.words] == [word.text for word in own.words]
    assert [word.start_time for word in copy.words] == pytest.approx(starts, abs=0.08)
    pause = copy.samples[int((starts[2] - 0.4) * 24_000) : int((starts[2] - 0.1) * 24_000)]
    assert np.abs(pause).max() < 1e-3

    wanted, found, usual = (track_pitch(s.samples, s.sample_rate) for s in (recording, copy, own))
    both = (wanted > 0) & (found > 0)
    assert np.corrcoef(wanted[both], found[both])[0, 1] > 0.9
    assert np.median(found[both]) == pytest.approx(np.median(usual[usual > 0]), rel=0.1)


def test_speed_still_applies(speaker, reference):
    fast = speaker.speak(TEXT, reference=reference[0], speed=2)
    assert fast.duration == pytest.approx(reference[0].duration / 2, abs=0.02)


def test_a_long_reference_is_followed_to_its_end(speaker):
    text = "Unu, doi, trei, patru. Soarele răsare devreme peste munți. " * 9
    slow = speaker.speak(text, speed=0.8)
    found = [word.start_time for word in speaker.speak(text, reference=slow).words]
    assert found == pytest.approx([word.start_time for word in slow.words], abs=0.12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Citește o carte despre istoria Franței, acasă.", "something else"), (TEXT * 9, "too short")],
)
def test_a_recording_of_another_text_is_refused(speaker, reference, text, cause):
    with pytest.raises(SpeechError, match=f"does not match the text.*{cause}"):
        speaker.speak(text, reference=reference[0])


def test_an_unknown_style_is_refused_with_a_reference_too(ro_tts, reference, tmp_path):
    reference[0].save(tmp_path / "me.wav")
    done = ro_tts("speak", TEXT, "--reference", "me.wav", "--style", "x", "-o", "out.wav")
    assert done.status == 1 and "the style must be one of" in done.err


def test_the_command(ro_tts, reference, tmp_path):
    recording = reference[0]
    soundfile.write("me.flac", np.stack([recording.samples] * 2, 1), recording.sample_rate)
    assert ro_tts("speak", TEXT, "--reference", "me.flac", "-o", "out.wav").status == 0
    assert soundfile.info("out.wav").duration == pytest.approx(recording.duration, abs=0.02)

    soundfile.write("silent.wav", np.zeros(48_000), 16_000)
    soundfile.write("empty.wav", np.zeros(0), 16_000)
    (tmp_path / "text.wav").write_text("nu")
    for name, output, cause in (
        ("silent.wav", "bad.wav", "no voice in silent.wav"),
        ("empty.wav", "bad.wav", "no voice in empty.wav"),
        ("text.wav", "bad.wav", "text.wav is not audio"),
        ("missing.wav", "bad.wav", "missing.wav"),
        ("me.flac", "me.flac", "is the input"),
    ):
        done = ro_tts("speak", TEXT, "--reference", name, "-o", output)
        assert done.status == 1 and cause in done.err
    assert not (tmp_path / "bad.wav").exists()


@pytest.mark.parametrize(
    ("samples", "rate", "cause"),
    [
        (np.full(9000, np.nan), 8000, "is damaged"),
        (np.zeros(9000), 4000, "sampled at 4000 Hz"),
        (np.zeros(9000), 2**30, "sampled at"),
        (np.zeros(8000 * 601, np.int16), 8000, "over the limit of 600 seconds"),
    ],
)
def test_a_bad_reference_is_refused_from_a_file_or_memory(speaker, tmp_path, samples, rate, cause):
    subtype = "PCM_U8" if samples.dtype == np.int16 or rate > 8000 else "FLOAT"
    soundfile.write(path := tmp_path / "me.wav", samples, rate, subtype)
    for reference in path, Speech(samples, rate):
        with pytest.raises(SpeechError, match=cause):
            speaker.speak(TEXT, reference=reference)
