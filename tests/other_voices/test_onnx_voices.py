import json
import os
import subprocess
import sys
from pathlib import Path

import huggingface_hub.constants
import numpy as np
import onnx
import pytest
import soundfile

from ro_tts_engine import Speaker
from ro_tts_engine.catalogue import list_voices, voice_files
from ro_tts_engine.synthesis.others import kokoro, piper, spelling
from ro_tts_engine.synthesis.others.warping import warp
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.weights import WeightsError

TEXT = "Maine mergem la tara, cu 2 prieteni."


@pytest.fixture
def heard(monkeypatch):
    """The ids that each ONNX voice is given."""
    calls, run = [], Graph.__call__

    def spy(self, **inputs):
        if "scales" in inputs or "style" in inputs:
            calls.append(inputs)
        return run(self, **inputs)

    monkeypatch.setattr(Graph, "__call__", spy)
    return calls


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """An empty Hugging Face cache, and a hub that serves the files given to it."""
    served, asked = {}, []

    def download(repository, name, revision):
        asked.append(name)
        return served[repository, name]

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return served, asked


def between(speech, start, end):
    return speech.samples[round(start * speech.sample_rate) : round(end * speech.sample_rate)]


def hertz(samples, rate=24_000):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)), rate)).argmax()


@pytest.mark.parametrize(
    ("phonemes", "espeak", "letters"),
    [
        ("m ˈɨ j n e", "mˈyɪne", "mâine"),
        ("t͡s ˈa r ə", "tsˈaɾə", "țară"),
        ("f o̯ ˈa r t e", "fˈɔarte", "foarte"),
        ("a t͡ʃ e̯ ˈa s t ə", "atʃˈeastə", "această"),
        ("t͡ʃ o r ˈa p", "tʃoɾˈap", "ciorap"),
        ("l ˈu p ʲ", "lˈupʲʲ", "lupi"),
        ("ˈu n ɡ ʲ", "ˈuŋɡʲ", "unghi"),
        ("t͡ʃ ˈi n t͡ʃ ʲ", "tʃˈintʃʲ", "cinci"),
        ("k j ˈa r", "kjˈar", "chiar"),
        ("e ɡ z ˈa m e n", "eɡzˈamen", "examen"),
        ("j ˈe s t e", "jˈeste", "este"),
        ("ɨ n ˈa l t", "ɨnˈalt", "înalt"),
        ("h ɨ r t ˈi e", "hɨrtˈiʲe", "hârtie"),
        ("r ˈə w", "rˈəʊ", "rău"),
    ],
)
def test_spellings(phonemes, espeak, letters):
    assert spelling.as_espeak(phonemes.split()) == espeak
    assert spelling.as_letters(phonemes.split()) == letters


def test_a_model_gets_the_nearest_letters_that_it_knows():
    sounds = ["ʃ", "ˈi", "t͡s", "ə"]
    assert spelling.spelling_for("şiţă", takes_phonemes=False)(sounds) == "şiţă"
    assert spelling.spelling_for("sita", takes_phonemes=False)(sounds) == "sita"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "^mˈyɪne mˈerdʒem la tsˈaɾə, ku dˈoj pɾjˈetenʲʲ.$"),
        ({"num_speakers": 3}, "^mˈyɪne mˈerdʒem la tsˈaɾə, ku dˈoj pɾjˈetenʲʲ.$"),
        ({"phoneme_type": "text"}, "^maine mergem la tara, cu doi prieteni.$"),
    ],
)
def test_piper_reads_our_diacritics_numbers_and_stress(make_piper, nlp, heard, settings, expected):
    path = make_piper(**settings)
    Speaker(path, nlp=nlp).speak(TEXT)
    ids = json.loads(path.with_suffix(".onnx.json").read_bytes())["phoneme_id_map"]
    symbols = {numbers[0]: symbol for symbol, numbers in ids.items() if numbers}
    assert "".join(symbols[number] for number in heard[0]["input"][0]) == expected


