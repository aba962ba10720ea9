"""A sequence-to-sequence model that translates sentences in one direction."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import ctranslate2

from ro_tts_engine.blame import blame
from ro_tts_engine.converted_models import (
    DownloadError,
    UnconvertibleError,
    converted,
    is_converted,
    loading,
)
from ro_tts_engine.translation.errors import TranslationError
from ro_tts_engine.translation.languages import Language
from ro_tts_engine.translation.pieces import AnyPieces, Pieces, load_pieces

# From each language: the default, and the model to use where that cannot be downloaded.
DEFAULT_MODELS = {
    Language.ROMANIAN: ("Helsinki-NLP/opus-mt-roa-en", "google/flan-t5-base"),
    Language.ENGLISH: ("Helsinki-NLP/opus-mt-en-ro", "google-t5/t5-small"),
}

_KIND = "translation"
_BATCH_PIECES = 1024
_LATIN = re.compile("[a-zăâîșț]", re.IGNORECASE)
_POSITIONS = 512  # Marian has no more.
_log = logging.getLogger(__name__)


def default_model(source: Language) -> str:
    """One that is ready here is used without asking the network."""
    best, spare = DEFAULT_MODELS[source]
    for name in best, spare:
        if is_converted(name, _KIND):
            return name
    try:
        with suppress(UnconvertibleError):  # Then transformers runs it.
            converted(best, _KIND, extra="translate")
    except DownloadError as error:
        try:
            converted(spare, _KIND, extra="translate")
        except DownloadError:
            raise error from None
        _log.warning("%s cannot be downloaded, so the weaker %s is used.", best, spare)
        return spare
    return best


class TextModel:
    """`name` is on the Hugging Face Hub, or a folder in its format or CTranslate2's."""

    def __init__(self, name: str, source: Language, *, threads: int = 0, beam: int = 1) -> None:
        if source is Language.ROMANIAN and name.startswith("google-t5/"):
            raise TranslationError(f"{name} translates into Romanian, but not from it")
        self._beam = beam
        self._pieces: Pieces
        self._engine: _Converted | _Unconverted
        try:
            folder = converted(name, _KIND, extra="translate")
        except UnconvertibleError:
            with blame(f"load the {_KIND} model {name}"):
                self._pieces = pieces = AnyPieces(name, source)
                self._engine = _Unconverted(name, pieces)
        else:
            with loading(name, folder):
                self._pieces = load_pieces(folder, source)
                self._engine = _Converted(folder, self._pieces.prefix, threads)
        if not self._pieces.reads_source:
            raise TranslationError(f"{name} does not translate from {source.name.title()}")

    def translate(self, sentences: Sequence[str]) -> list[str]:
        """One with no Latin letters stays as it is."""
        encoded = {s: self._pieces.encode(s) for s in sentences if _LATIN.search(s)}
        found: dict[str, str] = {}
        for no_repeats in 0, 3:  # Those that loop are made again.
            if not encoded:
                break
            most = _most_pieces(max(encoded.values(), key=len))
            outputs = self._engine(list(encoded.values()), self._beam, most, no_repeats)
            for sentence, output in zip(list(encoded), outputs, strict=True):
                found[sentence] = " ".join(self._pieces.decode(output).split())
                if len(output) < _most_pieces(encoded[sentence]):
                    del encoded[sentence]
        return [found.get(sentence) or sentence for sentence in sentences]


def _most_pieces(source: list[str]) -> int:
    return min(10 + 5 * len(source) // 2, 400)


class _Converted:
    def __init__(self, folder: Path, prefix: list[str], threads: int) -> None:
        self._model = ctranslate2.Translator(
            str(folder), compute_type="int8", intra_threads=threads
        )
        self._prefix = prefix

    def __call__(
        self, sources: list[list[str]], beam: int, most: int, no_repeats: int
    ) -> list[list[str]]:
        results = self._model.translate_batch(
            sources,
            [self._prefix] * len(sources) if self._prefix else None,
            max_batch_size=_BATCH_PIECES,
            batch_type="tokens",
            beam_size=beam,
            max_input_length=_POSITIONS,
            max_decoding_length=most,
            no_repeat_ngram_size=no_repeats,
        )
        return [result.hypotheses[0] for result in results]


class _Unconverted:
    """A model that only transformers can run."""

    def __init__(self, name: str, pieces: AnyPieces) -> None:
        from transformers import AutoModelForSeq2SeqLM

        self._model = AutoModelForSeq2SeqLM.from_pretrained(name, trust_remote_code=False)
        self._tokenizer = pieces.tokenizer
        first = self._tokenizer.convert_tokens_to_ids(pieces.prefix)
        self._forced = {"forced_bos_token_id": first[0]} if first else {}

    def __call__(
        self, sources: list[list[str]], beam: int, most: int, no_repeats: int
    ) -> list[list[str]]:
        import torch

        outputs = (
            self._model.generate(
                torch.tensor([self._tokenizer.convert_tokens_to_ids(source)]),
                num_beams=beam,
                do_sample=False,
                max_new_tokens=min(most, _most_pieces(source)),
                no_repeat_ngram_size=no_repeats,
                **self._forced,
            )
            for source in sources
        )
        return [self._tokenizer.convert_ids_to_tokens(ids[0].tolist()) for ids in outputs]
