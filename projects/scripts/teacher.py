"""The teacher: a tagger and a parser on a pretrained encoder, as a pipeline of its own."""

from pathlib import Path
from typing import Any

import spacy

from scripts.layout import (
    DATA,
    MEDICAL_TREEBANK,
    PACKAGES,
    ROOT,
    TEACHER,
    TRAINING,
    TREEBANK,
    replacing,
    require,
    write_source,
)
from scripts.package import build_wheel
from scripts.train import train_part
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.training import treebank_scores
from spacy_ro_components.training.commands import run_commands

_MODEL = "components.transformer.model"
_PIPELINE = TEACHER / "pipeline"
# The config's `pretrained_share` suits an encoder of this width. Wider ones need a lower rate.
_TUNED_WIDTH, _TUNED_SHARE = 384, 0.1
# Training seldom cuts its pairs of sentences. Running text is read best in spans about as short.
_SPANS = {f"{_MODEL}.get_spans.window": 64, f"{_MODEL}.get_spans.stride": 56}


def _check_extra() -> None:
    with needs_extra("trf"):
        import spacy_transformers  # noqa: F401


def train(
    encoder: str = "", layers: int = 0, steps: int = 0, gpu: int = -1, base: Path = Path()
) -> None:
    """Fine-tune a Hugging Face encoder, given by its name or by a folder relative to `base`."""
    _check_extra()
    from transformers import AutoConfig

    config = spacy.util.load_config(ROOT / "configs/teacher.cfg")
    if not encoder:
        encoder = config["components"]["transformer"]["model"]["name"]
    elif (folder := base / Path(encoder).expanduser()).is_dir():
        encoder = str(folder.resolve())
    try:
        size = AutoConfig.from_pretrained(encoder)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot load the encoder {encoder}: {error}") from error
    if not 0 <= layers <= size.num_hidden_layers:
        raise UserError(
            f"{encoder} has {size.num_hidden_layers} layers, so {layers} cannot be kept"
        )
    overrides: dict[str, Any] = {f"{_MODEL}.name": encoder}
    if layers:
        overrides[f"{_MODEL}.transformer_config.num_hidden_layers"] = layers
    if size.hidden_size > _TUNED_WIDTH:
        share = _TUNED_SHARE * (_TUNED_WIDTH / size.hidden_size) ** 2
        overrides["training.optimizer.pretrained_share"] = share
    train_part("teacher", steps, overrides, gpu=gpu)


def assemble() -> None:
    """Put the shipped restorer and lemmatizer around what was trained."""
    _check_extra()
    source = require(TRAINING / "teacher", "the workflow trf")
    nlp = spacy.load(TRAINING / "teacher/model-last", config=_SPANS)
    ruler: Any = nlp.get_pipe("attribute_ruler")
    ruler.add([[{"IS_SPACE": True}]], {"TAG": "_SP", "POS": "SPACE", "MORPH": "_"})
    nlp.add_pipe("ro_diacritics", first=True)
    nlp.add_pipe("ro_lemmatizer")
    # The encoder's states would add kilobytes to each word of a Doc.
    nlp.add_pipe("doc_cleaner")
    version = spacy.util.get_package_version("ro-pipeline")
    nlp.meta |= {"name": "teacher", "version": version, "requirements": [f"ro-pipeline=={version}"]}
    with replacing(TEACHER) as draft:  # Its scores and its wheel go with it.
        nlp.to_disk(draft / _PIPELINE.name)
        write_source(draft / _PIPELINE.name, source)


def evaluate() -> None:
    """Print the scores, and write them to output/teacher."""
    _check_extra()
    require(_PIPELINE, "the workflow trf")
    for name, path in {"treebank": TREEBANK["test"], "medical_treebank": MEDICAL_TREEBANK}.items():
        if (DATA / path).exists():
            print(f"{name}:")
            treebank_scores.main(str(_PIPELINE), DATA / path, TEACHER / f"{name}.json")


def package() -> None:
    """Write the wheel to output/teacher/packages."""
    _check_extra()
    source = require(_PIPELINE, "the workflow trf")
    build_wheel(_PIPELINE, TEACHER / PACKAGES.name, source, extra="trf")


if __name__ == "__main__":
    run_commands(train, assemble, evaluate, package)
