"""Reading a treebank for training and scoring."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import minibatch, registry
from spacy.vocab import Vocab

from spacy_ro_components.cli.conllu import read_sentences
from spacy_ro_components.pipeline.columns import write_columns
from spacy_ro_components.pipeline.tagger import WORD_WEIGHT
from spacy_ro_components.training.reading import CorpusError, read_corpus

# In the user_data of a model-labelled sentence: how often an epoch has it.
TIMES = "ro_times"

_Rows = list[list[str]]


def read_treebank(vocab: Vocab, path: Path, *, sentences_per_doc: int = 1) -> Iterator[Doc]:
    """Yield annotated Docs from a CoNLL-U file."""
    for sentences in minibatch(_sentences(path), sentences_per_doc):
        try:
            yield _annotated(vocab, sentences)
        except ValueError as error:
            raise CorpusError(f"{path}: {error}") from error


def _annotated(vocab: Vocab, sentences: list[_Rows]) -> Doc:
    rows = [row for sentence in sentences for row in sentence]
    starts = [index == 0 for sentence in sentences for index in range(len(sentence))]
    ends = [*starts[1:], True]
    arcs = [_arc(row, index) for index, row in enumerate(rows)]
    parsed = all(relation for _, relation in arcs)
    return Doc(
        vocab,
        words=[row[1] for row in rows],
        spaces=[end or "SpaceAfter=No" not in row[9] for row, end in zip(rows, ends, strict=True)],
        lemmas=[row[2] if row[2] != "_" or row[1] == "_" else "" for row in rows],
        pos=[row[3].strip("_") for row in rows],
        tags=[row[4].strip("_") for row in rows],
        morphs=[row[5].strip("_") for row in rows],
        sent_starts=None if parsed else list(starts),
        heads=[head for head, _ in arcs] if parsed else None,
        deps=[relation for _, relation in arcs] if parsed else None,
    )


def _arc(row: list[str], index: int) -> tuple[int, str]:
    """The head's index in the Doc, and the relation, which is empty if the word has no head."""
    if row[6] == "_":
        return index, ""
    if row[6] == "0":
        return index, "ROOT"
    return index + int(row[6]) - int(row[0]), row[7].strip("_")


def _sentences(path: Path) -> Iterator[_Rows]:
    for number, sentence in enumerate(read_sentences(_paragraphs(path), str(path)), start=1):
        rows = sentence.word_rows
        heads = {"_", "0", *(row[0] for row in rows)}
        if stray := next((row for row in rows if row[6] not in heads), None):
            raise CorpusError(f"{path}, sentence {number}: the head {stray[6]} is not in it")
        yield rows


def _paragraphs(path: Path) -> Iterator[tuple[int, str]]:
    numbered = enumerate(read_corpus(path).split("\n"), start=1)
    for is_blank, group in groupby(numbered, key=lambda pair: not pair[1].strip()):
        if not is_blank:
            numbers, lines = zip(*group, strict=True)
            yield numbers[0], "\n".join(lines)


def words_of(reference: Doc, vocab: Vocab) -> Doc:
    """The same tokens with no annotation."""
    spaces = [bool(token.whitespace_) for token in reference]
    return Doc(vocab, [token.text for token in reference], spaces)


@registry.readers("ro.Treebank.v1")
def treebank_reader(
    path: Path | None,
    sentences_per_doc: int = 1,
    given_tags: bool = False,
    silver: Path | None = None,
    repeats: int = 1,
) -> Callable[[Language], Iterator[Example]]:
    """Examples with gold words, from CoNLL-U or from a DocBin, whose Docs are left as they are.

    With `given_tags` the input has the gold tags too, to score a lemmatizer by itself.
    With `silver`, a file of model-labelled sentences, an epoch is that file once and the
    treebank `repeats` times.
    """

    def read_file(nlp: Language, file: Path) -> Iterator[Example]:
        if file.suffix == ".spacy":
            references = DocBin().from_disk(file).get_docs(nlp.vocab)
        else:
            references = read_treebank(nlp.vocab, file, sentences_per_doc=sentences_per_doc)
        for reference in references:
            doc = words_of(reference, nlp.vocab)
            if given_tags:
                write_columns(doc, ["TAG"], reference.to_array("TAG"))
            yield Example(doc, reference)

    @cache  # spaCy asks once for each component, and again to train.
    def mix(nlp: Language, gold: Path, labelled: Path) -> list[Example]:
        examples = [*read_file(nlp, gold)]
        for example in examples:
            example.reference.user_data[WORD_WEIGHT] = 1 / repeats
        examples *= repeats
        for example in read_file(nlp, labelled):
            times = example.reference.user_data.get(TIMES, 1)
            example.reference.user_data[WORD_WEIGHT] = 1 / (repeats * times)
            examples += [example] * times
        return examples

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise CorpusError("give the treebank with --paths.train and --paths.dev")
        if silver is None:
            return read_file(nlp, Path(path))
        return iter(mix(nlp, Path(path), Path(silver)))

    return read
