"""Scores of any spaCy pipeline on a treebank: from gold words, from text, and from bare text.

    python -m spacy_ro_components.training.treebank_scores PIPELINE FILE.conllu [-o scores.json]

`spacy evaluate` cannot align a text whose diacritics were changed. Here a word is matched by
its character offsets, which restoring keeps. Each figure is an F1 in percent.
"""

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ro_components.cli.pipelines import load_pipeline
from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.letters import strip_diacritics
from spacy_ro_components.pipeline.columns import write_columns
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.reading import CorpusError
from spacy_ro_components.training.reports import JsonOption, save_json
from spacy_ro_components.training.treebank import read_treebank, words_of

_SENTENCES_PER_TEXT = 10


def score_treebank(nlp: Language, path: Path) -> dict[str, dict[str, float]]:
    if not (sentences := list(read_treebank(nlp.vocab, path))):
        raise CorpusError(f"{path} holds no sentence")
    paragraphs = list(read_treebank(nlp.vocab, path, sentences_per_doc=_SENTENCES_PER_TEXT))
    texts = [paragraph.text for paragraph in paragraphs]
    return {
        "gold_words": score_docs(nlp.pipe(map(_one_sentence, sentences)), sentences),
        "text": score_docs(nlp.pipe(texts), paragraphs),
        "text_without_diacritics": score_docs(nlp.pipe(map(strip_diacritics, texts)), paragraphs),
    }


def score_docs(docs: Iterable[Doc], references: Sequence[Doc]) -> dict[str, float]:
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for doc, reference in zip(docs, references, strict=True):
        found = _claims(doc)
        for measure, wanted in _claims(reference).items():
            right[measure] += len(found[measure] & wanted)
            total[measure] += len(found[measure]) + len(wanted)
    return {measure: round(200 * right[measure] / (total[measure] or 1), 2) for measure in total}


def _claims(doc: Doc) -> dict[str, set[Hashable]]:
    words = [((token.idx, len(token)), token) for token in doc if not token.is_space]
    sentences = doc.sents if doc.has_annotation("SENT_START") else ()
    arcs = [
        (place, token.head.idx, len(token.head), token.dep_.lower().partition(":")[0])
        for place, token in words
        if token.dep
    ]
    return {
        "tokens": {place for place, _ in words},
        "sentences": {(sentence.start_char, sentence.end_char) for sentence in sentences},
        "upos": {(place, token.pos_) for place, token in words},
        "xpos": {(place, token.tag_) for place, token in words},
        "features": {(place, str(token.morph)) for place, token in words},
        "lemma": {(place, token.lemma_) for place, token in words},
        "uas": {arc[:-1] for arc in arcs},
        "las": set(arcs),
    }


def _one_sentence(reference: Doc) -> Doc:
    return write_columns(
        words_of(reference, reference.vocab), ["SENT_START"], reference.to_array("SENT_START")
    )


def main(
    pipeline: str,
    treebank: Path,
    output: JsonOption = None,
    exclude: Annotated[list[str] | None, typer.Option(help="A component to leave out.")] = None,
) -> None:
    """Print a pipeline's scores on a CoNLL-U file, as JSON."""
    scores = score_treebank(load_pipeline(pipeline, exclude or []), treebank)
    print(json.dumps(scores, indent=2))
    save_json(scores, output, source=[treebank, *files_in(pipeline)])


if __name__ == "__main__":
    run_commands(main)
