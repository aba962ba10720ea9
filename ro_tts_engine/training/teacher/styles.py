"""The blends of Kokoro's styles that teach the voices. `--voice kokoro` speaks in them too."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from ro_tts_engine.synthesis.others.kokoro import (
    STYLE_WIDTH,
    STYLES_FILE,
    STYLES_KIND,
    STYLES_VERSION,
)
from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.weights import Weights
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.configs import read_config

_LONGEST_INPUT = 256  # Few breaths have more letters, and those take the last style.


def blend_styles(teacher: Path, shares: dict[str, float]) -> np.ndarray:
    parts = [
        share * np.fromfile(teacher / "voices" / f"{name}.bin", np.float32)
        for name, share in shares.items()
    ]
    return np.sum(parts, 0).reshape(-1, STYLE_WIDTH)


def ship_styles(
    teacher: Annotated[Path, typer.Argument(help="Kokoro's folder, with voices/.")],
    male: Annotated[Path, typer.Argument(help="The config of the man's voice.")],
    female: Annotated[Path, typer.Argument(help="The config of the woman's voice.")],
) -> None:
    """Replace the blends in the package with those of the two configs."""
    arrays = {}
    for name, config in ("male", male), ("female", female):
        blend = blend_styles(teacher, read_config(config, "teacher")["teacher"]["styles"])
        arrays[name] = blend[:_LONGEST_INPUT].astype(np.float16)
    with atomic_output(STYLES_FILE) as draft:
        draft.write_bytes(Weights(arrays=arrays).to_bytes(kind=STYLES_KIND, version=STYLES_VERSION))


if __name__ == "__main__":
    run_commands(ship_styles)
