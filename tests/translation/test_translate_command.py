import json
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile


@pytest.fixture
def device(monkeypatch, recording):
    """A sound card that has heard `recording`, and on which Ctrl-C is then pressed."""
    played = []

    class Stream:
        samplerate, active = 16_000.0, True

        def __init__(self, *_, callback=None, device=None, **__):
            if device:
                raise ValueError(f"No input device matching {device!r}")
            self.callback, self.write = callback, played.append

        def __enter__(self):
            if self.callback:
                for block in np.split(recording.samples, 130):
                    self.callback(block[:, None], len(block), None, None)
                signal.raise_signal(signal.SIGINT)
            return self

        def __exit__(self, *_):
            pass

    module = SimpleNamespace(InputStream=Stream, OutputStream=Stream, PortAudioError=RuntimeError)
    monkeypatch.setitem(sys.modules, "sounddevice", module)
    return played


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_text_as_people_save_it(translate, shouting, encoding):
    data = "Ţara este frumoasă şi mare.\r\nMă întorc acasă.\r\n".encode(encoding)
    Path("text").write_bytes(data)
    wanted = "ȚARA ESTE FRUMOASĂ ȘI MARE.\nMĂ ÎNTORC ACASĂ.\n"
    assert translate("-f", "text").out == translate(stdin=data).out == wanted


def test_english_text_is_spoken_in_romanian(translate, shouting):
    assert translate("Good morning", "-o", "ro.wav").out == "GOOD MORNING\n"
    assert shouting == [("default", "en")]
    assert soundfile.info("ro.wav").duration > 0.5


@pytest.mark.parametrize("name", ["in.wav", "in.mp3", "in.ogg"])
def test_a_recording_gives_every_output(
    translate, shouting, whisper, recording, english_voice, name
):
    recording.save(name)
    whisper.say([0, "Salut.", 4.5])
    result = translate(name, "-o", "en.wav", "-o", "en.json", "-o", "en.txt", "--subtitles", "srt")
    assert (result.status, result.out, result.err) == (0, "ro: Salut.\nen: SALUT.\n", "")
    assert Path("en.txt").read_text() == "SALUT.\n"
    assert json.loads(Path("en.json").read_text())["segments"][0]["transcript"] == "Salut."
    assert Path("en.srt").read_text().endswith("SALUT.\n\n")
    assert soundfile.info("en.wav").duration > 0.3
    assert len(english_voice) == 1


def test_what_cannot_be_spoken_is_named_in_one_line(translate, shouting):
    result = translate("Good morning 🙂", "-o", "ro.wav")
    assert (result.status, result.err) == (0, "ro-tts: cannot speak 🙂 (slightly smiling face)\n")


@pytest.mark.parametrize(
    ("arguments", "kept"),
    [
        (["-f", "in.txt", "-o", "link.txt"], "in.txt"),
        (["Salut", "--voice", "voice.onnx", "-o", "voice.onnx.json"], "voice.onnx.json"),
        (["Salut", "--model", "en=model", "-o", "model/config.json"], "model/config.json"),
    ],
)
def test_no_output_replaces_an_input(translate, shouting, arguments, kept):
    Path("model").mkdir()
    Path("link.txt").symlink_to("in.txt")
    Path("voice.onnx").touch()
    Path(kept).write_text("Salut")
    assert "is the input" in translate(*arguments).err
    assert Path(kept).read_text() == "Salut"


def test_ctrl_c_keeps_every_old_output(translate, shouting, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    names = ["old.json", "old.txt", "old.wav"]
    for name in names:
        Path(name).write_text("kept")
    monkeypatch.setattr("ro_tts_engine.translation.Translator.speak", interrupt)
    assert translate("Salut", *(f"-o{name}" for name in names)).status == 130
    assert {path.name: path.read_text() for path in Path().iterdir()} == dict.fromkeys(
        names, "kept"
    )


def test_subtitles_alone_are_printed(translate, shouting, whisper, recording):
    recording.save("no suffix")
    whisper.say([0, "Salut.", 4.5])
    assert translate("-f", "no suffix", "--subtitles", "vtt").out.startswith("WEBVTT\n\n1\n")


def test_a_conversation_at_the_microphone(translate, shouting, whisper, device):
    whisper.say([0, "Salut.", 2], [0, "Hello.", 2])
    whisper.languages = [{"ro": 0.9}, {"en": 0.9}]
    models = "--model", "en=one", "--model", "other"
    result = translate("--microphone", "--play", "--json", "-o", "both.wav", *models)
    assert shouting == [("one", "ro"), ("other", "en")]
    rows = [json.loads(line) for line in result.out.splitlines()]
    assert [(row["target"], row["translation"]) for row in rows] == [
        ("en", "SALUT."),
        ("ro", "HELLO."),
    ]
    assert (result.status, result.err) == (0, "Listening. Stop with Ctrl-C.\n")
    assert soundfile.info("both.wav").frames == sum(map(len, device)) > 0


def test_the_microphone_stops_after_its_seconds(translate, shouting, whisper, device):
    whisper.say([0, "Salut.", 2], [0, "Pa.", 2])
    assert translate("--mic", "--seconds", 5).out == "ro: Salut.\nen: SALUT.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["corrupt.mp3"], "corrupt.mp3 is not audio, or is damaged"),
        (["-f", "empty.wav"], "is not audio"),
        (["missing.wav"], "No such file"),
        (["silent.wav"], "no speech"),
        (["silent.wav", "-o", "silent.wav"], "is the input"),
        (["Salut", "-o", "out.srt"], "from a recording"),
        (["Salut", "-o", "out.doc"], "end its name"),
        (["Salut", "--mic"], "only one"),
        (["Salut", "--seconds", 3], "go with --microphone"),
        (["Salut", "--voice", "female"], "does not speak English"),
        (["--mic", "-q", "--device", "none"], "no microphone"),
        ([], "empty"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(
    translate, shouting, whisper, device, arguments, message
):
    Path("corrupt.mp3").write_bytes(bytes(range(256)) * 20)
    Path("empty.wav").touch()
    Path("old.wav").write_text("kept")
    soundfile.write("silent.wav", np.zeros(8000), 8000)
    result = translate(*arguments, "-o", "old.wav")
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert message in result.err
    assert Path("old.wav").read_text() == "kept"
    assert len(list(Path().iterdir())) == 4


def test_a_missing_extra_is_named():
    code = """import sys; sys.modules["av"] = sys.modules["torch"] = None
from ro_tts_engine.cli.main import main; main()"""
    run = subprocess.run([sys.executable, "-c", code, "translate", "Salut"], capture_output=True)
    assert (run.returncode, run.stderr.count(b"\n")) == (1, 1)
    assert b"ro-pipeline[translate]" in run.stderr
