import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("pyworld")
pytest.importorskip("TTS")

from typer.testing import CliRunner  # noqa: E402

from ro_tts_engine import Speaker  # noqa: E402
from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, HOP, SPECTRUM_WIDTH, Frames  # noqa: E402
from ro_tts_engine.synthesis.vocoder import Vocoder  # noqa: E402
from ro_tts_engine.training.__main__ import app  # noqa: E402
from ro_tts_engine.training.analysis import analyse  # noqa: E402
from ro_tts_engine.training.clips import Clip  # noqa: E402
from ro_tts_engine.training.teacher.convolution import TiledConvolution  # noqa: E402
from ro_tts_engine.training.teacher.kokoro import Reading  # noqa: E402
from ro_tts_engine.training.teacher.prompts import choose_prompts  # noqa: E402
from ro_tts_engine.training.teacher.record import record_corpus  # noqa: E402
from spacy_ro_components.cli.errors import UserError  # noqa: E402

PROMPTS = ["Ana are mere.", "Cinci țări, o lume!", "Vii?", "Da.", "Soarele răsare devreme."]
CONFIG = """
[acoustic]
encoder_width = 32
decoder_width = 32
steps = {steps}
batch_frames = 300
learn_rate = 0.02

[postfilter]
largest_gain = 1.5

[delivery]
rhythm_share = 0.5
volume = 0
"""


class Hummer:
    """A teacher that gives each letter six frames at 120 Hz, and is loud on "a"."""

    def __init__(self):
        self.read_so_far = []

    def read(self, letters):
        self.read_so_far.append(letters)
        levels = [-9, *(-2.5 if letter == "a" else -5 for letter in letters), -9]
        spectrum = np.zeros((6 * len(levels), SPECTRUM_WIDTH), np.float32)
        spectrum[:, :ENVELOPE_POINTS] = np.repeat(levels, 6)[:, None] + np.linspace(1, -3, 72)
        pitch = np.linspace(115, 125, len(spectrum), dtype=np.float32)
        return Reading(Vocoder()(Frames(spectrum, pitch)), np.full(len(levels), 6), pitch)


@pytest.mark.parametrize(("kernel", "dilation", "length"), [(3, 1, 5), (7, 3, 1000), (11, 5, 3001)])
def test_tiled_convolution_is_convolution(kernel, dilation, length):
    torch.manual_seed(0)
    plain = torch.nn.Conv1d(6, 4, kernel, dilation=dilation, padding="same").requires_grad_(False)
    signal = torch.randn(length, 6)
    tiled = TiledConvolution(plain.weight, plain.bias, dilation)
    torch.testing.assert_close(tiled(signal), plain(signal.T).T, atol=1e-4, rtol=1e-4)


def test_analysis_finds_what_the_vocoder_was_given():
    reading = Hummer().read("a" * 8)
    found = analyse(reading.samples, reading.pitch).spectrum[20:40].mean(0)
    expected = -2.5 + np.linspace(1, -3, ENVELOPE_POINTS)
    error = (found[:ENVELOPE_POINTS] - expected)[6:-1]
    assert error[:10] == pytest.approx(0, abs=0.25)
    # Higher up, the vocoder's ringing adds a ripple, whose power evens out.
    assert np.exp(2 * error[10:]).reshape(5, -1).mean(1) == pytest.approx(1, abs=0.35)


def test_prompts_hold_only_words_whose_reading_is_sure(tmp_path):
    (path := tmp_path / "text.txt").write_text("Are 5 mere. Vine la NATO. Plouă des, iar noi stăm.")
    prompts = " ".join(choose_prompts([path], 100))
    assert "Plouă des, iar noi stăm." in prompts
    assert "mere" not in prompts and "NATO" not in prompts


def test_recording_aligns_each_clip_and_goes_on_where_it_stopped(tmp_path):
    teacher = Hummer()
    record_corpus(teacher, PROMPTS[:2], tmp_path, hours=1, jobs=2)
    record_corpus(teacher, [PROMPTS[0], *PROMPTS[2:]], tmp_path, hours=1, jobs=2)
    assert len(teacher.read_so_far) == 5 and "ʧˈinʧʲ ʦˈərʲ, o lˈume!" in teacher.read_so_far
    clips = [Clip.load(path) for path in sorted(tmp_path.glob("clips/*"))]
    assert [clip.text for clip in clips] == [PROMPTS[0], *PROMPTS[2:]]
    for clip in clips:
        assert len(clip.durations) == len(clip.symbols)
        assert clip.durations.sum() * HOP == len(clip.samples)


def test_a_voice_is_trained_resumed_exported_and_speaks_like_its_teacher(tmp_path, nlp):
    def step(name, steps, *more):
        (config := tmp_path / "voice.cfg").write_text(CONFIG.format(steps=steps))
        arguments = [name, str(config), str(tmp_path), *more]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    record_corpus(Hummer(), PROMPTS * 2, tmp_path, hours=1, jobs=1)
    step("train", 20)
    assert "trained already" in step("train", 20).output
    with pytest.raises(UserError, match="stopped at step 20 of 150"):
        step("export", 150, str(tmp_path / "voice"))
    assert "step 150 of 150" in step("train", 150).output
    assert step("export", 150, str(tmp_path / "voice")).exit_code == 0

    speech = Speaker(tmp_path / "voice", nlp=nlp).speak("Ana are mere.")
    loud, _, soft = (
        speech.samples[int(word.start_time * 24000) : int(word.end_time * 24000)].std()
        for word in speech.words
    )
    assert loud > 3 * soft
    assert speech.words[-1].start_time == pytest.approx(6 * 11 / 80, rel=0.2)
