"""Coqui's models: a checkpoint with its config.json, or the name of a published one."""

import logging
import shutil
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path, PureWindowsPath
from pickle import UnpicklingError
from typing import Any

import numpy as np

from ro_tts_engine.synthesis.others.reader import letter_edges
from ro_tts_engine.synthesis.others.spelling import spelling_for
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.models.weights import WeightsError

# The families that need no recording to imitate, and no file but weights and JSON.
_FAMILIES = (
    *("vits", "glow_tts", "tacotron", "tacotron2"),
    *("fast_pitch", "fast_speech", "fastspeech2", "forward_tts", "speedy_speech"),
)
_SIDE_FILES = "speakers_file", "speaker_file", "d_vector_file", "language_ids_file"
_CONFIG = "config.json"
_CHECKPOINTS = "best_model*.pth", "model*.pth", "*.pth", "*.pth.tar"


@contextmanager
def importing_coqui() -> Iterator[None]:
    """Coqui imports torchaudio, which speaking never calls and a CPU-only torch cannot load."""
    logging.getLogger("TTS").addHandler(logging.NullHandler())  # It logs each error it raises.
    with needs_extra("coqui"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            import torchaudio  # noqa: F401
        except OSError:
            sys.modules["torchaudio"] = module_from_spec(ModuleSpec("torchaudio", None))
        yield


class CoquiReader:
    """A model that makes spectrograms is heard through Griffin-Lim."""

    def __init__(self, path: Path) -> None:
        checkpoint = _checkpoint_in(path) if path.is_dir() else path
        config = _read_config(checkpoint.with_name(_CONFIG))
        takes_phonemes = config.use_phonemes
        self._model = model = _load(config, checkpoint)
        self._symbols = set(model.tokenizer.characters.vocab)
        self._spelling = spelling_for(self._symbols, takes_phonemes=takes_phonemes)
        speakers = model.speaker_manager.speaker_names if model.speaker_manager else []
        languages = model.language_manager.language_names
        romanian = [name for name in languages if name.startswith("ro")]
        self._choices = {
            "speaker": next(iter(speakers), None),
            "language": next(iter(romanian or languages), None),
        }
        self.sample_rate = int(config.audio["sample_rate"])
        self._length_scale = getattr(model, "length_scale", None)
        self.speeds = (0.9, 1.1) if self._length_scale else (1.0, 1.0)
        self._lock = threading.Lock()  # The pace is part of the model's state.

    @classmethod
    def published(cls, name: str) -> "CoquiReader":
        with importing_coqui():
            from TTS.utils.manage import ModelManager
        manager = ModelManager(progress_bar=sys.stderr.isatty())
        # The others need a second model, or terms that must be agreed to.
        if name not in manager.list_tts_models() or "vits" not in name.rpartition("/")[2]:
            raise WeightsError(f"{name} is not one of the VITS models that Coqui lists")
        # Coqui would take the folder of an interrupted download for the model.
        if not ((folder := manager.output_prefix / name.replace("/", "--")) / _CONFIG).exists():
            shutil.rmtree(folder, ignore_errors=True)
        try:
            checkpoint, *_ = manager.download_model(name)
        except OSError as error:
            raise WeightsError(
                f"cannot download {name}: check the connection, or give the path of a copy"
            ) from error
        return cls(checkpoint)

    def spell(self, phonemes: Sequence[str]) -> str:
        return self._spelling(phonemes)

    def read(self, letters: str, speed: float) -> tuple[np.ndarray, np.ndarray]:
        is_known = [letter in self._symbols for letter in letters]
        known = "".join(letter for letter in letters if letter in self._symbols)
        with self._lock:
            if self._length_scale:
                self._model.length_scale = self._length_scale / speed
            result = self._model.synthesize(known, use_griffin_lim=True, **self._choices)
        samples, tokenizer = np.asarray(result["wav"], np.float32), self._model.tokenizer
        first_ids = np.cumsum([0, *is_known]) * (1 + tokenizer.add_blank) + tokenizer.use_eos_bos
        return samples, letter_edges(_durations(result), first_ids, len(samples))


def _durations(result: dict[str, Any]) -> np.ndarray:
    """The frames of each id: as the model chose them, or by where its attention had reached."""
    if (chosen := result["outputs"].get("durations")) is not None:
        return chosen.numpy().ravel()
    reached = np.maximum.accumulate(result["alignments"][0].numpy().argmax(1))
    return np.bincount(reached, minlength=result["text_inputs"].shape[1])


def _checkpoint_in(folder: Path) -> Path:
    for pattern in _CHECKPOINTS:
        if found := [path for path in folder.glob(pattern) if not path.name.startswith("speaker")]:
            return min(found, key=lambda path: (len(path.name), path.name))
    raise WeightsError(f"{folder} is not a voice: it has a config.json but no .pth checkpoint")


def _read_config(path: Path) -> Any:
    """Nothing that the file names is unpickled, downloaded or read from another folder."""
    if not path.is_file():
        raise WeightsError(f"a Coqui checkpoint needs its settings beside it, in {path}")
    with importing_coqui():
        from TTS.config import load_config

        try:
            config = load_config(path)
        except ModuleNotFoundError as error:  # Coqui's way of saying that it has no such family.
            raise WeightsError(f"{path} is not of a model that Coqui knows") from error
    if not {config.model, config.get("base_model") or config.model} <= set(_FAMILIES):
        raise WeightsError(f"{path} is of {config.model}; we load {', '.join(_FAMILIES)}")
    if config.audio.get("stats_path"):
        raise WeightsError(f"{path} keeps its statistics in a pickle, which is not safe to load")
    alphabet = config.characters and config.characters.characters_class
    if alphabet and not alphabet.startswith(("TTS.tts.utils.text.", "TTS.tts.models.")):
        raise WeightsError(f"{path} takes its characters from {alphabet}, which is not Coqui's")

    def beside(named: str) -> str:
        return str(path.with_name(PureWindowsPath(named).name))

    for part in config, config.model_args:
        for field in _SIDE_FILES:
            if named := part.get(field):
                part[field] = list(map(beside, named)) if isinstance(named, list) else beside(named)
        for field in "speaker_encoder_model_path", "use_speaker_encoder_as_loss":
            if part.get(field):
                part[field] = None  # Only training needs the speaker encoder.
    return config


def _load(config: Any, checkpoint: Path) -> Any:
    with importing_coqui():
        import torch
        from TTS.tts.models import setup_model
        from TTS.tts.utils.text.characters import IPAPhonemes

        # Our front end takes the place of the phonemizer, which then need not be installed.
        if config.use_phonemes and not (config.characters and config.characters.characters_class):
            _, config = IPAPhonemes.init_from_config(config)
            config.characters.characters_class = f"{IPAPhonemes.__module__}.IPAPhonemes"
        config.use_phonemes, config.text_cleaner = False, None
        model = setup_model(config)
    try:
        # Coqui reads it again, and would choose for itself how safely.
        torch.load(checkpoint, map_location="meta", weights_only=True)
    except UnpicklingError as error:
        raise WeightsError(f"{checkpoint} is damaged, or holds more than weights") from error
    model.load_checkpoint(config, str(checkpoint), eval=True)
    return model.requires_grad_(False)
