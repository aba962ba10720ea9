"""Making a listening test: a static site that names no system, and the key to it."""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from ro_tts_engine.audio_reading import resample
from ro_tts_engine.evaluation.error_rates import plain
from ro_tts_engine.evaluation.kinds import PAIRED, QUESTIONS, Kind
from ro_tts_engine.evaluation.study import Audio, EvaluationError, Study, in_words
from ro_tts_engine.evaluation.templates import render
from ro_tts_engine.speech import Speech
from spacy_ro_components.extras import needs_extra

KEY_FORMAT, ANSWERS_FORMAT, FORMAT_VERSION = "listening key", "listening answers", 1
KEY_FILE, SITE = "key.json", "site"
ANCHOR = "anchor (3.5 kHz)"

_DRAFT = ".unfinished"
_RATE = 48_000
_LEVEL = 10 ** (-26 / 20)  # The usual level of active speech in such tests.
_BLOCK = _RATE // 50
_ACTIVE, _AUDIBLE = 0.1, 0.01  # of the loudest block
_MARGIN_BLOCKS = 10
_ANCHOR_HERTZ = 3500
_MOST_SLIDERS = 12

_random = secrets.SystemRandom()

# The reference that is heard, if any, and the ids of the clips to be judged.
Trial = dict[str, Any]


def make_test(kind: Kind, study: Study, folder: Path) -> int:
    """Write `site/` and `key.json` into a new folder. Return how many pages a listener gets."""
    _check(kind, study)
    with _new_folder(folder) as draft:
        (audio := draft / SITE / "audio").mkdir(parents=True)
        stimuli = _Stimuli(study, audio)
        trials = list(_trials(kind, study, stimuli))
        _random.shuffle(trials)
        about = {"version": FORMAT_VERSION, "test": secrets.token_hex(8), "kind": kind}
        test = {**about, "format": ANSWERS_FORMAT, **asdict(QUESTIONS[kind]), "trials": trials}
        page = render("listening.html", test=test)
        (draft / SITE / "index.html").write_text(page, encoding="utf-8")
        key = {"format": KEY_FORMAT, **about, "reference": study.reference, "clips": stimuli.key}
        (draft / KEY_FILE).write_text(json.dumps(key, indent=1), encoding="utf-8")
    return len(trials)


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    """Yield a draft inside `folder`, which may be the one that the user is in."""
    is_new, draft = not folder.exists(), folder / _DRAFT
    if not is_new and any(path != draft for path in folder.iterdir()):
        raise EvaluationError(f"{folder} is not empty: a test's key must not be written over")
    shutil.rmtree(draft, ignore_errors=True)  # It is what a killed run left.
    try:
        draft.mkdir(parents=True)
        yield draft
        for name in KEY_FILE, SITE:
            (draft / name).rename(folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _check(kind: Kind, study: Study) -> None:
    if QUESTIONS[kind].reference and study.reference is None:
        raise EvaluationError(f"{kind} needs a folder of natural recordings, as its reference")
    if kind in (*PAIRED, Kind.MUSHRA) and len(study.systems) < 2:
        raise EvaluationError(f"{kind} needs a second folder or a --voice to compare with")
    if kind == Kind.MUSHRA and len(study.systems) >= _MOST_SLIDERS:
        raise EvaluationError(f"mushra takes up to {_MOST_SLIDERS - 2} systems and a reference")
    untold = [sentence for sentence, text in study.texts.items() if not plain(text)]
    if kind == Kind.TRANSCRIPTION and untold:
        raise EvaluationError(f"transcription needs the text of {untold[0]}, in metadata.csv")


class _Stimuli:
    """Writes each use of a clip under a random name, so that no two can be matched by it."""

    def __init__(self, study: Study, folder: Path) -> None:
        self._study, self._folder = study, folder
        self._sentence, self._clips = "", dict[str, np.ndarray]()
        self.key: dict[str, dict[str, str]] = {}

    def reference(self, sentence: str) -> str:
        assert self._study.reference
        return self._write(self._samples(self._study.reference, sentence))

    def judged(self, system: str, sentence: str, **facts: str) -> str:
        name = self._write(self._samples(system, sentence))
        self.key[name] = {"system": system, "sentence": sentence, **facts}
        return name

    def _samples(self, system: str, sentence: str) -> np.ndarray:
        if sentence != self._sentence:
            self._sentence, self._clips = sentence, {}
        if system == ANCHOR:
            with needs_extra("evaluate"):
                from scipy import signal  # Only here, since it takes a second.

            assert self._study.reference
            low_pass = signal.ellip(10, 0.05, 60, _ANCHOR_HERTZ, fs=_RATE, output="sos")
            return signal.sosfilt(low_pass, self._samples(self._study.reference, sentence))
        if system not in self._clips:
            self._clips[system] = _levelled(self._study.audio(system, sentence))
        return self._clips[system]

    def _write(self, samples: np.ndarray) -> str:
        name = secrets.token_hex(8)
        Speech(samples, _RATE).save(self._folder / f"{name}.wav")
        return name


def _trials(kind: Kind, study: Study, stimuli: _Stimuli) -> Iterator[Trial]:
    systems, sentences = list(study.systems), list(study.texts)
    shuffled = _random.sample(systems, len(systems))
    for place, sentence in enumerate(sentences):
        if kind == Kind.TRANSCRIPTION:
            # A Latin square: the page takes one column, so a listener hears each sentence once.
            text, turn = in_words(study.texts[sentence]), place % len(systems)
            row = shuffled[turn:] + shuffled[:turn]
            yield {"clips": [stimuli.judged(system, sentence, text=text) for system in row]}
        elif kind == Kind.MUSHRA:
            clips = [stimuli.judged(system, sentence) for system in (*systems, ANCHOR)]
            yield {"reference": stimuli.reference(sentence), "clips": sorted(clips)}
        elif kind in PAIRED:
            # X is a rival only where there is no other: can a system be told from the recording?
            rivals = systems[1:] if kind == Kind.ABX and len(systems) > 2 else systems
            for pair in combinations(rivals, 2):
                clips = [
                    stimuli.judged(one, sentence, against=two) for one, two in (pair, pair[::-1])
                ]
                known = stimuli.reference(sentence) if kind == Kind.ABX else None
                yield {"reference": known, "clips": sorted(clips)}
        else:
            for system in systems:
                # The reference says other words, so that it is the voice that is compared.
                known = stimuli.reference(sentences[place - 1]) if kind == Kind.SIMILARITY else None
                yield {"reference": known, "clips": [stimuli.judged(system, sentence)]}


def _levelled(audio: Audio) -> np.ndarray:
    """At one rate and loudness, and with equal silences: any of these could give a system away."""
    samples = resample(audio[0] - audio[0].mean(), audio[1], _RATE)
    blocks = np.pad(samples, (0, -len(samples) % _BLOCK)).reshape(-1, _BLOCK)
    levels = np.sqrt(np.mean(blocks**2, axis=1))
    audible = np.flatnonzero(levels >= _AUDIBLE * levels.max())
    kept = blocks[max(audible[0] - 2, 0) : audible[-1] + 3].ravel()
    active = np.sqrt(np.mean(levels[levels >= _ACTIVE * levels.max()] ** 2))
    gain = min(_LEVEL / active, 0.99 / np.abs(kept).max())
    fade = np.minimum(np.arange(len(kept)) / (_BLOCK / 4), 1)
    return np.pad(kept * gain * fade * fade[::-1], _MARGIN_BLOCKS * _BLOCK)
