"""Raw text labelled by a pipeline, for the tagger and the parser to learn from beside the treebank.

python -m spacy_ro_components.training.silver CONFIG PIPELINE OUT.spacy --text FOLDER
"""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc, DocBin, Span, Token

from spacy_ro_components.cli.pipelines import SPEECH_COMPONENTS, load_pipeline
from spacy_ro_components.files import atomic_output, files_in
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.diacritics.corpus import read_sentences
from spacy_ro_components.training.diacritics.held_out import HeldOut
from spacy_ro_components.training.reading import text_files

STORED = ["TAG", "POS", "MORPH", "HEAD", "DEP"]

_SENTENCE_WORDS = range(4, 70)
_WHOLE_SENTENCE = re.compile(r"[^a-zăâîșț].*[.?!][\"”»)]?")
_ACRONYM = re.compile(r"[A-Z]{2,5}|[a-z]?[A-Z]{1,3}\d[A-Z]{0,2}")


def label(
    config: Annotated[Path, typer.Argument(help="A file like configs/tagger.cfg.")],
    pipeline: Annotated[str, typer.Argument(help="The name or folder of the labelling pipeline.")],
    output: Annotated[Path, typer.Argument(help="A .spacy file, for --paths.silver.")],
    text: Annotated[Path, typer.Option(exists=True, help="A folder of correct .txt or .txt.xz.")],
    held_out: Annotated[
        list[Path] | None, typer.Option(help="A treebank whose sentences are left out.")
    ] = None,
) -> None:
    """Label as many words of each file as the config's [silver] section asks for."""
    settings = read_config(config, "silver")["silver"]
    scored = HeldOut(line for path in held_out or () for line in read_sentences(path))
    nlp = load_pipeline(pipeline, ["ro_diacritics", "ro_lemmatizer", *SPEECH_COMPONENTS])
    labelled = DocBin(STORED)
    for name, lines in _draw(text, settings["words"], settings["other_words"], scored):
        for sentence in _whole_sentences(nlp.pipe(lines, batch_size=16)):
            doc = sentence.as_doc()
            if name in settings["clinical"]:
                retag_acronyms(doc)
            for _ in range(settings["clinical"].get(name, 1)):
                labelled.add(doc)
    with atomic_output(output, source=[config, *files_in(text), *(held_out or ())]) as draft:
        draft.write_bytes(labelled.to_bytes())
    print(f"{len(labelled):,} model-labelled sentences in {output}")


def _draw(
    folder: Path, words: Mapping[str, int], other_words: int, scored: HeldOut
) -> Iterator[tuple[str, list[str]]]:
    for name, path in text_files(folder).items():
        lines, drawn, wanted = read_sentences(path), [], words.get(name, other_words)
        for line in random.Random(0).sample(lines, len(lines)):
            if wanted <= 0:
                break
            if line not in scored:
                drawn.append(" ".join(line.split()))
                wanted -= line.count(" ") + 1
        yield name, drawn


def _whole_sentences(docs: Iterable[Doc]) -> Iterator[Span]:
    """Fragments would teach the labeller's own mistakes about where sentences start."""
    for doc in docs:
        sentences = list(doc.sents)
        if all(_WHOLE_SENTENCE.fullmatch(sentence.text) for sentence in sentences):
            yield from (sentence for sentence in sentences if len(sentence) in _SENTENCE_WORDS)


def is_acronym(word: str) -> bool:
    return _ACRONYM.fullmatch(word) is not None


def retag_acronyms(doc: Doc) -> None:
    """In clinical text HTA and DZ shorten common nouns; the treebank mostly has names like them."""
    for token in doc:
        if token.pos_ in ("PROPN", "NOUN") and is_acronym(token.text):
            set_analysis(token, "Yn", "NOUN", "Abbr=Yes")


def set_analysis(token: Token, tag: str, pos: str, features: str) -> None:
    token.tag_, token.pos_ = tag, pos
    token.set_morph(features)  # type: ignore[attr-defined]


if __name__ == "__main__":
    run_commands(label)
