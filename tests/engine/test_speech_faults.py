import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from ro_tts_engine import Sentence, Speaker, Speech, SpeechError, Word
from ro_tts_engine.voice import EMBEDDED, Voice

resource = pytest.importorskip("resource")

NOISE = Speech(np.random.default_rng(0).uniform(-0.3, 0.3, 24_000).astype(np.float32), 24_000)


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def mute(monkeypatch):
    monkeypatch.setattr(Voice, "say", lambda *_, **__: pytest.fail("it began to speak"))


@pytest.mark.parametrize("share", [0, 0.5, 0.999])
@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
def test_a_full_disk_keeps_the_old_file(tmp_path, suffix, share):
    NOISE.save(path := tmp_path / f"a.{suffix}")
    size = path.stat().st_size
    path.write_text("vechi")
    with pytest.raises(OSError, match=f"a.{suffix}: File too large"), room_for(int(share * size)):
        NOISE.save(path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "vechi"


def test_subtitles_are_not_replaced_without_their_audio(ro_tts):
    options = ["-o", "a.mp3", "--subtitles", "srt"]
    ro_tts("speak", "Da.", *options)
    size = Path("a.mp3").stat().st_size
    for path in Path().iterdir():
        path.write_text("vechi")
    with room_for(size - 1):
        done = ro_tts("speak", "Da.", *options)
    assert done.status == 1 and "cannot write a.mp3" in done.err
    assert [path.read_text() for path in Path().iterdir()] == ["vechi", "vechi"]


@pytest.mark.parametrize("output", ["a.wav", "a.srt"])
@pytest.mark.parametrize("given", ["text.txt", "lexicon.txt", "me.flac", "voce/voice.zip"])
def test_no_output_replaces_an_input_even_by_a_link(ro_tts, mute, given, output):
    Path("text.txt").write_text("Da.")
    Path("lexicon.txt").touch()
    NOISE.save("me.flac")
    shutil.copytree(EMBEDDED, "voce")
    before = Path(given).read_bytes()
    Path(output).symlink_to(given)
    inputs = [
        "-f",
        "text.txt",
        "--lexicon",
        "lexicon.txt",
        "--reference",
        "me.flac",
        "--voice",
        "voce",
    ]
    done = ro_tts("speak", *inputs, "-o", "a.wav", "--subtitles", "srt")
    assert done.status == 1 and f"{output} is the input" in done.err
    assert Path(given).read_bytes() == before


def test_speech_too_long_for_wav_or_memory_is_refused_before_it_is_made(ro_tts, speaker, mute):
    text = "Ana are mere. " * 30_000
    done = ro_tts("speak", text, "--speed", "0.25", "-o", "a.wav")
    assert done.status == 1 and "over WAV's limit" in done.err and not any(Path().iterdir())
    with pytest.raises(SpeechError, match=r"24 hours.*use `stream`"):
        speaker.speak(text, speed=0.25)


def test_speech_that_turns_out_too_long_leaves_nothing(ro_tts, speaker, monkeypatch):
    monkeypatch.setattr("ro_tts_engine.audio_file.WAV_SAMPLES", 30_000)
    monkeypatch.setattr("ro_tts_engine.cli.recording._VERY_LONG_TEXT", 0)
    monkeypatch.setattr("ro_tts_engine.narration._SENTENCES_PER_CHECKPOINT", 1)
    done = ro_tts("speak", "Da. Nu. Da.", "-o", "a.wav")
    assert done.status == 1 and "over WAV's limit" in done.err and not any(Path().iterdir())
    monkeypatch.setattr("ro_tts_engine.speaker.MAX_HOURS_IN_MEMORY", 1 / 3600)
    with pytest.raises(SpeechError, match="use `stream`"):
        speaker.speak("Da. Nu. Da.")


def test_an_abandoned_stream_leaves_no_thread(speaker):
    before = threading.active_count()
    pieces = speaker.stream("Ana are mere. " * 20)
    next(pieces), next(pieces)
    assert threading.active_count() > before
    del pieces
    assert threading.active_count() == before


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Speaker(threads=0), "threads must be"),
        (lambda: Speech.join([]), "one or more"),
        (lambda: Speech.join([NOISE, Speech(NOISE.samples, 16_000)]), "same sample rate"),
        (lambda: Sentence((Word(("a",)),), pause_before=1e9), "a pause must be"),
        (lambda: Sentence((Word(("a",)),), ending=";"), "must end in"),
    ],
)
def test_a_wrong_argument_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
