"""Measure how far a voice's phone durations are from a native reader's, on held-out books.

    python benchmarks/rhythm.py ALIGNMENTS [--voice female] [--split dev] [--shares 0 0.5 1]

The durations are found in the frames that go to the vocoder, by a small aligner that is fitted
to those frames. A share of 0 is the teacher's rhythm. Each pace is scaled to the reader's.
"""

import argparse
import random
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import scipy.fft

from ro_tts_engine.expression import STYLES, perform
from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, FRAME_RATE
from ro_tts_engine.synthesis.rhythm import Rhythm
from ro_tts_engine.synthesis.symbols import END, SPACE, to_symbols
from ro_tts_engine.training.restore import read_weights
from ro_tts_engine.training.rhythm import TimedSentence, read_timed_sentences
from ro_tts_engine.utterance import SOUNDS
from ro_tts_engine.voice import Voice, voice_folder
from spacy_ro_components.linguistics.inventory import STRESS
from spacy_ro_components.training.phrasing.alignments import Split

SILENCE = "_"


@dataclass
class Reading:
    features: np.ndarray
    states: list[tuple[str, int]]  # the two halves of each sound
    starts: np.ndarray  # of each state, in frames
    native: np.ndarray  # the reader's frames for each sound, or 0


def read_aloud(voice: Voice, timed: TimedSentence) -> Reading:
    """Each word's sounds start out equally long."""
    sentence = perform(timed.sentence, STYLES["neutral"])
    delivery, plain = voice.read(sentence)
    frames, times = delivery.apply(plain)
    cepstrum = scipy.fft.dct(frames.spectrum[:, 2:66].clip(-8), norm="ortho")[:, :12]
    static = np.c_[cepstrum, frames.spectrum[:, ENVELOPE_POINTS]]
    starts = [0, 1]
    for word, (start, end) in zip(sentence.words, times * FRAME_RATE, strict=True):
        starts += [*np.linspace(start, end, 2 * len(word.phonemes), endpoint=False)]
        starts += [end, end + 1] if word.ends_phrase else []
    symbols = np.array(to_symbols(sentence))
    heard = ~np.isin(symbols, (SPACE, END))
    sounds = [s.removeprefix(STRESS) if s in SOUNDS else SILENCE for s in symbols[heard].tolist()]
    states = [(sound, half) for sound in sounds for half in (0, 1)]
    features = np.c_[static, np.gradient(static, axis=0)]
    return Reading(features, states, np.array(starts, int), timed.lengths[heard])


def realign(readings: list[Reading]) -> None:
    """One round of Viterbi training, with a Gaussian for each state."""
    parts = defaultdict(list)
    for each in readings:
        for state, part in zip(each.states, np.split(each.features, each.starts[1:]), strict=True):
            parts[state].append(part)
    frames = {state: np.concatenate(its_parts) for state, its_parts in parts.items()}
    shared = np.mean([each.var(0) for each in frames.values()], 0)
    gaussians = {state: (x.mean(0), (x.var(0) + shared) / 2) for state, x in frames.items()}
    for each in readings:
        mean, variance = map(np.array, zip(*map(gaussians.__getitem__, each.states), strict=True))
        costs = each.features**2 @ (1 / variance).T - 2 * each.features @ (mean / variance).T
        each.starts = cheapest_starts(costs + (mean**2 / variance + np.log(variance)).sum(1))


def cheapest_starts(costs: np.ndarray) -> np.ndarray:
    """For [frames, states] costs, with each state taken in turn."""
    frames, state = costs.shape
    totals, starts = np.full((frames, state + 1), np.inf), np.zeros(state, int)
    totals[0, 1] = costs[0, 0]
    for frame in range(1, frames):
        totals[frame, 1:] = np.minimum(totals[frame - 1, 1:], totals[frame - 1, :-1]) + costs[frame]
    for frame in range(frames - 1, 0, -1):
        if totals[frame - 1, state - 1] < totals[frame - 1, state]:
            state -= 1
            starts[state] = frame
    return starts


def report(name: str, ours: np.ndarray, native: np.ndarray) -> None:
    ours, native = ours[native > 0], native[native > 0]
    errors = (ours * native.sum() / ours.sum() - native) * 1000 / FRAME_RATE
    print(
        f"{name:12} mean error {np.abs(errors).mean():.1f} ms  RMS {errors.std():.1f} ms  "
        f"correlation {np.corrcoef(ours, native)[0, 1]:.2f}  ({len(ours)} phones)"
    )


def measure(folder: Path, sentences: list[TimedSentence], shares: list[float] | None) -> None:
    weights = read_weights(folder)
    for share in shares or [0, weights.settings["rhythm_share"]]:
        voice = Voice(replace(weights, settings=weights.settings | {"rhythm_share": share}))
        readings = [read_aloud(voice, timed) for timed in sentences]
        for _ in range(5):
            realign(readings)
        lengths = np.hstack([np.diff(r.starts[::2], append=len(r.features)) for r in readings])
        report(f"share {share:g}", lengths, np.hstack([each.native for each in readings]))
    rhythm = Rhythm(weights.graphs["rhythm"], 1)
    predicted = np.hstack([rhythm.lengths(to_symbols(timed.sentence)) for timed in sentences])
    report("model alone", predicted, np.hstack([timed.lengths for timed in sentences]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("alignments", type=Path)
    parser.add_argument("--voice")
    parser.add_argument("--split", type=Split, default=Split.TEST)
    parser.add_argument("--shares", type=float, nargs="+")
    parser.add_argument("--sentences", type=int, default=200)
    options = parser.parse_args()
    timed = read_timed_sentences(options.alignments, options.split)
    one_breath = [each for each in timed if len(each.lengths) <= 160]
    chosen = random.Random(0).sample(one_breath, options.sentences)
    measure(voice_folder(options.voice), chosen, options.shares)


if __name__ == "__main__":
    main()
