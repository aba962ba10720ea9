"""Tagged sentences with break levels, for `spacy train` and for scoring."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab
from wasabi import msg

from spacy_ro_components.linguistics.phrasing.levels import WORD, word_level
from spacy_ro_components.pipeline.breaks import sentences_of
from spacy_ro_components.training.phrasing.alignments import Chapter, Split, read_chapters
from spacy_ro_components.training.treebank import read_treebank


@registry.readers("ro.Breaks.v1")
def breaks_reader(
    alignments: Path | None, split: str, treebank: Path | None = None
) -> Callable[[Language], Iterator[Example]]:
    """The books of one split. With no alignments, a treebank that the shipped model labels."""

    @cache
    def references(vocab: Vocab) -> list[Doc]:
        if alignments is not None:
            return list(labelled_sentences(vocab, Path(alignments), Split(split)))
        if treebank is None:
            raise ValueError("give the folder of alignments with --paths.alignments")
        msg.warn(f"No alignments: the {split} breaks are model-labelled, by the shipped ro_breaks")
        return list(_pipeline(vocab, "ro_breaks").pipe(read_treebank(vocab, Path(treebank))))

    def read(nlp: Language) -> Iterator[Example]:
        return (Example(without_levels(doc), doc) for doc in references(nlp.vocab))

    return read


def labelled_sentences(
    vocab: Vocab, folder: Path, split: Split, *, commas: bool = True
) -> Iterator[Doc]:
    """A Doc for each sentence, with the shipped tagger's tags and the reader's breaks."""
    tagger = _pipeline(vocab, "ro_tagger")
    for chapter in read_chapters(folder, split):
        doc = tagger(chapter.text if commas else chapter.text.replace(",", ""))
        levels = _levels_by_token(doc, chapter)
        for span in doc.sents:
            sentence = _tagged_copy(span)
            for token in span:
                if token.i in levels:
                    sentence[token.i - span.start]._.break_level = levels[token.i]
            yield sentence


def without_levels(doc: Doc) -> Doc:
    return _tagged_copy(doc[:])


def _tagged_copy(span: Span) -> Doc:
    words, spaces = [token.text for token in span], [bool(token.whitespace_) for token in span]
    return Doc(span.vocab, words, spaces, tags=[token.tag_ for token in span])


def _levels_by_token(doc: Doc, chapter: Chapter) -> dict[int, int | None]:
    words = [pair for s in sentences_of(doc) for pair in zip(s.words, s.tails, strict=True)]
    matcher = SequenceMatcher(None, [word.form for word, _ in words], chapter.forms, autojunk=False)
    levels = {}
    for ours, theirs, size in matcher.get_matching_blocks():
        heard = chapter.levels[theirs : theirs + size]
        for (word, tail), level in zip(words[ours : ours + size], heard, strict=True):
            levels[tail[0]] = word_level(word) if level == WORD else level
    return levels


def _pipeline(vocab: Vocab, component: str) -> Language:
    tokenizer = {"@tokenizers": "ro.Tokenizer.v1"}
    nlp = spacy.blank("ro", vocab=vocab, config={"nlp": {"tokenizer": tokenizer}})
    nlp.add_pipe(component)
    return nlp
