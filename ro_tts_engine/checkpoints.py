"""Speech that is kept on disk as it is made, so that a killed job need not make it again."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from pathlib import Path

import numpy as np

from ro_tts_engine.audio_file import FULL_SCALE, to_pcm
from ro_tts_engine.speech import Speech, SpokenWord
from spacy_ro_components.files import atomic_output

_VERSION = b"1"


def is_saved(path: Path) -> bool:
    """A checkpoint that is damaged, or of another version, is simply made again."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _VERSION and archive.testzip() is None
    except Exception:  # zipfile raises many kinds for a damaged file.
        return False


def saving(pieces: Iterable[Speech], path: Path) -> Iterator[Speech]:
    """Pass the pieces on. The file appears once all have passed."""
    with atomic_output(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.comment = _VERSION
        for number, piece in enumerate(pieces):
            words = [astuple(word) for word in piece.words]
            archive.writestr(f"{number}.json", json.dumps([piece.sample_rate, words]))
            archive.writestr(f"{number}.pcm", to_pcm(piece.samples).astype("<i2").tobytes())
            yield piece


def saved(path: Path) -> Iterator[Speech]:
    """The pieces, rounded to the 16 bits that an audio file gets."""
    with zipfile.ZipFile(path) as archive:
        for number in range(len(archive.namelist()) // 2):
            sample_rate, words = json.loads(archive.read(f"{number}.json"))
            samples = np.frombuffer(archive.read(f"{number}.pcm"), "<i2") / np.float32(FULL_SCALE)
            yield Speech(samples, sample_rate, tuple(SpokenWord(*word) for word in words))
