import json
import os
from pathlib import Path

import numpy as np
import pytest
import soundfile
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def whisper(monkeypatch):
    """It hears the same in every clip."""
    monkeypatch.setattr(
        "ro_tts_engine.evaluation.transcription.Transcriber",
        lambda model: lambda samples, rate: "Are două mere coapte.",
    )


def test_folders_are_paired_by_name(evaluate, systems, whisper):
    found = json.loads(evaluate(*systems, "--json").out)
    assert found["reference"] == "natural"
    assert set(found["systems"]["natural"]) == {"pitch_range", "wer", "cer"}
    errors = [found["systems"][system]["f0_hertz"]["mean"] for system in ("good", "poor")]
    assert errors == pytest.approx([30, 80], rel=0.03)
    # The number is put into words, so the second sentence is heard right.
    assert [clip["figures"]["wer"] for clip in found["clips"][::3]] == [100, 0]
    assert found["systems"]["good"]["wer"]["mean"] == pytest.approx(100 * 6 / 10)


def test_two_files_and_a_table(evaluate, systems):
    out = evaluate("natural/wavs/a.flac", "natural/wavs/b.flac").out
    assert [line.split()[-1] for line in out.splitlines() if "dB" in line] == ["0.00", "0.00"]


def test_a_voice_says_the_texts_and_missing_clips_are_named(evaluate, systems):
    Path("good/wavs/b.wav").unlink()
    done = evaluate("natural", "good", "--voice", "male", "--no-transcribe", "--json")
    assert done.err == "1 left out, with no clip in good: b\n"
    assert json.loads(done.out)["systems"]["male"]["mcd"]["groups"] == 1


def test_the_report_plays_in_a_browser(evaluate, systems, whisper, browser):
    assert evaluate(*systems, "-o", "report.html", "--examples", 1).status == 0
    browser.get(Path("report.html").resolve().as_uri())
    durations = "return [...document.querySelectorAll('audio')].map(audio => audio.duration || 0)"
    WebDriverWait(browser, 60).until(lambda _: all(browser.execute_script(durations)))
    assert browser.execute_script(durations) == pytest.approx([0.5] * 3, abs=0.1)
    assert browser.execute_script("return document.images[0].naturalWidth") == 1000
    assert "Mâine <b>mergem</b> la țară." in browser.find_element("tag name", "body").text
    assert "60.00" in browser.find_element("id", "summary").text


@pytest.mark.parametrize(
    ("spoil", "arguments", "message"),
    [
        (lambda: Path("good/wavs/b.wav").write_text("?"), ["good"], "b.wav is not audio"),
        (lambda: soundfile.write("good/wavs/b.wav", np.zeros(99), 8000), ["good"], "is silent"),
        (lambda: Path("good/b.mp3").touch(), ["good"], "have one name"),
        (lambda: Path("none").mkdir(), ["none"], "none has no audio files"),
        (lambda: (Path("z").mkdir(), Path("z/z.wav").touch()), ["z"], "paired by name"),
        (lambda: None, ["gone"], "gone: No such file"),
        (lambda: None, ["good/wavs/a.wav"], "only audio files, or only folders"),
        (lambda: None, ["-o", "natural/metadata.csv"], "the report is HTML"),
        (lambda: Path("a.html").symlink_to("natural/metadata.csv"), ["-o", "a.html"], "is HTML"),
        (lambda: None, ["old.html"], "old.html is the input"),
        (lambda: soundfile.write("good/wavs/b.wav", [0.5, -0.5], 96_000), ["good"], "is silent"),
        (lambda: soundfile.write("good/wavs/b.wav", np.zeros(2_500_000), 4000), ["good"], "600 s"),
    ],
)
def test_bad_input_loses_nothing(evaluate, systems, whisper, spoil, arguments, message):
    Path("old.html").write_text("old")
    spoil()
    done = evaluate("natural", "-o", "old.html", *arguments)
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert message in done.err
    assert Path("old.html").read_text() == "old"


def test_clips_pair_however_their_names_are_spelled(evaluate, systems):
    for clip, name in ("good/wavs/a.wav", "s\u0326ase.WAV"), ("poor/wavs/a.wav", "şase.wav"):
        Path(clip).rename(Path(clip).with_name(name))
    for folder in "good", "poor":
        Path(folder, "wavs/b.wav").rename(Path(folder, os.fsdecode(b"\xba.wav")))
    done = evaluate("good", "poor", "-o", "report.html", "--examples", 0, "--json")
    assert {clip["sentence"] for clip in json.loads(done.out)["clips"]} == {"șase", "\ufffd"}


def test_error_rates_of_two_files(evaluate, tmp_path):
    (said := tmp_path / "said.txt").write_bytes("Ţara mea.\r\nDa, vin!\r\n\r\n".encode("cp1250"))
    (heard := tmp_path / "heard.txt").write_text("țara ta\nda vin", encoding="utf-8-sig")
    assert evaluate("wer", said, heard).out.startswith("WER 25.00% (1 in 4 words)\nCER 14.29%")
    heard.write_text("da")
    assert "has 2 lines, but" in evaluate("wer", said, heard).err
