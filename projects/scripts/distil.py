"""Go on training the tagger, on text that it has labelled together with the teacher."""

import shutil

from scripts.layout import (
    OUTPUT,
    SILVER,
    TEACHER,
    TRAINING,
    replacing,
    require,
)
from scripts.train import train_part
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.training.commands import run_commands

_REVIEWED = OUTPUT / "reviewed.spacy"
_STUDENT = TRAINING / "student"
_STEPS = 3600


def distil(steps: int = 0) -> None:
    with needs_extra("trf"):
        import spacy_transformers  # noqa: F401

        from spacy_ro_components.training.distillation import review
    require(TRAINING / "tagger", "the workflow all")
    require(TEACHER / "pipeline", "the workflow trf")
    with replacing(_STUDENT) as draft:
        shutil.copytree(TRAINING / "tagger/model-last", draft, dirs_exist_ok=True)
    review(str(_STUDENT), str(TEACHER / "pipeline"), SILVER, _REVIEWED)
    overrides = {
        "paths.start": str(_STUDENT),
        "paths.silver": str(_REVIEWED),
        "training.optimizer.learn_rate.initial_rate": 0.0025,
        "training.optimizer.learn_rate.knee": 0.6,
        "training.max_steps": _STEPS,
        "training.eval_frequency": _STEPS // 4,
    }
    train_part("tagger", steps, overrides)


if __name__ == "__main__":
    run_commands(distil)
