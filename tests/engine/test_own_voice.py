import errno
import os
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

torch = pytest.importorskip("torch")
pytest.importorskip("pyworld")
pytest.importorskip("TTS")

from ro_tts_engine import Speaker  # noqa: E402
from ro_tts_engine.alignment.pitch import track_pitch  # noqa: E402
from ro_tts_engine.evaluation.distortion import compare  # noqa: E402
from ro_tts_engine.evaluation.features import analyse  # noqa: E402
from ro_tts_engine.recordings import read_recordings  # noqa: E402
from ro_tts_engine.synthesis.frames import SPECTRUM_WIDTH, Frames  # noqa: E402
from ro_tts_engine.training import book_postfilter, progress  # noqa: E402
from ro_tts_engine.training.analysis import VoicelessError  # noqa: E402
from ro_tts_engine.training.dataset import collate, measure_scale  # noqa: E402
from ro_tts_engine.training.own import build, corpus, expressivity  # noqa: E402
from ro_tts_engine.training.restore import read_weights, restore_network  # noqa: E402
from ro_tts_engine.voice import EMBEDDED, Voice  # noqa: E402
from spacy_ro_components.models.graph import Graph  # noqa: E402

TEXTS = [
    "Ana are mere, iar Dan are pere.",
    "Soarele răsare devreme. Plecăm la munte.",
    "Copiii se joacă în curte.",
    "Unde este gara?",
    "Trenul sosește la ora 7.",
    "Bunica face plăcinte cu brânză.",
]
# The embedded voice, played this much faster, stands for another speaker.
RATE = 27_000


@pytest.fixture(scope="module")
def folder(tmp_path_factory, speaker):
    folder = tmp_path_factory.mktemp("recordings")
    (wavs := folder / "wavs").mkdir()
    clips = [speaker.speak(text, speed=0.8).samples for text in TEXTS]
    for number, (clip, suffix) in enumerate(zip(clips, ["wav", "flac", "ogg"] * 2, strict=True)):
        soundfile.write(wavs / f"good{number}.{suffix}", clip * (number + 1) / 8, RATE)
    soundfile.write(wavs / "loud.wav", 0.5 * (clips[0] * 6).clip(-1, 1), RATE)
    soundfile.write(wavs / "mute.wav", np.zeros(RATE), RATE)
    soundfile.write(wavs / "hiss.wav", np.random.default_rng(0).normal(0, 0.01, RATE), RATE)
    for name in "wrong", "unlisted":
        soundfile.write(wavs / f"{name}.wav", clips[5], RATE)
    (wavs / "broken.wav").write_text("nu")
    lines = [f"good{number}|{text}" for number, text in enumerate(TEXTS)]
    lines += [f"{name}|{TEXTS[0]}" for name in ("loud", "mute", "hiss", "wrong", "broken", "lost")]
    (folder / "metadata.csv").write_text("\n".join(lines), "utf-8")
    return folder


@pytest.fixture(scope="module", autouse=True)
def small(nlp):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "load_pipeline", lambda **_: nlp)
        patch.setattr(build, "_SETTINGS", replace(build._SETTINGS, batch_frames=200))
        patch.setattr(progress, "_STEPS_PER_REPORT", 4)
        yield


@pytest.fixture(scope="module")
def examples(folder, tmp_path_factory):
    checked = corpus.Corpus(read_recordings(folder)[: len(TEXTS)])
    checked.align(Voice.load(EMBEDDED))
    cache = tmp_path_factory.mktemp("cache")
    return [example for take in checked.takes for example in take.examples(cache)]


def test_the_check_names_each_faulty_clip_and_no_other(ro_tts, folder):
    done = ro_tts("voice", str(folder), "--check")
    faults = dict(line.split(": ", 1) for line in done.out.decode().splitlines() if ": " in line)
    assert done.status == 1
    assert faults == {
        "loud": "is clipped",
        "mute": "is silent",
        "hiss": "is silent",
        "wrong": "does not match its text",
        "broken": "is not audio, or is damaged",
        "lost": "has no recording",
        "unlisted": "has no text",
    }


