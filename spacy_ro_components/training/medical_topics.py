"""Training the shipped Romanian topic model.

python -m spacy_ro_components.training.medical_topics CONFIG TEXT_FOLDER OUTPUT_FOLDER
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.medical.text.analysis import analyse
from spacy_ro_components.medical.topics.model import SHIPPED, TopicModel
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.reading import read_lines


def train(config: Path, text: Path, output: Path) -> None:
    """Left to itself, a topic model of this small text finds its few articles, not its fields."""
    from spacy_ro_components.medical.topics.corpus import Corpus
    from spacy_ro_components.medical.topics.counting import FEWEST_NOTES_OF_A_TERM
    from spacy_ro_components.medical.topics.fitting import as_matrix
    from spacy_ro_components.medical.topics.methods import refine_lda

    settings = read_config(config, "corpus", "training", "topics")
    options, training, topics = settings["corpus"], settings["training"], settings["topics"]
    if not (source := text / options["source"]).is_file():
        raise UserError(f"{source} is missing; docs/training.md gives the layout")
    lines = read_lines(source)
    size = options["passage_lines"]
    passages = ["\n".join(lines[start : start + size]) for start in range(0, len(lines), size)]
    lists = [", ".join(words.split()) for words in topics.values()]
    # As passages too, so that the model knows the guiding words that the text lacks.
    passages += [f"{words}. {copy}" for words in lists for copy in range(FEWEST_NOTES_OF_A_TERM)]
    corpus = Corpus(passages, language="ro", ignore=[options["ignore"]], keep_names=True)
    vocabulary = corpus.vocabulary
    notes = as_matrix(
        [vocabulary.vector(corpus.notes[at]) for at in corpus.distinct], len(vocabulary.keys)
    )
    guides = np.zeros((len(topics), len(vocabulary.keys)))
    for row, words in zip(guides, analyse(lists, "ro"), strict=True):
        row[vocabulary.vector(words).columns] = 1
    vocabulary = replace(
        vocabulary, specificity=np.maximum(vocabulary.specificity, guides.max(0), dtype=np.float32)
    )
    start = (notes.T @ (notes @ guides.T)).T
    prior = 1 / len(topics) + training["guidance"] * guides
    found = refine_lda(notes, start, 0, prior=prior, passes=training["passes"]).astype(np.float32)
    # Nobody has these passages, to look a similar one up in.
    model = TopicModel(
        "lda", "ro", vocabulary, found, list(topics), {}, found[:0, : len(topics)], True
    )
    output.mkdir(parents=True, exist_ok=True)
    model.save(output / SHIPPED.name)
    for at, name in enumerate(model.names):
        print(f"{name}: {', '.join(term for term, _ in model.terms(at))}")


if __name__ == "__main__":
    run_commands(train)
