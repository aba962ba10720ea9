"""A recording with its symbols, their durations and its pitch, as stored in a corpus folder."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.weights import damage_in


@dataclass(frozen=True)
class Clip:
    text: str
    symbols: tuple[str, ...]
    durations: np.ndarray  # frames for each symbol
    pitch: np.ndarray  # Hz for each frame; near zero where there is no voice
    samples: np.ndarray

    def save(self, path: Path) -> None:
        with atomic_output(path) as draft:
            np.savez(draft, **vars(replace(self, samples=self.samples.astype(np.float16))))

    @classmethod
    def load(cls, path: Path) -> "Clip":
        with damage_in(str(path)), np.load(path, allow_pickle=False) as stored:
            return cls(
                str(stored["text"]),
                tuple(stored["symbols"].tolist()),
                stored["durations"],
                stored["pitch"],
                stored["samples"].astype(np.float32),
            )
