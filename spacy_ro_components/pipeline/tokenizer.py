"""The tokenizer of the trained pipeline."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_ro_components.linguistics.letters import INVISIBLE
from spacy_ro_components.linguistics.prose import Prose, tidy
from spacy_ro_components.linguistics.tokens import split_tokens


class RomanianTokenizer:
    """Cuts text as the reference treebank does. Its rules are code, so it stores nothing."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        prose = tidy(text)
        words, spaces = split_tokens(prose.text)
        if prose.rounds:
            words, spaces = _as_given(words, spaces, prose)
        return Doc(self.vocab, words=words, spaces=spaces)

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def to_bytes(self, **options: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **options: Any) -> Self:
        return self

    def to_disk(self, path: str | Path, **options: Any) -> None:
        pass

    def from_disk(self, path: str | Path, **options: Any) -> Self:
        return self


def _as_given(words: list[str], spaces: list[bool], prose: Prose) -> tuple[list[str], list[bool]]:
    """The same tokens in the source, each with the invisible characters that touch it."""
    source, cuts, at = prose.source, [0], 0
    for word, spaced in zip(words, spaces, strict=True):
        if not word.isspace():
            start, end = prose.source_span(at, at + len(word))
            start = cuts[-1] + len(source[cuts[-1] : start].rstrip(INVISIBLE))
            while end < len(source) and source[end] in INVISIBLE:
                end += 1
            cuts += start, max(start, end)
        at += len(word) + spaced
    words, spaces = [], []
    for start, end in pairwise([*cuts, len(source)]):
        if words and start < end and source[start] == " ":
            spaces[-1], start = True, start + 1
        if start < end:
            words.append(source[start:end])
            spaces.append(False)
    return words, spaces


@registry.tokenizers("ro.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], RomanianTokenizer]:
    return _tokenizer_for


def _tokenizer_for(nlp: Language) -> RomanianTokenizer:
    return RomanianTokenizer(nlp.vocab)
