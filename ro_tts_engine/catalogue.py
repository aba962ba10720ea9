"""Every voice that can be named, and loading a voice of any kind."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Protocol

import numpy as np

from ro_tts_engine.blame import blame
from ro_tts_engine.speech import Speech
from ro_tts_engine.synthesis.others import kokoro, piper
from ro_tts_engine.synthesis.others.coqui import CoquiReader
from ro_tts_engine.synthesis.others.reader import Reader
from ro_tts_engine.synthesis.others.voice import OtherVoice
from ro_tts_engine.utterance import Sentence
from ro_tts_engine.voice import DEFAULT_VOICE, WEIGHTS_FILE, Voice, embedded_voices, voice_folder
from spacy_ro_components.models.weights import WeightsError

_TEACHERS = {"kokoro": "male", "kokoro-female": "female"}
_PIPER, _COQUI = "ro_RO-mihai-medium", "tts_models/ro/cv/vits"
_CHECKPOINT_SUFFIXES = ".pth", ".pt", ".tar"
_MODEL_SUFFIXES = ".onnx", ".json", *_CHECKPOINT_SUFFIXES


class AnyVoice(Protocol):
    sample_rate: int

    def say(self, sentence: Sentence, *, pitch: float = 0, postfilter: bool = True) -> Speech: ...


@dataclass(frozen=True)
class VoiceInfo:
    name: str
    description: str
    terms: str
    is_ready: bool  # It is known to load with no download.


def list_voices() -> list[VoiceInfo]:
    """The default is first. Nothing is downloaded or loaded."""
    voices = [
        VoiceInfo(name, f"The embedded {name} voice", "CC BY-SA 4.0", is_ready=True)
        for name in embedded_voices()
    ]
    voices += [
        VoiceInfo(
            name,
            f"Kokoro-82M as it taught the {pupil} voice: smoother, far slower; 326 MB",
            "Apache 2.0",
            kokoro.is_downloaded(),
        )
        for name, pupil in _TEACHERS.items()
    ]
    return [
        *voices,
        VoiceInfo(
            _PIPER,
            "Piper's Romanian voice; 63 MB",
            f"MIT, and those of its data: see its model card at huggingface.co/{piper.REPOSITORY}",
            piper.is_downloaded(_PIPER),
        ),
        VoiceInfo(_COQUI, "Coqui's Romanian VITS, by NeonGecko", "BSD 3-Clause", is_ready=False),
    ]


def load_voice(voice: str | PathLike[str] | None) -> AnyVoice:
    """A published voice is downloaded the first time that it is named."""
    path = voice_folder(voice)
    with blame(f"use the voice {voice}"):
        reader = _named_reader(voice, path) if isinstance(voice, str) else None
        reader = reader or _reader_at(path)
    return OtherVoice(str(voice), reader) if reader else Voice.load(path)


def voice_files(voice: str | PathLike[str] | None) -> list[Path]:
    """The files that a voice may be made of. A published one, kept in a cache, has none."""
    path = voice_folder(voice)
    if path.is_dir():
        named = (path / name for name in (WEIGHTS_FILE, kokoro.MODEL_FILE))
        models = (file for suffix in _MODEL_SUFFIXES for file in path.glob(f"*{suffix}"))
        return sorted(filter(Path.is_file, {*named, *models}))
    if not path.is_file():
        return []
    model, root = path.with_name(path.name.removesuffix(".json")), path.absolute().parent.parent
    beside = model, Path(f"{model}.json"), path.with_name("config.json")
    return list(filter(Path.is_file, [*beside, root / kokoro.MODEL_FILE]))


def _named_reader(name: str, path: Path) -> Reader | None:
    if name in _TEACHERS:
        return kokoro.KokoroReader.published(_TEACHERS[name])
    if piper.NAME.fullmatch(name) and not path.exists():
        return piper.PiperReader.published(name)
    if name.startswith("tts_models/") and not path.exists():
        return CoquiReader.published(name)
    return None


def _reader_at(path: Path) -> Reader | None:
    """None for a folder that is, or can only be meant as, one of our own voices."""
    if not path.exists():
        raise WeightsError(f"{path} is not a voice: no such file or name; see `ro-tts voices`")
    if path.is_dir():
        models = list(path.glob("*.onnx"))
        if (path / WEIGHTS_FILE).exists():
            return None
        if (path / kokoro.MODEL_FILE).exists():
            return kokoro.KokoroReader(path, kokoro.blend(DEFAULT_VOICE))
        if len(models) == 1:
            return piper.PiperReader(models[0])
        return CoquiReader(path) if (path / "config.json").exists() else None
    if path.suffix == ".bin":
        return kokoro.KokoroReader(path.absolute().parent.parent, np.fromfile(path, np.float32))
    if path.absolute().match(kokoro.MODEL_FILE) and not Path(f"{path}.json").exists():
        return kokoro.KokoroReader(path.absolute().parent.parent, kokoro.blend(DEFAULT_VOICE))
    if path.name.lower().endswith((".onnx", ".onnx.json")):
        return piper.PiperReader(path.with_name(path.name.removesuffix(".json")))
    if path.suffix in _CHECKPOINT_SUFFIXES:
        return CoquiReader(path)
    raise WeightsError(f"{path} is not a voice: give a folder, a Piper .onnx or a Coqui .pth")
