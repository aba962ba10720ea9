"""Bending the model's plain reading to the pauses, pace, melody and volume that words ask for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, FRAME_RATE, NEPERS, Frames
from ro_tts_engine.synthesis.rhythm import Rhythm
from ro_tts_engine.synthesis.symbols import to_symbols
from ro_tts_engine.utterance import PHRASE_BREAK, Sentence, Word
from spacy_ro_components.linguistics.inventory import PALATAL, STRESS, VOWELS

_RATES, _HERTZ, _DECIBELS = (0.2, 5), (45, 600), (-120, 20)
_PHRASE_FINAL_LENGTHENING = 1.3

_FINAL_I_LENGTH = 0.4
_VOICELESS = "p", "t", "k", "t͡s", "t͡ʃ", "f", "s", "ʃ", "h"
# What a whisper lacks, in log amplitude: the voice's low harmonics.
_WHISPER = np.interp(np.arange(ENVELOPE_POINTS), (12, 26), (-3.5, -0.3))

# In frames. The teacher pauses at a comma by giving these to the last phoneme and the comma.
_PAUSED_DURATIONS = 24, 8
_LAST_PHONEME = 12
_DECAY = 4
_SHORTEST_SILENCE = 2
_GLIDE = np.hanning(9) / np.hanning(9).sum()
# In log amplitude, above the lowest points of the envelope.
_AUDIBLE, _RUMBLE_POINTS = -5.5, 5
# The gain in log amplitude, by the distance in frames from a pause.
_FADE = (0, 1, 2, 3), (-12, -1.2, -0.4, 0)

# Semitones from the middle of the voice, at shares of the way from the last stress to the end.
# A Romanian yes/no question dips on that stress and rises; it falls again if syllables are left.
_TONES = {
    ("question", False): ((0, -2), (0.2, -1.5), (0.7, 6.5), (1, 7.5)),
    ("question", True): ((0, -2), (0.25, -1.5), (0.7, 7), (1, 4.5)),
    ("continuation", False): ((0, -1), (0.8, 3.5)),
    ("continuation", True): ((0, -1), (0.3, -0.5), (1, 3)),
}


class _Silence(NamedTuple):
    """The word that it follows, the model's frames that it replaces, and its length."""

    follows: int
    first: int
    last: int
    seconds: float


