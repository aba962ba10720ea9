"""Checking a speaker's clips against their transcripts, and aligning those that are sound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from ro_tts_engine.alignment.reading import Reading, with_pauses
from ro_tts_engine.alignment.warping import Accent, MismatchError, Warp, warp
from ro_tts_engine.audio_file import AudioFileError
from ro_tts_engine.frontend import PROSODIC, Frontend, load_pipeline
from ro_tts_engine.recordings import Entry
from ro_tts_engine.synthesis.frames import FRAME_RATE
from ro_tts_engine.synthesis.pieces import breaths
from ro_tts_engine.training.analysis import VoicelessError
from ro_tts_engine.training.dataset import Example
from ro_tts_engine.training.own.cutting import cut_examples
from ro_tts_engine.training.own.recording import Recording, SilentError
from ro_tts_engine.utterance import Sentence
from ro_tts_engine.voice import Voice

T = TypeVar("T")

CLIPPED, SILENT, MISMATCHED = "is clipped", "is silent", "does not match its text"

_REFINEMENTS = 2
_CHARACTERS_PER_SECOND = 60  # Nobody is faster.
_LONGEST_SENTENCE = 400  # phonemes, of half a minute
# A clip may fit this much worse than the corpus's better third, within these limits: in a noisy
# room every clip fits badly, and so does every clip of a corpus whose texts are all wrong.
_MISFIT_MARGIN, _MISFIT_LIMITS = 0.13, (0.79, 0.85)


@dataclass
class Take:
    """A clip that can be trained on. `path` is None until it has been aligned."""

    name: str
    recording: Recording
    sentences: list[Sentence]
    reading: Reading | None = None
    path: Warp | None = None

    @property
    def seconds(self) -> float:
        return len(self.recording.pitch) / FRAME_RATE

    def align(self, voice: Voice, accent: Accent | None) -> None:
        """Each time, the voice pauses where the last alignment found that the speaker does."""
        if self.path is not None:
            self.sentences = with_pauses(self.sentences, self.path.pauses())
        if self.reading is None or self.reading.sentences != self.sentences:
            self.reading = Reading.by(voice, self.sentences)
        self.path = warp(self.reading.template, self.recording.sound, accent)

    def examples(self, cache: Path) -> list[Example]:
        assert self.reading is not None and self.path is not None
        try:
            frames = self.recording.frames(cache)
        except VoicelessError:
            print(f"{self.name}: is whispered, and left out", flush=True)
            return []
        return list(cut_examples(self.reading, self.path, frames))


class Corpus:
    """`takes` are the usable clips, and `faults` has a clip's name with each thing wrong in it.

    With `trusting`, clips that seem clipped or unlike their text are named but still used.
    """

    def __init__(
        self,
        clips: Sequence[Entry],
        *,
        lexicon: Path | None = None,
        trusting: bool = False,
    ) -> None:
        self.faults: list[tuple[str, str]] = []
        self._trusting = trusting
        # The speaker's own pauses are found in the recordings.
        self._frontend = Frontend(load_pipeline(without=PROSODIC, lexicon=lexicon))
        self.takes = [take for clip in counted(clips, "reading") if (take := self._read(*clip))]

    def usual_pitch(self) -> float:
        pitch = np.concatenate([take.recording.pitch for take in self.takes])
        return float(np.median(pitch[pitch > 0]))

    def align(self, voice: Voice) -> None:
        """Warp each clip to the reading of `voice`, learn how the two differ, and warp again."""
        accent = None
        for refinement in range(_REFINEMENTS + 1):
            takes = counted(self.takes, "aligning")
            self.takes = [take for take in takes if self._aligns(take, voice, accent)]
            if self.takes and refinement < _REFINEMENTS:
                accent = _learn_accent(self.takes)
        if self.takes:
            self._drop_mismatches()

    def _aligns(self, take: Take, voice: Voice, accent: Accent | None) -> bool:
        try:
            take.align(voice, accent)
        except MismatchError as error:
            self.faults.append((take.name, f"{MISMATCHED}: {error}"))
            return False
        return True

    def _read(self, name: str, path: Path | None, text: str) -> Take | None:
        try:
            if path is None:
                raise AudioFileError("has no recording")
            recording = Recording.read(path)
        except (AudioFileError, SilentError) as error:
            self.faults.append((name, str(error).removeprefix(f"{path} ") or SILENT))
            return None
        if recording.is_clipped:
            self.faults.append((name, CLIPPED))
            if not self._trusting:
                return None
        if len(text) > _CHARACTERS_PER_SECOND * len(recording.pitch) / FRAME_RATE:
            self.faults.append((name, f"{MISMATCHED}: it is too short for the text"))
        elif sentences := list(self._sentences(text)):
            at_commas = [word.ends_phrase for sentence in sentences for word in sentence.words]
            return Take(name, recording, with_pauses(sentences, np.array(at_commas[:-1])))
        else:
            self.faults.append((name, "has no text"))
        return None

    def _sentences(self, text: str) -> Iterator[Sentence]:
        """Each becomes an example, which must fit in a batch though the text has no full stops."""
        for sentence in self._frontend.read(text):
            if sum(len(word.phonemes) for word in sentence.words) > _LONGEST_SENTENCE:
                yield from breaths(sentence)
            elif sentence.words:
                yield sentence

    def _drop_mismatches(self) -> None:
        misfits = np.array([take.path.misfit() for take in self.takes if take.path is not None])
        is_wrong = misfits > np.clip(np.percentile(misfits, 33) + _MISFIT_MARGIN, *_MISFIT_LIMITS)
        self.faults += [(take.name, MISMATCHED) for take in compress(self.takes, is_wrong)]
        if not self._trusting:
            self.takes = list(compress(self.takes, ~is_wrong))


def counted(items: Sequence[T], what: str) -> Iterable[T]:
    """With a progress bar, on a terminal."""
    return tqdm(items, what, leave=False, disable=None, unit="clip")


def _learn_accent(takes: Sequence[Take]) -> Accent:
    """From the clips that fit best, since others may have the wrong text."""
    pairs = [(take.path, take.recording.sound) for take in takes if take.path is not None]
    pairs.sort(key=lambda pair: pair[0].misfit())
    synthetic, natural = [], []
    for path, sound in pairs[: len(pairs) * 2 // 3 + 1]:
        is_speech = ~path.is_gap()
        synthetic.append(path.template.features[path.states[is_speech]])
        natural.append(sound.features()[is_speech])
    return Accent.fit(np.concatenate(synthetic), np.concatenate(natural))