def test_a_piper_voice_that_already_gives_its_durations(make_piper):
    model = onnx.load(path := make_piper())
    model.graph.output.add(name="/Ceil_output_0")
    onnx.save(model, path)
    samples, edges = piper.PiperReader(path).read("da", 1)
    assert (len(samples), edges.tolist()) == (3840, [960, 1920, 2880])


def test_piper_is_given_what_its_own_program_would_give(make_piper, heard):
    ids = {"_": [], "^": [1], "$": [2], "a": [3], "\u0306": [4], "i": [5], "ai": [6]}
    settings = {"phoneme_type": "text", "num_speakers": 3, "default_speaker_id": 2}
    path = make_piper(phoneme_id_map=ids, vowel_clusters=[["a", "i"]], **settings)
    reader = piper.PiperReader(path)
    _, edges = reader.read(letters := reader.spell(["ə", "a", "j"]), 1)
    assert heard[0]["input"].tolist() == [[1, 3, 4, 6, 2]] and heard[0]["sid"] == 2
    assert len(edges) == len(letters) + 1


@pytest.mark.parametrize("named", ["voce.onnx", "voce.onnx.json", "."])
def test_a_piper_voices_settings_count_among_its_files(make_piper, named):
    folder = make_piper().parent
    assert set(voice_files(folder / named)) == {folder / "voce.onnx", folder / "voce.onnx.json"}


def test_piper_pads_every_symbol_but_the_last(make_piper, heard):
    ids = {"_": [0], "^": [1], "$": [2], "d": [20], "a": [21]}
    piper.PiperReader(make_piper(phoneme_id_map=ids)).read("da!", 1)
    assert heard[0]["input"].tolist() == [[1, 0, 20, 0, 21, 0, 2]]


@pytest.mark.parametrize("rounding", ["Ceil", "Round"], ids=["durations", "none"])
@pytest.mark.parametrize("speed", [0.5, 1, 2.5])
def test_word_times_follow_the_sound(make_piper, nlp, rounding, speed):
    speech = Speaker(make_piper(rounding), nlp=nlp).speak(TEXT, speed=speed, style="neutral")
    assert [TEXT[word.start : word.end] for word in speech.words] == [
        word.strip(",.") for word in TEXT.split()
    ]
    before, after = speech.words[3:5]
    margin = 0.025
    assert after.start_time - before.end_time == pytest.approx(0.08 / speed, rel=0.25)
    assert not between(speech, before.end_time + margin, after.start_time - margin).any()
    for word in speech.words:
        assert between(speech, word.start_time, word.end_time).std() > 0.1
    assert speech.words[-1].end_time == pytest.approx(45 * 0.04 / speed, rel=0.2)


def test_ssml(make_piper, nlp):
    speech = Speaker(make_piper(), nlp=nlp).speak(
        '<speak><break time="300ms"/>masa <break time="700ms"/> masa <prosody rate="50%">masa'
        '</prosody> <prosody pitch="+12st">masa</prosody> <prosody volume="-6dB">masa</prosody>'
        "</speak>",
        style="neutral",
    )
    first, second, slow, high, soft = (
        between(speech, word.start_time, word.end_time) for word in speech.words
    )
    assert speech.words[0].start_time == pytest.approx(0.3, abs=0.02)
    assert speech.words[1].start_time - speech.words[0].end_time == pytest.approx(0.7, abs=0.04)
    assert len(slow) == pytest.approx(2 * len(high), rel=0.02)
    assert [hertz(each) for each in (first, slow, high)] == pytest.approx([200, 200, 400], abs=3)
    assert soft[2400:].std() == pytest.approx(second.std() / 2, rel=0.1)


