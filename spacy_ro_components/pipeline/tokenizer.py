"""The tokenizer of the trained pipeline."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_ro_components.linguistics.tokens import split_tokens


class RomanianTokenizer:
    """Cuts text as the reference treebank does. Its rules are code, so it stores nothing."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words, spaces = split_tokens(text)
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


@registry.tokenizers("ro.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], RomanianTokenizer]:
    return _tokenizer_for


def _tokenizer_for(nlp: Language) -> RomanianTokenizer:
    return RomanianTokenizer(nlp.vocab)
