"""The speech to be judged: several systems that say the same sentences."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ro_tts_engine.audio_limits import AUDIO_SUFFIXES, check_length
from ro_tts_engine.audio_reading import decode_audio, stated_seconds
from ro_tts_engine.recordings import clip_name, find_clips, find_listings, read_recordings
from ro_tts_engine.speaker import Speaker
from ro_tts_engine.speech import SpeechError

if TYPE_CHECKING:
    from spacy.language import Language

_SILENCE = 1e-4
_SHORTEST_SECONDS = 0.02
_MOST_CHARACTERS = 10_000

Audio = tuple[np.ndarray, int]


class EvaluationError(ValueError):
    """The speech, or the answers about it, cannot be judged as they were given."""


@dataclass(frozen=True)
class Study:
    """`texts` has each sentence's name, with its text or "". `notes` say what was left out."""

    systems: dict[str, Callable[[str], Audio]]
    texts: dict[str, str]
    recorded: list[str]  # the systems that are files, the reference first
    notes: list[str]

    @property
    def reference(self) -> str | None:
        return next(iter(self.recorded), None)

    def check_recordings(self) -> None:
        for system, sentence in product(self.recorded, self.texts):
            self.audio(system, sentence)

    def audio(self, system: str, sentence: str) -> Audio:
        samples, rate = self.systems[system](sentence)
        check_length(f"{sentence} of {system}", len(samples) / rate)
        if len(samples) < _SHORTEST_SECONDS * rate or np.ptp(samples) < 2 * _SILENCE:
            raise EvaluationError(f"{sentence} of {system} is silent")
        return samples, rate


def gather(
    sources: Sequence[Path],
    voices: Sequence[str] = (),
    *,
    sentences: Sequence[str] = (),
    limit: int | None = None,
) -> Study:
    """The first source is the reference. Each is a folder of clips, its list, or one audio file.

    `sentences` are for `voices` to say if there are no sources, or the text of the single files.
    """
    if sources and all(map(_is_audio, sources)):
        clips = [{clip_name(sources[0]): path} for path in sources]
        texts = {clip_name(sources[0]): " ".join(sentences)}
    elif sources and sentences:
        raise EvaluationError("the texts of a folder go in its metadata.csv, as id|text")
    else:
        folders = list(map(_read_folder, sources))
        clips = [paths for paths, _ in folders]
        texts = {f"{number:04}": text for number, text in enumerate(sentences, 1)}
        for _, its_texts in folders:
            texts |= {name: text for name, text in its_texts.items() if not texts.get(name)}
    if not (sources or (voices and texts)):
        raise EvaluationError("give a folder of recordings, or --voice with a text")
    names = _names(sources, voices)
    needs = [(f"no clip in {name}", set(paths)) for name, paths in zip(names, clips, strict=False)]
    if voices:
        needs.append(("no text", {name for name, text in texts.items() if text}))
    notes = []
    for lack, present in needs:
        if missing := [name for name in texts if name not in present]:
            listed = ", ".join(missing[:3]) + ", …" * (len(missing) > 3)
            notes.append(f"{len(missing)} left out, with {lack}: {listed}")
            texts = {name: text for name, text in texts.items() if name in present}
    if not texts:
        raise EvaluationError(f"nothing to compare, since clips are paired by name: {notes[-1]}")
    texts = dict(list(texts.items())[:limit])
    _check_sizes(clips, texts)
    readers = [
        *(partial(_recorded, paths) for paths in clips),
        *(partial(_spoken, Speaker(voice, nlp=_pipeline()), texts) for voice in voices),
    ]
    return Study(dict(zip(names, readers, strict=True)), texts, names[: len(clips)], notes)


def in_words(text: str) -> str:
    """A text that has digits, as it is read; any other as it is."""
    if not any(map(str.isdigit, text)):
        return text
    from spacy_ro_components.pipeline.normalizer import spoken_text

    return spoken_text(_pipeline()(text))


@cache
def _pipeline() -> "Language":
    from ro_tts_engine.frontend import load_pipeline

    return load_pipeline()


def _check_sizes(clips: Sequence[dict[str, Path]], texts: dict[str, str]) -> None:
    """By the files' headers, before any model is loaded."""
    for sentence, text in texts.items():
        if len(text) > _MOST_CHARACTERS:
            raise EvaluationError(
                f"the text of {sentence} is over the limit of {_MOST_CHARACTERS:,} characters"
            )
        for paths in clips:
            check_length(paths[sentence], stated_seconds(paths[sentence]) or 0)


def _is_audio(path: Path) -> bool:
    return path.suffix.lower() in AUDIO_SUFFIXES and not path.is_dir()


def _read_folder(source: Path) -> tuple[dict[str, Path], dict[str, str]]:
    """The clips and the texts, by name. A folder need not have a list."""
    if _is_audio(source):
        raise EvaluationError(f"{source} is one clip: give only audio files, or only folders")
    if not find_listings(source):
        found = [(path, "") for path in find_clips(source)]
        texts = {}
    else:
        entries = read_recordings(source)
        found = [(entry.path, entry.text) for entry in entries if entry.path]
        texts = {entry.name: entry.text for entry in entries if not entry.path}
    if not found:
        raise EvaluationError(f"{source} has no audio files")
    paths: dict[str, Path] = {}
    for path, _ in found:
        if (other := paths.setdefault(clip_name(path), path)) != path:
            raise EvaluationError(f"{other} and {path} have one name; keep only one of them")
    return paths, {clip_name(path): text for path, text in found} | texts


def _names(sources: Sequence[Path], voices: Sequence[str]) -> list[str]:
    """Each system is called by the end of its path, or by all of it where that is not enough."""
    given = [*map(str, sources), *voices]
    short = [Path(each).name or each for each in given]
    names: list[str] = []
    for whole, end in zip(given, short, strict=True):
        name = os.fsencode(end if short.count(end) == 1 else whole).decode(errors="replace")
        names.append(f"{name} ({len(names) + 1})" if name in names else name)
    return names


def _recorded(paths: dict[str, Path], sentence: str) -> Audio:
    return decode_audio(paths[sentence])


def _spoken(speaker: Speaker, texts: dict[str, str], sentence: str) -> Audio:
    try:
        return speaker.speak(texts[sentence]).samples, speaker.sample_rate
    except SpeechError as error:
        raise EvaluationError(f"{sentence}: {error}") from error