@pytest.mark.parametrize(("length", "shift"), [(0.25, 1), (4, 1), (1, 0.5), (1.3, 2), (1, 1)])
def test_warping_leaves_a_tone_pure(length, shift):
    tone = np.sin(2 * np.pi * 110 * np.arange(24_000) / 24_000)
    warped, bounds = warp(tone, 24_000, np.array([0, 24_000]), *np.array([[length], [shift]]))
    assert len(warped) == bounds[-1] == 24_000 * length
    assert hertz(warped) == pytest.approx(110 * shift, abs=1)
    assert np.abs(np.diff(warped[1000:-1000])).max() < 1.1 * 2 * np.pi * 110 * shift / 24_000


def test_kokoro_from_a_folder_or_a_style(kokoro_folder, nlp, heard):
    Speaker(kokoro_folder, nlp=nlp).speak("Cinci tari?")
    vocabulary = json.loads((kokoro_folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    assert heard[0]["input_ids"].tolist() == [[vocabulary[each] for each in "$ʧˈinʧʲ ʦˈərʲ?$"]]
    assert np.array_equal(heard[0]["style"][0], kokoro.blend("male")[12])

    (kokoro_folder / "voices").mkdir()
    np.full((510, 256), 7, np.float32).tofile(style := kokoro_folder / "voices" / "mine.bin")
    speech = Speaker(style, nlp=nlp).speak("a, " * 200)
    assert len(speech.words) == 200
    assert (heard[-1]["style"] == 7).all()
    assert max(call["input_ids"].size for call in heard) <= 512


def test_only_a_voice_that_is_named_is_downloaded(hub, make_piper, kokoro_folder, nlp):
    served, asked = hub
    Speaker()
    assert {voice.name for voice in list_voices() if voice.is_ready} <= {"male", "female"}
    assert not asked
    model = "ro/ro_RO/mihai/medium/ro_RO-mihai-medium.onnx"
    served[piper.REPOSITORY, model] = make_piper()
    served[piper.REPOSITORY, f"{model}.json"] = kokoro_folder / "voce.onnx.json"
    served |= {
        (kokoro.REPOSITORY, name): kokoro_folder / name
        for name in ("onnx/model.onnx", "tokenizer.json")
    }
    for name in "ro_RO-mihai-medium", "kokoro", "kokoro-female":
        assert Speaker(name, nlp=nlp).speak("Da.").samples.any()
    with pytest.raises(WeightsError, match=r"cannot download ro/ro_RO/ana/low/.*check the name"):
        Speaker("ro_RO-ana-low")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("voce.onnx.json", None, "needs its settings beside it"),
        ("voce.onnx.json", b"{", "cannot use the voice .*JSONDecodeError"),
        ("voce.onnx.json", b"{}", "cannot use the voice .*audio"),
        ("voce.onnx", b"<html>Not Found</html>", "cannot use the voice"),
        ("voce.onnx", None, "no such file or name"),
    ],
)
def test_a_damaged_voice_is_refused(make_piper, name, content, message):
    path = make_piper()
    path.with_name(name).unlink()
    if content:
        path.with_name(name).write_bytes(content)
    with pytest.raises(WeightsError, match=message):
        Speaker(path)


def test_the_commands(make_piper, tmp_path):
    def ro_tts(*arguments):
        program = Path(sys.executable).with_name("ro-tts")
        return subprocess.run([program, *arguments], capture_output=True, text=True, check=True)

    ro_tts("speak", TEXT, "--voice", make_piper().parent, "-o", tmp_path / "out.wav")
    assert soundfile.info(tmp_path / "out.wav").duration > 1.5
    listed = ro_tts("voices").stdout
    assert all(voice.name in listed and voice.terms in listed for voice in list_voices())


@pytest.mark.skipif(not os.environ.get("RO_PIPELINE_DATA"), reason="downloads 390 MB")
@pytest.mark.parametrize("name", ["kokoro", "en_US-ljspeech-medium"])
def test_published_voices(name, nlp):
    speech = Speaker(name, nlp=nlp).speak("Buna ziua, prieteni!")
    assert 1 < speech.duration < 4
    assert all(between(speech, w.start_time, w.end_time).std() > 0.01 for w in speech.words)
