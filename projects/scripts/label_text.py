"""Have a pipeline label output/data's text, for the tagger to learn from."""

from scripts.layout import DATA, MEDICAL_TREEBANK, ROOT, SILVER, TEXT, TREEBANK, require
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.silver import label


def label_text(labeller: str) -> None:
    require(DATA, "the step convert")
    scored = [DATA / name for name in (TREEBANK["dev"], TREEBANK["test"], MEDICAL_TREEBANK)]
    held_out = [path for path in scored if path.exists()]
    label(ROOT / "configs/tagger.cfg", labeller, SILVER, DATA / TEXT, held_out)


if __name__ == "__main__":
    run_commands(label_text)
