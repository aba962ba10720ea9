"""A voice: its acoustic model, postfilter and vocoder, from sentence to speech."""

from pathlib import Path

import numpy as np

from ro_tts_engine.speech import Speech, SpokenWord, merge_readings
from ro_tts_engine.synthesis.acoustic import AcousticModel
from ro_tts_engine.synthesis.frames import FRAME_RATE, SAMPLE_RATE, Frames, Scale
from ro_tts_engine.synthesis.symbols import to_symbols
from ro_tts_engine.synthesis.vocoder import Vocoder
from ro_tts_engine.utterance import Sentence
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.weights import Weights, WeightsError

KIND = "voice"
FORMAT_VERSION = 1
WEIGHTS_FILE = "voice.zip"
EMBEDDED = Path(__file__).parent / "voices" / "default"

_PEAK = 0.98
_LEADING_SILENCE = 6  # frames


class Voice:
    """Threads may share a voice."""

    sample_rate = SAMPLE_RATE

    def __init__(self, weights: Weights) -> None:
        self._scale = Scale(**weights.arrays)
        self._acoustic = AcousticModel(weights.graphs, self._scale)
        self._postfilter = Graph(weights.graphs["postfilter"])
        self._vocoder = Vocoder()
        self._anticipation: int = weights.settings["anticipation"]

    @classmethod
    def load(cls, folder: Path) -> "Voice":
        path = folder / WEIGHTS_FILE
        if not path.is_file():
            raise WeightsError(f"{folder} is not a voice: it has no {WEIGHTS_FILE}")
        data = path.read_bytes()
        weights = Weights.from_bytes(data, kind=KIND, version=FORMAT_VERSION, origin=str(path))
        try:
            return cls(weights)
        except (KeyError, TypeError) as error:
            raise WeightsError(f"{path} is damaged: a part of the voice is missing") from error

    def say(
        self, sentence: Sentence, *, speed: float = 1, pitch: float = 0, postfilter: bool = True
    ) -> Speech:
        durations, hertz, spectrum = self._acoustic(to_symbols(sentence))
        if postfilter:
            (spectrum,) = self._postfilter(spectrum=spectrum)
        frames = Frames(self._scale.decode_spectrum(spectrum), hertz * 2 ** (pitch / 12))
        # The teacher waits a quarter of a second before it speaks; a listener should not.
        first = max(durations[0] - self._anticipation - _LEADING_SILENCE, 0)
        # The model knows only its teacher's pace, so another is made by resampling its frames.
        samples = self._vocoder(frames.at(np.arange(first, len(hertz), speed)))
        samples *= _PEAK / max(np.abs(samples).max(), _PEAK)
        ends = (np.cumsum(durations) - self._anticipation - first).clip(0) / (FRAME_RATE * speed)
        return Speech(samples, SAMPLE_RATE, _time_words(sentence, ends.tolist()))


def _time_words(sentence: Sentence, symbol_ends: list[float]) -> tuple[SpokenWord, ...]:
    words, before = [], 0
    for word in sentence.words:
        last = before + len(word.phonemes)
        times = symbol_ends[before], symbol_ends[last]
        words.append(SpokenWord(word.text, word.start, word.end, *times))
        before = last + 1
    return merge_readings(words)
