"""Fit ro_spellcheck and ro_truecaser, which `spacy train` does not."""

from scripts.layout import (
    DATA,
    ROOT,
    TRAINING,
    replacing,
    require,
    write_source,
)
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.postediting.__main__ import train


def train_postediting() -> None:
    """Write output/training/postediting."""
    source = require(DATA, "the step convert")
    with replacing(TRAINING / "postediting") as draft:
        train(ROOT / "configs/postediting.cfg", DATA, draft / "model-last")
        write_source(draft, source)


if __name__ == "__main__":
    run_commands(train_postediting)
