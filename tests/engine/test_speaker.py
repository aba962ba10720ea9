import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from ro_tts_engine import Speaker, SpeechError, Word
from ro_tts_engine.voice import EMBEDDED, KIND, WEIGHTS_FILE
from spacy_ro_components.models.weights import Weights, WeightsError

TEXT = "Maine mergem la tara. Vii si tu? Avem 25 de mere."


def level(speech, start=0, end=None):
    rate = speech.sample_rate
    return speech.samples[int(start * rate) : end and int(end * rate)].std()


def high_share(speech):
    power = np.abs(np.fft.rfft(speech.samples)) ** 2
    return power[len(power) // 3 :].sum() / power.sum()


def pitch_of(speech):
    windows = speech.samples[: len(speech.samples) // 1200 * 1200].reshape(-1, 1200)
    loud = windows[windows.std(1) > speech.samples.std()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2400)) ** 2)
    return speech.sample_rate / np.median(80 + likeness[:, 80:400].argmax(1))


def test_speech_is_audible_unclipped_and_at_a_human_pace(speaker):
    speech = speaker.speak(TEXT)
    assert speech.samples.dtype == np.float32
    assert 3 < speech.duration < 8
    assert level(speech) > 0.03
    assert np.abs(speech.samples).max() < 1
    assert 70 < pitch_of(speech) < 200


def test_sounds_differ_as_they_should(speaker):
    assert high_share(speaker.speak("Susține.")) > 5 * high_share(speaker.speak("Luna."))


def test_text_doc_stream_and_threads_give_the_same_samples(speaker, nlp):
    expected = speaker.speak(TEXT).samples
    assert np.array_equal(speaker.speak(nlp(TEXT)).samples, expected)
    pieces = list(speaker.stream(TEXT))
    assert len(pieces) == 3
    assert np.array_equal(np.concatenate([piece.samples for piece in pieces]), expected)
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(s.samples, expected) for s in pool.map(speaker.speak, [TEXT] * 8))


def test_words_have_their_offsets_and_times(speaker):
    speech = speaker.speak(TEXT)
    assert [TEXT[w.start : w.end] for w in speech.words] == [w.strip(".?") for w in TEXT.split()]
    assert all(a.start_time < a.end_time <= b.start_time for a, b in pairwise(speech.words))
    last_of_first, first_of_second = speech.words[3:5]
    silence = level(speech, first_of_second.start_time - 0.2, first_of_second.start_time - 0.05)
    assert level(speech, last_of_first.start_time, last_of_first.end_time) > 20 * silence


def test_speed_and_pitch_do_not_change_each_other(speaker):
    usual, fast, high = (speaker.speak(TEXT, **o) for o in ({}, {"speed": 2}, {"pitch": 6}))
    assert fast.duration == pytest.approx(usual.duration / 2, rel=0.04)
    assert fast.words[-1].end_time == pytest.approx(usual.words[-1].end_time / 2, rel=0.04)
    assert pitch_of(fast) == pytest.approx(pitch_of(usual), rel=0.1)
    assert high.duration == usual.duration
    assert pitch_of(high) == pytest.approx(pitch_of(usual) * 2**0.5, rel=0.1)


def test_the_postfilter_can_be_left_out(speaker, nlp):
    plain, filtered = Speaker(nlp=nlp, postfilter=False).speak(TEXT), speaker.speak(TEXT)
    assert plain.duration == pytest.approx(filtered.duration, rel=0.05)
    assert not np.allclose(plain.samples[:20000], filtered.samples[:20000], atol=0.01)


@pytest.mark.parametrize("text", ["a", "casa mare și " * 60, "ba" * 300, "9" * 60])
def test_odd_lengths_come_out_whole(speaker, text):
    speech = speaker.speak(text)
    assert speech.words[-1].end == len(text.rstrip())
    assert 0.03 * len(text) < speech.duration < 1 + 0.8 * len(text)
    assert level(speech) > 0.02


def test_an_utterance_is_spoken_without_spacy():
    program = """
import sys
from ro_tts_engine import Sentence, Speaker, Utterance, Word
speech = Speaker().speak(Utterance((Sentence((Word(("d", "ˈa")),)),)))
assert speech.duration > 0.2 and not {"spacy", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "MP3"])
def test_each_format_reads_back(speaker, tmp_path, suffix):
    speech = speaker.speak(TEXT)
    speech.save(path := tmp_path / f"țară.{suffix}")
    info = soundfile.info(path)
    assert info.format == suffix.upper()
    assert info.duration == pytest.approx(speech.duration, abs=0.1)
    assert soundfile.read(path)[0].std() == pytest.approx(level(speech), rel=0.1)
    assert suffix != "wav" or info.subtype == "PCM_16"


def test_a_notebook_gets_a_player_and_none_of_the_text(speaker):
    page = speaker.speak("<b>Salut</b>")._repr_html_()
    assert page.startswith('<audio controls src="data:audio/wav;base64,UklGR')
    assert page.count("<") == 2


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "empty"),
        ("... ?!", {}, "nothing to say"),
        ("Da.", {"speed": 0}, "speed must be"),
        ("Da.", {"pitch": float("nan")}, "pitch must be"),
        pytest.param("a " * 2_500_001, {}, "over the limit", id="long"),
    ],
)
def test_what_cannot_be_spoken_is_refused(speaker, text, options, message):
    with pytest.raises(SpeechError, match=message):
        speaker.speak(text, **options)


def test_unknown_phonemes_are_named():
    with pytest.raises(ValueError, match="θ"):
        Word(("θ", "ˈa"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "is not a voice"),
        ((EMBEDDED / WEIGHTS_FILE).read_bytes()[:5000], "is damaged"),
        (Weights().to_bytes(kind=KIND, version=1), "is damaged"),
        (Weights().to_bytes(kind=KIND, version=99), "version 99"),
    ],
    ids=["missing", "cut", "hollow", "newer"],
)
def test_a_bad_voice_is_refused_by_name(tmp_path, content, message):
    if content:
        (tmp_path / WEIGHTS_FILE).write_bytes(content)
    with pytest.raises(WeightsError, match=message) as raised:
        Speaker(tmp_path)
    assert str(tmp_path) in str(raised.value)


def test_a_final_i_is_no_syllable(speaker):
    def voiced_seconds(text):
        samples = speaker.speak(text, style="neutral").samples
        low = np.convolve(samples, np.hanning(49) / 24, "same")[: len(samples) // 240 * 240]
        return (low.reshape(-1, 240).std(1) > 0.02).sum() / 100

    assert voiced_seconds("Pași.") < voiced_seconds("Pașii.") - 0.08
