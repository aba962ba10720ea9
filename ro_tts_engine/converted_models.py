"""Hugging Face models in CTranslate2's int8, downloaded and converted once."""

import errno
import hashlib
import logging
import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ro_tts_engine.blame import blame
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.models.weights import WeightsError

_WEIGHTS_FILE = "model.bin"
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_OF_THE_DISK = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS
_log = logging.getLogger(__name__)


class DownloadError(WeightsError):
    """The hub cannot be reached, or has no such model."""


class UnconvertibleError(WeightsError):
    """CTranslate2 lacks the model's architecture, or does not understand its settings."""


def load_whisper(model: str, *, threads: int, extra: str) -> Any:
    """A faster-whisper model, from the hub's name or a folder in either format."""
    with needs_extra(extra):
        from faster_whisper import WhisperModel
        from faster_whisper.feature_extractor import FeatureExtractor
    folder = converted(model, "whisper", extra=extra)
    with loading(model, folder):
        whisper = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads)
    # Without a file that converters leave out, large-v3 would get the bands of the smaller ones.
    whisper.feature_extractor = FeatureExtractor(whisper.model.n_mels)
    return whisper


def is_converted(model: str, kind: str) -> bool:
    return (_converted_folder(model, kind) / _WEIGHTS_FILE).is_file()


def converted(model: str, kind: str, *, extra: str) -> Path:
    """The folder of the converted model, with its tokenizer."""
    folder = _converted_folder(model, kind)
    if (folder / _WEIGHTS_FILE).is_file():
        return folder
    with needs_extra(extra):
        from filelock import FileLock

    with blame(f"load the {kind} model {model}"), FileLock(folder.with_name("lock")):
        if not (folder / _WEIGHTS_FILE).is_file():  # Another process may just have made it.
            for unfinished_or_outdated in filter(Path.is_dir, folder.parent.iterdir()):
                shutil.rmtree(unfinished_or_outdated)
            draft = folder.with_name("draft")
            try:
                _convert(model, kind, draft, extra)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


@contextmanager
def loading(model: str, folder: Path) -> Iterator[None]:
    """Name a model that fails to load from `folder`, and say how to mend our own copy."""
    try:
        with blame(f"load the model {model}"):
            yield
    except WeightsError as error:
        if folder == Path(model):
            raise
        raise WeightsError(f"{error}; delete {folder} to have it made again") from error


def _converted_folder(model: str, kind: str) -> Path:
    """Where `model` lies once it is converted. A folder whose files change is converted anew."""
    from huggingface_hub import cached_assets_path

    given, name = Path(model), "int8"
    if (given / _WEIGHTS_FILE).is_file():
        return given
    if given.is_dir():
        stamps = sorted((file.name, file.stat().st_mtime_ns) for file in given.iterdir())
        model, name = _digest(given.resolve()), f"int8-{_digest(stamps)}"
    elif not _HUB_NAME.fullmatch(model):
        raise WeightsError(f"{model} is neither a folder nor the name of a Hugging Face model")
    return cached_assets_path("ro-pipeline", kind, model) / name


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _convert(model: str, kind: str, target: Path, extra: str) -> None:
    with needs_extra(extra):
        import torch  # noqa: F401  The converter would not say that it is missing.
        import transformers
        from ctranslate2.converters import TransformersConverter

    with _downloading(model):
        config = transformers.AutoConfig.from_pretrained(model, trust_remote_code=False)
        if (config.model_type == "whisper") != (kind == "whisper") or not config.is_encoder_decoder:
            raise WeightsError(f"{model} is a {config.model_type} model, not a {kind} model")
        _log.warning("Preparing %s. This is done once, and may take some minutes.", model)
        try:
            TransformersConverter(model).convert(str(target), quantization="int8")
        except (AttributeError, ValueError) as error:
            raise UnconvertibleError(f"CTranslate2 cannot convert {model}: {error}") from error
        transformers.AutoTokenizer.from_pretrained(model).save_pretrained(target)


@contextmanager
def _downloading(model: str) -> Iterator[None]:
    import huggingface_hub
    import transformers

    transformers.logging.set_verbosity_error()
    huggingface_hub.logging.set_verbosity_error()  # It reports each of its tries.
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    # For a model with no safetensors, as OPUS-MT's, it would ask a service to make and send some.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # Never called.
    try:
        yield
    except OSError as error:
        if Path(model).is_dir() or error.errno in _OF_THE_DISK:
            raise
        raise DownloadError(
            f"cannot download {model} from huggingface.co: check the name and the connection, "
            "or give the folder of a copy"
        ) from error
