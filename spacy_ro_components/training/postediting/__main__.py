"""python -m spacy_ro_components.training.postediting train|evaluate"""

from pathlib import Path

from spacy_ro_components.extras import needs_extra
from spacy_ro_components.files import atomic_output, files_in
from spacy_ro_components.models.spelling import checker
from spacy_ro_components.models.truecasing import truecaser
from spacy_ro_components.pipeline.trained_pipe import WEIGHTS_FILE
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.diacritics.corpus import read_scored, read_sources
from spacy_ro_components.training.postediting.scores import score_spelling, score_truecasing
from spacy_ro_components.training.postediting.spelling import train_spelling
from spacy_ro_components.training.reports import (
    JsonOption,
    ModelOption,
    TextsArgument,
    percentages,
    print_table,
    save_json,
)
from spacy_ro_components.training.word_knowledge import lexicon_file


def train(config: Path, data: Path, output: Path) -> None:
    """Write the weights of both components to `output`, laid out as in a pipeline's folder."""
    with needs_extra("train"):
        from wordfreq import get_frequency_dict

        from spacy_ro_components.training.postediting.truecasing import train_truecaser

    settings = read_config(config, "paths", "text", "truecaser_shares")
    paths = {name: data / path for name, path in settings["paths"].items()}
    train, dev, test, lexicon = (
        paths[name] if paths[name].exists() else None
        for name in ("train", "dev", "test", "lexicon")
    )
    sources = read_sources(paths["text"], train, (dev, test), settings["text"]["max_words"])
    rows = lexicon_file(lexicon)
    dictionary = {form for form, _, _ in rows()} if rows else set()
    heeded = [(sources[name], settings["truecaser_shares"].get(name, 1)) for name in sources]
    for module, weights in [
        (checker, train_spelling(sources, dictionary, get_frequency_dict("ro", "small"))),
        (truecaser, train_truecaser(heeded)),
    ]:
        (output / module.KIND).mkdir(parents=True, exist_ok=True)
        with atomic_output(output / module.KIND / WEIGHTS_FILE) as draft:
            draft.write_bytes(weights.to_bytes(kind=module.KIND, version=module.FORMAT_VERSION))


def evaluate(files: TextsArgument, model: ModelOption = None, output: JsonOption = None) -> None:
    """Print the percentage of words that auto-correction changes, and that get the right case."""
    spelling, casing = checker.Spellchecker.load(model), truecaser.Truecaser.load(model)
    report = {}
    for path in files:
        sentences = read_scored(path)
        scores = score_spelling(spelling, sentences) | score_truecasing(casing, sentences)
        report[path.name] = scores
    print_table("file", {name: percentages(scores) for name, scores in report.items()})
    save_json(report, output, source=files + files_in(model))


if __name__ == "__main__":
    run_commands(train, evaluate)
