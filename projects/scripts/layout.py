"""Where the steps read and write."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_ro_components.cli.errors import UserError

PROJECT = Path(__file__).resolve().parents[1]
ROOT = PROJECT.parent
SAMPLE = ROOT / "corpus"
ASSETS = PROJECT / "assets"

OUTPUT = PROJECT / "output"
DATA = OUTPUT / "data"
SILVER = OUTPUT / "silver.spacy"
TRAINING = OUTPUT / "training"
PIPELINE = OUTPUT / "pipeline"
METRICS = OUTPUT / "metrics"
PACKAGES = OUTPUT / "packages"
MEDICAL = OUTPUT / "medical"
VOICE = OUTPUT / "voice"
TEACHER = OUTPUT / "teacher"
_DRAFTS = OUTPUT / ".unfinished"

# Inside a data folder.
TREEBANK = {split: f"open/ud_rrt/ro_rrt-ud-{split}.conllu.xz" for split in ("train", "dev", "test")}
MEDICAL_TREEBANK = "open/ud_simonero/ro_simonero-ud-dev.conllu.xz"
LEXICON = "open/languagetool_ro/form_lemma_tag.tsv.xz"
TRANSCRIPTIONS = "open/wiktionary_ipa/ro_ipa.tsv.xz"
TEXT = "open/text"

# In the data and in each trained model: what it was made from.
SOURCE_FILE = "source.txt"
SAMPLE_SOURCE = "the small model-labelled sample in corpus/"
SAMPLE_NOTICE = (
    f"This run used {SAMPLE_SOURCE}, not real data. It shows that the steps work; its models "
    "and scores are of no other use. docs/training.md says how to train on real data."
)


def source_of(folder: Path) -> str | None:
    """What a folder was made from, or None if no step has made it."""
    path = folder / SOURCE_FILE
    return path.read_text(encoding="utf-8") if path.is_file() else None


def require(folder: Path, step: str) -> str:
    """Return the source of what `step` makes, which must be there."""
    if (source := source_of(folder)) is None:
        raise UserError(f"{folder} is not made yet; run {step} first")
    return source


def write_source(folder: Path, source: str) -> None:
    (folder / SOURCE_FILE).write_text(source, encoding="utf-8")


def is_sample(source: str) -> bool:
    return SAMPLE_SOURCE in source


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `folder` only on success.

    Without this, spaCy would save a half-trained model over a good one when it is interrupted.
    """
    scratch = _DRAFTS / "-".join(folder.relative_to(OUTPUT).parts)
    shutil.rmtree(scratch, ignore_errors=True)  # What a killed run left.
    (draft := scratch / "new").mkdir(parents=True)
    try:
        yield draft
        folder.parent.mkdir(exist_ok=True)
        if folder.exists():
            folder.rename(scratch / "old")
        draft.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
