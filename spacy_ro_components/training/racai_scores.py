"""Our lemmas and CTAGs, measured against RACAI's lexicon and table, which nothing is fitted to.

python -m spacy_ro_components.training.racai_scores DATA [--model FOLDER]
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.tagsets import corpus_tag
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.comparison.tasks import accuracy
from spacy_ro_components.training.comparison.tiered import TagRecovery
from spacy_ro_components.training.pronouncing.racai import FOLDER
from spacy_ro_components.training.reading import read_lines, read_rows
from spacy_ro_components.training.reports import (
    JsonOption,
    ModelOption,
    Table,
    load_alone,
    report_tables,
)
from spacy_ro_components.training.treebank import read_treebank

_TREEBANK = "open/ud_rrt/ro_rrt-ud-{}.conllu.xz"
_LEXICON = "open/languagetool_ro/form_lemma_tag.tsv.xz"
_WORDS_PER_DOC = 1000


class _Entry(NamedTuple):
    form: str
    lemma: str
    ctag: str


def evaluate(
    data: Annotated[Path, typer.Argument(help=f"The data folder, which holds {FOLDER}.")],
    model: ModelOption = None,
    output: JsonOption = None,
) -> None:
    """Print the accuracy of lemmas on unseen words, and how often our CTAG is RACAI's."""
    if not (data / FOLDER).is_dir():
        raise UserError(f"{data / FOLDER} is missing; it holds the lemmas to score against")
    nlp = load_alone("ro_lemmatizer", model)
    rows = (line.strip().split("\t") for line in read_lines(data / FOLDER / "MSDtoTAG_ro.map"))
    ctags = {row[0]: row[-1] for row in rows}
    train, test = (
        list(read_treebank(nlp.vocab, data / _TREEBANK.format(part))) for part in ("train", "test")
    )
    tables = {"lemmas": _lemmas(nlp, data, train, ctags), "CTAGs": _agreement(ctags, test)}
    report_tables(tables, output, source=files_in(data) + files_in(model))


def _lemmas(nlp: Language, data: Path, train: Sequence[Doc], ctags: dict[str, str]) -> Table:
    """Like the paper's test, of nouns, verbs and adjectives, each given with its CTAG."""
    listed = map(_Entry._make, read_rows(data / FOLDER / "form_lemma_ctag.tsv.xz", *_Entry._fields))
    entries = [entry for entry in listed if entry.ctag.startswith(("N", "V", "A"))]
    recover = TagRecovery(train, ctags.get)
    first_msds = {ctag: msd for msd, ctag in reversed(ctags.items())}
    found: list[str] = []
    for batch in minibatch(entries, _WORDS_PER_DOC):
        tags = [recover(form, ctag) or first_msds[ctag] for form, _, ctag in batch]
        doc = nlp(Doc(nlp.vocab, [entry.form for entry in batch], tags=tags))
        found += [token.lemma_ for token in doc]

    in_treebank = {word.lower() for doc in train for t in doc for word in (t.text, t.lemma_)}
    lexicon = read_rows(data / _LEXICON, "form", "lemma") if (data / _LEXICON).exists() else []
    seen = in_treebank | {word.lower() for row in lexicon for word in row}
    subsets = {
        "all": lambda entry: True,
        "form not in the treebank": lambda entry: entry.form.lower() not in in_treebank,
        "form in neither treebank nor lexicon": lambda entry: entry.form.lower() not in seen,
        "form and lemma in neither": lambda entry: seen.isdisjoint(map(str.lower, entry[:2])),
    }
    table = {}
    for name, belongs in subsets.items():
        if kept := [index for index, entry in enumerate(entries) if belongs(entry)]:
            right = accuracy((found[i] for i in kept), [entries[i].lemma for i in kept])
            table[name] = {"count": len(kept), "percent right": right}
    return table


def _agreement(ctags: dict[str, str], test: Sequence[Doc]) -> Table:
    tokens = Counter(token.tag_ for doc in test for token in doc if token.tag_ in ctags)
    subsets = {
        "tags of the table": list(ctags),
        "of those, the tags of the test treebank": list(tokens),
        "its tokens with those tags": list(tokens.elements()),
    }
    return {
        name: {
            "count": len(tags),
            "percent alike": accuracy(map(corpus_tag, tags), [ctags[tag] for tag in tags]),
        }
        for name, tags in subsets.items()
        if tags
    }


if __name__ == "__main__":
    run_commands(evaluate)
