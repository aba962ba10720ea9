"""Piper's voices: a VITS model in ONNX, with its symbols in a JSON file beside it."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path

import numpy as np

from ro_tts_engine.synthesis.others.model_files import download, downloaded, with_output
from ro_tts_engine.synthesis.others.reader import letter_edges
from ro_tts_engine.synthesis.others.spelling import spelling_for
from spacy_ro_components.models.graph import Graph
from spacy_ro_components.models.weights import WeightsError

REPOSITORY = "rhasspy/piper-voices"
NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")

_START, _END, _PAD = "^", "$", "_"
_USUAL_SCALES = {"noise_scale": 0.667, "length_scale": 1, "noise_w": 0.8}
# VITS rounds up one thing, its durations. A node stores its output, its name, then its operator.
_CEIL = b"\x22\x04Ceil"
_CEIL_OUTPUT = re.compile(rb"\x12.([\w/.:]{1,100})(?:\x1a.[\w/.:]*)?\Z", re.DOTALL)


class PiperReader:
    speeds = 0.9, 1.1  # It rounds each sound up to whole frames, so it lags at higher speeds.

    def __init__(self, path: Path) -> None:
        model, settings = path.read_bytes(), path.with_name(f"{path.name}.json")
        if not settings.is_file():
            raise WeightsError(f"a Piper voice needs its settings beside it, in {settings}")
        config = json.loads(settings.read_bytes())
        self.sample_rate = int(config["audio"]["sample_rate"])
        if not 4000 <= self.sample_rate <= 192_000:
            raise WeightsError(f"{settings} is damaged: its sample rate is {self.sample_rate}")
        self._ids: dict[str, list[int]] = config["phoneme_id_map"]
        self._renamed: dict[str, list[str]] = config.get("phoneme_map") or {}
        self._scales = _USUAL_SCALES | config.get("inference", {})
        speaker = np.array([config.get("default_speaker_id", 0)], np.int64)
        self._speaker = {"sid": speaker} if config.get("num_speakers", 1) > 1 else {}
        clusters = sorted(map("".join, config.get("vowel_clusters") or ()), key=len, reverse=True)
        self._symbol = re.compile("|".join([*map(re.escape, clusters), "."]))
        self._spelling = spelling_for(
            {*self._ids, *self._renamed},
            takes_phonemes=not config.get("phoneme_type", "").lower().endswith("text"),
        )
        end = max(model.find(_CEIL), 0)
        durations = _CEIL_OUTPUT.search(model, max(end - 256, 0), end)
        self._graph = with_output(model, durations[1].decode()) if durations else Graph(model)

    @classmethod
    def published(cls, name: str) -> "PiperReader":
        model, settings = _files(name)
        download(REPOSITORY, settings)
        return cls(download(REPOSITORY, model))

    def spell(self, phonemes: Sequence[str]) -> str:
        return self._spelling(phonemes)

    def read(self, letters: str, speed: float) -> tuple[np.ndarray, np.ndarray]:
        groups = [*self._ids_by_letter(_START + letters), self._ids[_END]]
        ids = np.array([list(chain(*groups))], np.int64)
        scales = self._scales | {"length_scale": self._scales["length_scale"] / speed}
        audio, *inner = self._graph(
            input=ids,
            input_lengths=np.array([ids.size], np.int64),
            scales=np.array([scales[name] for name in _USUAL_SCALES], np.float32),
            **self._speaker,
        )
        durations = inner[-1].ravel() if inner else np.ones(ids.size)
        first_ids = np.array(list(accumulate(map(len, groups[:-1]))))
        return audio.ravel(), letter_edges(durations, first_ids, audio.size)

    def _ids_by_letter(self, letters: str) -> Iterator[list[int]]:
        """A cluster of vowels that the voice takes as one symbol has its ids at the first."""
        for written in self._symbol.findall(letters):
            symbols = filter(self._ids.__contains__, self._renamed.get(written, [written]))
            yield [id_ for symbol in symbols for id_ in self._ids[symbol] + self._ids[_PAD]]
            yield from [[]] * (len(written) - 1)


def is_downloaded(name: str) -> bool:
    return all(downloaded(REPOSITORY, file) for file in _files(name))


def _files(name: str) -> tuple[str, str]:
    model = NAME.sub(r"\2/\1/\3/\4/\g<0>.onnx", name)
    return model, f"{model}.json"