class Delivery:
    """A sentence laid over the model's frames. `durations` has one count for each symbol.

    A voice that learnt from a native speaker needs no `rhythm`, and keeps its own final -i.
    """

    def __init__(
        self, sentence: Sentence, durations: np.ndarray, anticipation: int, rhythm: Rhythm | None
    ) -> None:
        self._sentence, self._words, self._rhythm = sentence, sentence.words, rhythm
        lengths = np.array([len(word.phonemes) for word in self._words])
        self._after = np.cumsum(lengths + 1)  # the boundary symbol after each word
        self.durations = durations.copy()
        for word, after in zip(self._words[:-1], self._after, strict=False):
            if word.pause:
                self.durations[after - 1 : after + 1] = _PAUSED_DURATIONS
        self._count = self.durations.sum()
        # The frame at which each symbol begins to sound.
        self._onsets = (np.cumsum(self.durations) - self.durations - anticipation).clip(0)
        self._starts = self._onsets[self._after - lengths]
        self._ends = np.minimum(
            self._onsets[self._after], self._onsets[self._after - 1] + _LAST_PHONEME
        )
        self._word_of_frame = self._starts[1:].searchsorted(np.arange(self._count), "right")

    def melody(self, hertz: np.ndarray) -> np.ndarray:
        middle = np.median(hertz[self._starts[0] : self._ends[-1] + 1])
        semitones = 12 * np.log2(hertz / middle)
        for place, word in enumerate(self._words):
            if word.tone:
                self._impose_tone(semitones, place)
        semitones = semitones * self._curve("pitch_range") + self._curve("pitch")
        return (middle * 2 ** (semitones / 12)).clip(*_HERTZ).astype(np.float32)

    def apply(self, frames: Frames) -> tuple[Frames, np.ndarray]:
        """Return the frames to be heard, and [words, 2] with each word's times in seconds.

        The model knows only its teacher's pace, so another is made by resampling its frames.
        """
        spectrum = self._whispered(frames.spectrum)
        envelope = spectrum[:, :ENVELOPE_POINTS]
        silences = list(self._silences(envelope[:, _RUMBLE_POINTS:].max(1)))
        envelope += self._gain(silences)[:, None]

        edges = np.concatenate([[0], np.cumsum(self._stretch(silences))])
        places = np.interp(np.arange(0.5, edges[-1]), edges, np.arange(len(edges))) - 0.5
        ends = self._ends.copy()
        for silence in silences[1:]:
            ends[silence.follows] = max(ends[silence.follows], silence.first - _DECAY)
        times = edges[np.stack([self._starts, ends], 1)] / FRAME_RATE
        return Frames(spectrum, frames.pitch).at(places), times

    def _whispered(self, spectrum: np.ndarray) -> np.ndarray:
        spectrum = spectrum.copy()
        for first, last, is_whispered in self._final_i():
            if is_whispered:
                spectrum[first:last, :ENVELOPE_POINTS] += _WHISPER
                spectrum[first:last, ENVELOPE_POINTS:] = 1
        return spectrum

    def _gain(self, silences: list[_Silence]) -> np.ndarray:
        """In log amplitude, for each frame."""
        gain, frames = self._curve("volume").clip(*_DECIBELS) * NEPERS, np.arange(self._count)
        for silence in silences:
            gain += np.interp(np.maximum(silence.first - frames, frames - silence.last + 1), *_FADE)
        return gain

    def _stretch(self, silences: list[_Silence]) -> np.ndarray:
        """How many frames each of the model's is to last."""
        rates = np.array([word.prosody.rate for word in self._words]).clip(*_RATES)
        stretch = 1 / rates[self._word_of_frame]
        for place, word in enumerate(self._words):
            if word.break_level == PHRASE_BREAK and not word.pause:
                last_vowel = self._onset_of(place, (_vowels(word) or [0])[-1])
                stretch[last_vowel : self._ends[place]] *= _PHRASE_FINAL_LENGTHENING
        if self._rhythm:
            stretch *= self._rhythm.stretch(to_symbols(self._sentence), self._onsets, self._count)
        for first, last, _ in self._final_i():
            stretch[first:last] *= _FINAL_I_LENGTH
        for _, first, last, seconds in silences:
            stretch[first:last] = max(seconds * FRAME_RATE, _SHORTEST_SILENCE) / (last - first)
        return stretch

    def _final_i(self) -> Iterator[tuple[int, int, bool]]:
        """The frames of the -i of "pași", which the teacher says as a full vowel, as in "pașii"."""
        for place, word in enumerate(self._words):
            if self._rhythm and len(word.phonemes) > 1 and word.phonemes[-1] == PALATAL:
                is_last = place == len(self._words) - 1 or bool(word.pause)
                last = self._onsets[self._after[place]] if is_last else self._starts[place + 1]
                first = self._onset_of(place, len(word.phonemes) - 1)
                yield first, last, word.phonemes[-2] in _VOICELESS

    def _silences(self, levels: np.ndarray) -> Iterator[_Silence]:
        """The one before the first word, and then those after words."""
        _, last = _quiet_part(levels, 0, self._starts[0])
        yield _Silence(-1, 0, last, self._sentence.pause_before)
        for place, word in enumerate(self._words[:-1]):
            if word.pause:
                quiet = _quiet_part(levels, self._ends[place], self._starts[place + 1])
                yield _Silence(place, *quiet, word.pause)
        first, _ = _quiet_part(levels, self._ends[-1], self._count)
        yield _Silence(len(self._words) - 1, first, self._count, self._words[-1].pause or 0)

    def _impose_tone(self, semitones: np.ndarray, place: int) -> None:
        word = self._words[place]
        vowels = _vowels(word) or [0]
        stress = max(vowels, key=lambda at: (word.phonemes[at].startswith(STRESS), at))
        first, last = self._onset_of(place, stress), self._ends[place]
        shares, targets = np.transpose(_TONES[word.tone, stress != vowels[-1]])
        frames = np.arange(self._count)
        wanted = np.interp(frames, first + shares * (last - first), targets)
        until = [*self._starts[1:], self._count][place]
        weight = np.interp(frames, [first - 6, first, until, until + 4], [0, 1, 1, 0])
        semitones += weight * (wanted - semitones)

    def _onset_of(self, place: int, phoneme: int) -> int:
        return self._onsets[self._after[place] - len(self._words[place].phonemes) + phoneme]

    def _curve(self, name: str) -> np.ndarray:
        """A field of the words' prosody for each frame, gliding from word to word."""
        values = np.array([getattr(word.prosody, name) for word in self._words], float)
        steps = np.pad(values[self._word_of_frame], len(_GLIDE) // 2, mode="edge")
        return np.convolve(steps, _GLIDE, "valid")


def _vowels(word: Word) -> list[int]:
    return [at for at, phoneme in enumerate(word.phonemes) if phoneme[-1] in VOWELS]


def _quiet_part(levels: np.ndarray, first: int, last: int) -> tuple[int, int]:
    """From the first to the last frame of the range that is inaudible, or about the quietest."""
    part = levels[first : max(last, first + 1)]
    quiet = first + np.flatnonzero(part <= max(_AUDIBLE, part.min() + 0.5))
    return quiet[0], quiet[-1] + 1