def test_each_sentence_is_an_example_whose_sounds_lie_where_its_durations_say(examples):
    assert len(examples) == len(TEXTS) + 1
    anticipation, noise = Voice.load(EMBEDDED).anticipation, {"s": [], "ˈa": []}
    for example in examples:
        assert example.durations.min() > 0 and example.durations.sum() == len(example.frames.pitch)
        middles = np.cumsum(example.durations) - example.durations // 2 - anticipation
        for symbol, middle in zip(example.symbols, middles, strict=True):
            noise.get(symbol, []).append(example.frames.spectrum[middle, -5])
    assert np.mean(noise["ˈa"]) < 0.2 and np.mean(noise["s"]) > 0.6


def test_a_restored_network_computes_what_its_voice_does(examples):
    batch = collate(examples[:1], measure_scale(examples))
    encoder = Graph(read_weights(EMBEDDED).graphs["encoder"])
    _, expected = encoder(ids=batch.ids.numpy(), features=batch.symbol_features.numpy())
    _, found = restore_network(EMBEDDED).encoder(batch.ids, batch.symbol_features)
    assert found.detach().numpy() == pytest.approx(expected, abs=1e-3)


def test_a_killed_run_resumes_and_its_voice_is_like_the_speaker(
    ro_tts, folder, speaker, nlp, monkeypatch, tmp_path
):
    def stop_at_a_report(*report, **_):
        raise KeyboardInterrupt

    command = "voice", str(folder), "-o", "mine", "--steps", "12", "--from", "male"
    with monkeypatch.context() as patch:
        patch.setattr(progress, "print", stop_at_a_report, raising=False)
        assert ro_tts(*command).status == 130
    done = ro_tts(*command)
    assert done.status == 0 and b"Resuming from step 4 of 12" in done.out
    assert [path.name for path in (tmp_path / "mine").iterdir()] == ["voice.zip"]

    text = "Marea este liniștită seara."
    embedded, ours = (s.speak(text).samples for s in (speaker, Speaker("mine", nlp=nlp)))
    target = analyse(embedded, RATE)
    before, after = (compare(target, analyse(samples, 24_000)) for samples in (embedded, ours))
    assert after.mcd < before.mcd
    wanted, found = track_pitch(embedded, RATE), track_pitch(ours, 24_000)
    assert np.median(found[found > 0]) == pytest.approx(np.median(wanted[wanted > 0]), rel=0.1)


def test_a_full_disk_or_a_damaged_checkpoint_leaves_the_older_voice(
    ro_tts, folder, monkeypatch, tmp_path
):
    def fill_the_disk(draft, data, write=Path.write_bytes):
        write(draft, data[:1000])
        raise OSError(errno.ENOSPC, "No space left on device")

    def export_to_a_full_disk(*arguments, export=build.export_voice):
        monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
        export(*arguments)

    # One clip is enough, if it has several sentences.
    shutil.copy(folder / "wavs" / "good1.flac", tmp_path)
    (tmp_path / "metadata.csv").write_text(f"good1|{TEXTS[1]}", "utf-8")
    older = shutil.copytree(EMBEDDED, tmp_path / "mine") / "voice.zip"
    monkeypatch.setattr(build, "export_voice", export_to_a_full_disk)
    done = ro_tts("voice", ".", "-o", "mine", "--steps", "1")
    assert done.status == 1 and "No space left" in done.err

    (checkpoint,) = tmp_path.glob("mine/.*/*.checkpoint")
    for kept in checkpoint.parent.iterdir():
        os.truncate(kept, 2000)
    done = ro_tts("voice", ".", "-o", "mine", "--steps", "1")
    assert done.status == 1 and f"{checkpoint.name} is damaged" in done.err
    assert older.read_bytes() == (EMBEDDED / "voice.zip").read_bytes()


