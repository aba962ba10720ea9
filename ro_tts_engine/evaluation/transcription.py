"""What Whisper hears in Romanian speech."""

import re

import numpy as np

from ro_tts_engine.audio_reading import resample
from ro_tts_engine.converted_models import load_whisper

DEFAULT_MODEL = "openai/whisper-small"
SAMPLE_RATE = 16_000

# Whisper goes on in the manner of its prompt: with none, it may leave out every diacritic.
_PROMPT = "Bună ziua. Astăzi învățăm câte ceva despre țări și orașe."
_TOKENS_PER_SECOND, _MOST_TOKENS = 14, 400


class Transcriber:
    """`Transcriber()(samples, sample_rate)` is the text, with its numbers in words.

    `model` is a folder in CTranslate2's format, or the name of a Whisper on the Hugging Face Hub,
    which is downloaded and converted once. With no `threads`, faster-whisper chooses.
    """

    def __init__(self, model: str = DEFAULT_MODEL, *, threads: int = 0) -> None:
        self._model = load_whisper(model, threads=threads, extra="evaluate")
        vocabulary = self._model.hf_tokenizer.get_vocab()
        self._numerals = [id_ for piece, id_ in vocabulary.items() if re.fullmatch(r"Ġ?\d+", piece)]

    def __call__(self, samples: np.ndarray, sample_rate: int) -> str:
        clip = resample(samples.astype(np.float32), sample_rate, SAMPLE_RATE)
        if not clip.any():
            return ""
        seconds = len(clip) // SAMPLE_RATE + 2
        segments, _ = self._model.transcribe(
            clip / np.abs(clip).max(),
            "ro",
            hotwords=_PROMPT,  # An `initial_prompt` would reach only the first window.
            condition_on_previous_text=False,
            suppress_tokens=[-1, *self._numerals],
            # Without times, a word would be lost where one window of 30 s meets the next.
            without_timestamps=seconds < 32,
            # Greedy, so that a score can be repeated; and bounded, since Whisper may loop.
            beam_size=1,
            temperature=0,
            max_new_tokens=min(_TOKENS_PER_SECOND * seconds, _MOST_TOKENS),
        )
        return "".join(segment.text for segment in segments).strip()
