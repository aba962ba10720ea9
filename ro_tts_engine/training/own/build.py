"""From checked clips to a voice's folder."""

import hashlib
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from torch import nn

from ro_tts_engine.synthesis.frames import FRAME_RATE, Scale
from ro_tts_engine.training.acoustic import AcousticSettings, train_acoustic
from ro_tts_engine.training.analysis import VoicelessError
from ro_tts_engine.training.book_postfilter import fit_book_postfilter, pair_frames
from ro_tts_engine.training.checkpoint import SUFFIX
from ro_tts_engine.training.dataset import Example, measure_scale
from ro_tts_engine.training.export import export_voice
from ro_tts_engine.training.network import AcousticNetwork
from ro_tts_engine.training.own.corpus import Corpus, counted
from ro_tts_engine.training.own.expressivity import split_by_pitch, with_synthetic_spectra
from ro_tts_engine.training.postfilter import fit_postfilter
from ro_tts_engine.training.restore import read_weights, restore_network
from ro_tts_engine.voice import WEIGHTS_FILE, embedded_voices
from spacy_ro_components.files import workspace

_SETTINGS = AcousticSettings(
    encoder_width=192, decoder_width=160, steps=0, batch_frames=1000, learn_rate=0.004
)
_ADAPTING_RATE = 0.002
_STEPS_PER_MINUTE, _FEWEST_STEPS = 30, 100
_HELD_OUT_SHARE, _MOST_HELD_OUT = 50, 20
_BOOK_PASSES = 2


@dataclass(frozen=True, kw_only=True)
class Recipe:
    start: Path | None  # the voice to adapt, or None to train from scratch
    steps: int | None = None
    postfilter: str = "ours"  # or one of the book's shapes
    speech: str = "all"  # or "flat", or "augmented"
    doubled: bool = False


def nearest_voice(hertz: float) -> Path:
    """The embedded voice whose pitch is nearest."""

    def distance(folder: Path) -> float:
        return abs(float(read_weights(folder).arrays["pitch_mean"]) - math.log(hertz))

    return min(embedded_voices().values(), key=distance)


def build_voice(corpus: Corpus, recipe: Recipe, folder: Path) -> None:
    """A run that was stopped goes on from what it kept in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    with workspace(folder / WEIGHTS_FILE) as work:
        if work is None:
            raise FileExistsError(f"{folder / WEIGHTS_FILE} is in the way, and is not a file")
        print("Analysing", flush=True)
        takes = counted(corpus.takes, "analysing")
        examples = [example for take in takes for example in take.examples(work)]
        if not examples:
            raise VoicelessError("no clip has voiced speech to learn from")
        network, scale, used = train_network(examples, recipe, work)
        print("Training the postfilter", flush=True)
        export_voice(network, train_postfilter(network, used, scale, recipe), scale, used, folder)


def train_network(
    examples: Sequence[Example], recipe: Recipe, work: Path
) -> tuple[AcousticNetwork, Scale, list[Example]]:
    """Also returns the natural examples that it was trained on."""
    shuffled = random.Random(0).sample(examples, len(examples))
    count = min(len(shuffled) // _HELD_OUT_SHARE, _MOST_HELD_OUT)
    natural, held_out = shuffled[count:], shuffled[: max(count, 1)]
    steps = recipe.steps or max(round(minutes(natural) * _STEPS_PER_MINUTE), _FEWEST_STEPS)
    settings = replace(_SETTINGS, steps=steps * (1 + recipe.doubled))
    if recipe.start:
        settings = replace(settings, learn_rate=_ADAPTING_RATE)
    expressive: list[Example] = []
    if recipe.speech != "all":
        natural, expressive = split_by_pitch(natural)
    scale = measure_scale(natural)

    def train(training: list[Example]) -> AcousticNetwork:
        start = restore_network(recipe.start) if recipe.start else None
        checkpoint = work / f"{_fingerprint(training, settings, start)}{SUFFIX}"
        training = training * (1 + recipe.doubled)
        return train_acoustic(training, held_out, scale, settings, checkpoint, start=start)

    network = train(natural)
    if recipe.speech == "augmented":
        network = train(natural + with_synthetic_spectra(network, expressive, scale))
    return network, scale, natural


def train_postfilter(
    network: AcousticNetwork, examples: Sequence[Example], scale: Scale, recipe: Recipe
) -> nn.Module:
    if recipe.postfilter == "ours":
        return fit_postfilter(network, examples, scale, largest_gain=1.5)
    pairs = pair_frames(network, examples, scale)
    pairs = pairs + pairs if recipe.doubled else pairs
    return fit_book_postfilter(pairs, recipe.postfilter, passes=_BOOK_PASSES)


def minutes(examples: Sequence[Example]) -> float:
    return sum(len(example.frames.pitch) for example in examples) / FRAME_RATE / 60


def _fingerprint(
    examples: Sequence[Example], settings: AcousticSettings, start: nn.Module | None
) -> str:
    """Names a checkpoint, so that a run resumes only from one that had the same inputs."""
    digest = hashlib.sha256(repr(settings).encode())
    for example in examples:
        digest.update("".join(example.symbols).encode() + example.durations.tobytes())
        digest.update(np.rint(example.frames.pitch).tobytes())
    for parameter in start.parameters() if start else ():
        digest.update(parameter.detach().numpy().tobytes())
    return digest.hexdigest()[:24]