def test_a_text_with_no_full_stops_makes_short_examples():
    sentences = list(corpus.Corpus([])._sentences("și mere " * 100))
    assert sum(len(each.words) for each in sentences) == 200
    assert max(sum(len(word.phonemes) for word in each.words) for each in sentences) <= 400


def test_a_voice_from_scratch_with_the_books_methods(ro_tts, folder, nlp):
    options = "--scratch", "--doubled", "--speech", "augmented", "--postfilter", "tanh-4x256"
    done = ro_tts("voice", str(folder), "-o", "mine", "--steps", "1", *options)
    assert done.status == 0 and done.out.count(b"step 2 of 2") == 2
    filtered, plain = (Speaker("mine", nlp=nlp, postfilter=on).speak("Da.") for on in (True, False))
    assert not np.array_equal(filtered.samples, plain.samples)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "either -o"),
        ([".", "--check"], "needs one metadata.csv"),
        (["nowhere", "--check"], "nowhere"),
        (["FOLDER", "-o", "mine", "--postfilter", "x"], "tanh-bottleneck"),
        ([".", "-o", "mine", "--from", "nobody"], "nobody is not a voice"),
    ],
)
def test_bad_options_are_refused_before_any_work(ro_tts, folder, tmp_path, arguments, cause):
    done = ro_tts("voice", *(each.replace("FOLDER", str(folder)) for each in arguments))
    assert done.status == 1 and cause in done.err and not any(tmp_path.iterdir())


def test_the_voice_to_adapt_is_not_written_over(ro_tts, tmp_path):
    shutil.copytree(EMBEDDED, tmp_path / "mine")
    done = ro_tts("voice", ".", "--from", "mine", "-o", str(tmp_path / "mine"))
    assert done.status == 1 and "is the voice to adapt" in done.err


def test_whispered_clips_alone_make_no_voice(tmp_path):
    whispered = SimpleNamespace(takes=[SimpleNamespace(examples=lambda cache: [])] * 2)
    with pytest.raises(VoicelessError, match="no clip"):
        build.build_voice(whispered, build.Recipe(start=None), tmp_path)


@pytest.mark.parametrize("shape", ["tanh-4x256", "relu-bottleneck"])
def test_the_books_postfilter_learns_what_the_frames_lack(shape):
    torch.manual_seed(0)
    synthetic = torch.randn(1, 3, 1024).repeat(1, 26, 1)[:, :SPECTRUM_WIDTH]
    natural = 1.5 * synthetic + 0.3
    pairs = book_postfilter.FramePairs(book_postfilter._with_deltas(synthetic)[0], natural[0].T)
    filtered = book_postfilter.fit_book_postfilter(pairs + pairs, shape, passes=3)(synthetic)
    assert (filtered - natural).square().mean() < 0.3 * (synthetic - natural).square().mean()


def test_lively_sentences_are_split_off_and_keep_their_melody_over_synthetic_spectra(examples):
    def with_swing(example, semitones):
        wave = np.sin(np.arange(len(example.frames.pitch), dtype=np.float32) / 9)
        pitch = 120 * 2 ** (semitones * wave / 12)
        return replace(example, frames=Frames(example.frames.spectrum, pitch))

    mixed = [with_swing(examples[0], semitones) for semitones in (5, 1, 0.5, 4)]
    flat, lively = expressivity.split_by_pitch(mixed)
    assert list(map(id, flat + lively)) == [id(mixed[place]) for place in (1, 2, 0, 3)]

    network, scale = restore_network(EMBEDDED), measure_scale(examples)
    made = expressivity.with_synthetic_spectra(network, lively, scale)[0]
    assert made.frames.pitch is lively[0].frames.pitch and made.durations is lively[0].durations
    assert 0.05 < np.abs(made.frames.spectrum - lively[0].frames.spectrum).mean() < 1.5
