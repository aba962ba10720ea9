"""A voice: its acoustic model, postfilter and vocoder, from sentence to speech."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from ro_tts_engine.speech import Speech, SpokenWord, merge_readings
from ro_tts_engine.synthesis.acoustic import AcousticModel
from ro_tts_engine.synthesis.delivery import Delivery
from ro_tts_engine.synthesis.frames import SAMPLE_RATE, Frames, Scale
from ro_tts_engine.synthesis.rhythm import Rhythm
from ro_tts_engine.synthesis.symbols import to_symbols
from ro_tts_engine.synthesis.vocoder import Vocoder
from ro_tts_engine.utterance import Sentence, Word
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.weights import Weights, WeightsError, damage_in

KIND = "voice"
FORMAT_VERSION = 1
WEIGHTS_FILE = "voice.zip"
DEFAULT_VOICE = "male"

_EMBEDDED_FOLDER = Path(__file__).parent / "voices"
EMBEDDED = _EMBEDDED_FOLDER / DEFAULT_VOICE
_PEAK = 0.98


def embedded_voices() -> dict[str, Path]:
    """The folder of each voice that comes with the package, by name. The default is first."""
    folders = (path.parent for path in _EMBEDDED_FOLDER.glob(f"*/{WEIGHTS_FILE}"))
    return {DEFAULT_VOICE: EMBEDDED} | {folder.name: folder for folder in sorted(folders)}


def voice_folder(voice: str | PathLike[str] | None) -> Path:
    """An embedded voice's name comes before a folder of that name, which is then "./male"."""
    if voice is None:
        return EMBEDDED
    return embedded_voices().get(voice, Path(voice)) if isinstance(voice, str) else Path(voice)


class Voice:
    """Threads may share a voice."""

    sample_rate = SAMPLE_RATE

    def __init__(self, weights: Weights) -> None:
        self._scale = Scale(**weights.arrays)
        self.hertz = np.exp(self._scale.pitch_mean).item()
        self._acoustic = AcousticModel(weights.graphs, self._scale)
        self._postfilter = Graph(weights.graphs["postfilter"])
        self._vocoder = Vocoder()
        self.anticipation = int(weights.settings["anticipation"])
        rhythm = weights.graphs.get("rhythm")
        self._rhythm = Rhythm(rhythm, weights.settings["rhythm_share"]) if rhythm else None

    @classmethod
    def load(cls, folder: Path) -> "Voice":
        path = folder / WEIGHTS_FILE
        if not path.is_file():
            raise WeightsError(f"{folder} is not a voice: it has no {WEIGHTS_FILE}")
        weights = Weights.from_file(path, kind=KIND, version=FORMAT_VERSION)
        with damage_in(str(path)):
            return cls(weights)

    def say(self, sentence: Sentence, *, pitch: float = 0, postfilter: bool = True) -> Speech:
        delivery, plain = self.read(sentence, pitch=pitch, postfilter=postfilter)
        return self.render(sentence.words, *delivery.apply(plain))

    def read(
        self, sentence: Sentence, *, pitch: float = 0, postfilter: bool = True
    ) -> tuple[Delivery, Frames]:
        """The model's frames, which last for the delivery's `durations`."""
        hidden, durations = self._acoustic.encode(to_symbols(sentence))
        delivery = Delivery(sentence, durations, self.anticipation, self._rhythm)
        context = self._acoustic.spread(hidden, delivery.durations)
        hertz = delivery.melody(self._acoustic.pitch(context))
        spectrum = self._acoustic.spectrum(context, hertz)
        if postfilter:
            (spectrum,) = self._postfilter(spectrum=spectrum)
        return delivery, Frames(self._scale.decode_spectrum(spectrum), hertz * 2 ** (pitch / 12))

    def render(self, words: Sequence[Word], frames: Frames, times: np.ndarray) -> Speech:
        """`times` is [words, 2], in seconds."""
        samples = self._vocoder(frames)
        samples *= _PEAK / max(np.abs(samples).max(), _PEAK)
        spoken = (
            SpokenWord(word.text, word.start, word.end, *its_times)
            for word, its_times in zip(words, times.tolist(), strict=True)
        )
        return Speech(samples, SAMPLE_RATE, merge_readings(spoken))
