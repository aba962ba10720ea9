"""Text as the word pieces of each family of models, with its way of asking for a language."""

import json
import re
import unicodedata
from collections.abc import Container, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from sentencepiece import SentencePieceProcessor
from tokenizers import Tokenizer
from wordfreq import zipf_frequency

from ro_tts_engine.translation.languages import Language

# As NLLB, mBART and M2M-100 write them.
_LANGUAGE_TOKENS = {
    Language.ROMANIAN: ("ron_Latn", "ro_RO", "__ro__"),
    Language.ENGLISH: ("eng_Latn", "en_XX", "__en__"),
}
_MARIAN_TARGETS = {
    Language.ROMANIAN: (">>ron<<", ">>ro<<"),
    Language.ENGLISH: (">>eng<<", ">>en<<"),
}
_LOST_LETTER = re.compile(r"<unk>(\w+)")
_OTHER_MARKS = re.compile(r"<(?:unk|pad|/s|extra_id_\d+)>")
_SIGN_COST = 2  # on the Zipf scale
_PLAIN_SIGNS = str.maketrans("„“”«»‘’–—", '"""""\'\'--')


class Pieces(Protocol):
    prefix: list[str]  # With these the translation must start.
    reads_source: bool  # False if the model is known to be for the other direction.

    def encode(self, text: str) -> list[str]: ...

    def decode(self, pieces: Sequence[str]) -> str: ...


def load_pieces(folder: Path, source: Language) -> Pieces:
    """The usual families do without transformers, which takes seconds to import."""
    if (folder / "source.spm").is_file():
        return _Marian(folder, source)
    if (folder / "tokenizer.json").is_file():
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        if prompt := _prompt(tokenizer.get_vocab(), source):
            return _Prompted(tokenizer, prompt)
    return AnyPieces(str(folder), source)


class _Marian:
    def __init__(self, folder: Path, source: Language) -> None:
        settings = json.loads((folder / "tokenizer_config.json").read_bytes())
        self.reads_source = (
            f">>{settings.get('target_lang')}<<" not in _MARIAN_TARGETS[source]
            and f">>{settings.get('source_lang')}<<" not in _MARIAN_TARGETS[source.other]
        )
        vocabulary = json.loads((folder / "vocab.json").read_bytes())
        self._target = [token for token in _MARIAN_TARGETS[source.other] if token in vocabulary][:1]
        self._splitter = SentencePieceProcessor(model_proto=(folder / "source.spm").read_bytes())
        self.prefix: list[str] = []

    def encode(self, text: str) -> list[str]:
        return [*self._target, *self._splitter.encode(text, out_type=str), "</s>"]

    def decode(self, pieces: Sequence[str]) -> str:
        return _OTHER_MARKS.sub("", "".join(pieces)).replace("▁", " ")


class _Prompted:
    """T5 and MADLAD."""

    reads_source = True

    def __init__(self, tokenizer: Tokenizer, prompt: str) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A "</s>" in the text is text.
        self._tokenizer: Any = tokenizer
        self._prompt = prompt
        self._known = cache(self._stand_in)
        self.prefix: list[str] = []

    def encode(self, text: str) -> list[str]:
        ids = self._tokenizer.encode(self._prompt + "".join(map(self._known, text))).ids
        return list(map(self._tokenizer.id_to_token, ids))

    def decode(self, pieces: Sequence[str]) -> str:
        ids = list(map(self._tokenizer.token_to_id, pieces))
        text = self._tokenizer.decode(ids, skip_special_tokens=False)
        return _OTHER_MARKS.sub("", _LOST_LETTER.sub(_with_lost_letter, text))

    def _stand_in(self, letter: str) -> str:
        """T5 lacks "Ș" and "Ț", among others, and would lose the whole letter."""
        if self._tokenizer.token_to_id("<unk>") not in self._tokenizer.encode(letter).ids:
            return letter
        return unicodedata.normalize("NFKD", letter)[0].translate(_PLAIN_SIGNS)


class AnyPieces:
    reads_source = True

    def __init__(self, model: str, source: Language) -> None:
        from transformers import AutoTokenizer

        self.tokenizer: Any = AutoTokenizer.from_pretrained(model, trust_remote_code=False)
        vocabulary = self.tokenizer.get_vocab()
        if not vocabulary.keys() - {"▁", *self.tokenizer.all_special_tokens}:
            raise ValueError("its tokenizer is missing")  # transformers makes up an empty one.
        self._prompt, self.prefix = _prompt(vocabulary, source), []
        for ours, theirs in zip(
            _LANGUAGE_TOKENS[source], _LANGUAGE_TOKENS[source.other], strict=True
        ):
            ids = map(self.tokenizer.convert_tokens_to_ids, [ours, theirs])
            if not {None, self.tokenizer.unk_token_id} & set(ids):
                self.tokenizer.src_lang, self.prefix = ours.strip("_"), [theirs]

    def encode(self, text: str) -> list[str]:
        return self.tokenizer.convert_ids_to_tokens(self.tokenizer.encode(self._prompt + text))

    def decode(self, pieces: Sequence[str]) -> str:
        ids = self.tokenizer.convert_tokens_to_ids([p for p in pieces if p not in self.prefix])
        return self.tokenizer.decode(ids, skip_special_tokens=True)


def _with_lost_letter(found: re.Match[str]) -> str:
    """Nor can T5 write them: "<unk>ara" is "Țara". Or else what it lost was a sign."""
    rest = found[1]
    if not rest[0].islower():
        return rest
    chances = {word: zipf_frequency(word, "ro", "small") for word in (f"Ș{rest}", f"Ț{rest}", rest)}
    chances[rest] -= _SIGN_COST
    return max(chances, key=chances.__getitem__)


def _prompt(vocabulary: Container[str], source: Language) -> str:
    if f"<2{source.other}>" in vocabulary:
        return f"<2{source.other}> "
    if "<extra_id_0>" in vocabulary:
        return f"translate {source.name.title()} to {source.other.name.title()}: "
    return ""
