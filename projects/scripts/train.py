"""`spacy train` on one config, with whatever output/data has of the optional data."""

from pathlib import Path
from typing import Any

from spacy.cli.train import train as train_from_config
from spacy.util import load_config

from scripts.layout import (
    DATA,
    LEXICON,
    ROOT,
    SILVER,
    TEXT,
    TRAINING,
    TREEBANK,
    is_sample,
    replacing,
    require,
    write_source,
)
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.training.commands import run_commands

# For the configs that leave these [paths] empty.
_PATHS = {**TREEBANK, "text": TEXT, "lexicon": LEXICON, "silver": str(SILVER)}
_SAMPLE_STEPS = 100


def train(name: str, steps: int = 0) -> None:
    """Train configs/NAME.cfg into output/training/NAME, for `steps` if that is not 0."""
    with needs_extra("train"):
        import onnx  # noqa: F401
        import torch  # noqa: F401
        import wordfreq  # noqa: F401
    train_part(name, steps, {})


def train_part(name: str, steps: int, settings: dict[str, Any], *, gpu: int = -1) -> None:
    source = require(DATA, "the step convert")
    config_path = ROOT / "configs" / f"{name}.cfg"
    overrides = _path_overrides(config_path) | settings
    if steps := steps or (_SAMPLE_STEPS if is_sample(source) else 0):
        overrides["training.max_steps"] = steps
        # spaCy saves a model only at a step at which it scores one.
        overrides["training.eval_frequency"] = steps
        if "optimizer" in load_config(config_path)["training"]:
            overrides["training.optimizer.learn_rate.warmup_steps"] = steps // 10
    with replacing(TRAINING / name) as draft:
        train_from_config(config_path, draft, use_gpu=gpu, overrides=overrides)
        write_source(draft, source)


def _path_overrides(config_path: Path) -> dict[str, Any]:
    overrides: dict[str, Any] = {}
    if "data" in load_config(config_path)["paths"]:
        overrides["paths.data"] = str(DATA)
    for key, path in load_config(config_path, overrides, interpolate=True)["paths"].items():
        if path is None and key in _PATHS and (DATA / _PATHS[key]).exists():
            overrides[f"paths.{key}"] = str(DATA / _PATHS[key])
        elif path is not None and not Path(path).exists():
            overrides[f"paths.{key}"] = None
    return overrides


if __name__ == "__main__":
    run_commands(train)
