"""A folder of clips as training batches."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, Frames, Scale
from ro_tts_engine.synthesis.layout import MARGIN, describe_frames, describe_symbols
from ro_tts_engine.training.analysis import analyse_once
from ro_tts_engine.training.clips import Clip
from spacy_ro_components.training.reading import CorpusError

_HELD_OUT_EVERY = 50
_SCALE_EXAMPLES = 300


@dataclass(frozen=True)
class Example:
    symbols: tuple[str, ...]
    durations: np.ndarray
    frames: Frames


@dataclass(frozen=True)
class Batch:
    """Examples end to end, as one sequence: they begin and end in silence, and need no padding."""

    ids: Tensor
    symbol_features: Tensor
    durations: Tensor
    owner: Tensor
    frame_features: Tensor
    pitch: Tensor
    spectrum: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(**{name: tensor.to(device) for name, tensor in vars(self).items()})


def load_examples(corpus: Path) -> tuple[list[Example], list[Example]]:
    """Return the training and the held-out examples. Each clip's analysis is kept for next time."""
    if len(paths := sorted((corpus / "clips").glob("[!.]*.npz"))) < 2:
        raise CorpusError(f"{corpus} has fewer than two clips; record first")
    (corpus / "frames").mkdir(exist_ok=True)
    examples = []
    for path in paths:
        clip = Clip.load(path)
        frames = analyse_once(clip.samples, clip.pitch, corpus / "frames" / path.name)
        examples.append(Example(clip.symbols, clip.durations, frames))
    training = [example for place, example in enumerate(examples) if place % _HELD_OUT_EVERY]
    return training, examples[::_HELD_OUT_EVERY]


def measure_scale(examples: Sequence[Example]) -> Scale:
    """From the first examples alone, so that a run can go on after the corpus has grown."""
    examples = examples[:_SCALE_EXAMPLES]
    spectrum = np.concatenate([example.frames.spectrum for example in examples])
    log_pitch = np.log(np.concatenate([example.frames.pitch for example in examples]))
    # One spread for the whole envelope, so that an error counts by its decibels.
    spread = np.full(spectrum.shape[1], 0.5, np.float32)
    spread[:ENVELOPE_POINTS] = spectrum[:, :ENVELOPE_POINTS].std(0).mean()
    return Scale(spectrum.mean(0), spread, log_pitch.mean(), log_pitch.std())


def collate(examples: Sequence[Example], scale: Scale) -> Batch:
    ids, features = zip(*(describe_symbols(example.symbols) for example in examples), strict=True)
    durations = np.concatenate([np.pad(example.durations, MARGIN) for example in examples])
    owner, frame_features = describe_frames(durations)
    spectrum = np.concatenate([example.frames.spectrum for example in examples])
    pitch = np.concatenate([example.frames.pitch for example in examples])
    return Batch(
        ids=torch.from_numpy(np.concatenate(ids))[None],
        symbol_features=torch.from_numpy(np.hstack(features))[None],
        durations=torch.from_numpy(durations),
        owner=torch.from_numpy(owner),
        frame_features=torch.from_numpy(frame_features)[None],
        pitch=torch.from_numpy(scale.encode_pitch(pitch)),
        spectrum=torch.from_numpy(scale.encode_spectrum(spectrum)).contiguous(),
    )


def endless_batches(
    examples: Sequence[Example], scale: Scale, *, frames: int, seed: int
) -> Iterator[Batch]:
    chance = random.Random(seed)
    chosen: list[Example] = []
    while True:
        for example in chance.sample(examples, len(examples)):
            chosen.append(example)
            if sum(len(member.frames.pitch) for member in chosen) >= frames:
                yield collate(chosen, scale)
                chosen = []
