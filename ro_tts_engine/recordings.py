"""A folder of recordings with their transcripts, laid out as LJSpeech is."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ro_tts_engine.audio_limits import AUDIO_SUFFIXES
from ro_tts_engine.clip_list import parse_list
from spacy_ro_components.decoding import read_file
from spacy_ro_components.linguistics.letters import plain

_MAX_BYTES = 50_000_000
_MOST_LINES = _MOST_FILES = 200_000
_LIST_SUFFIXES = ".csv", ".tsv", ".txt"


class RecordingsError(ValueError):
    """The folder's list of transcripts is missing, or cannot be understood."""


class Entry(NamedTuple):
    """`path` is None for a transcript with no recording, and `text` is empty for the reverse."""

    name: str
    path: Path | None
    text: str


def read_recordings(source: Path) -> list[Entry]:
    """`source` is the folder, or the list in it, whose lines are `id|text` or `id|text|spoken`."""
    listings = find_listings(source)
    if len(listings) != 1:
        raise RecordingsError(f"{source} needs one metadata.csv, with id|text for each recording")
    text = read_file(listing := listings[0], _MAX_BYTES, error=RecordingsError)
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise RecordingsError(f"{listing} is over the limit of {_MOST_LINES:,} lines")
    clips = _Clips(listing.parent)
    entries: dict[Path | str, Entry] = {}
    for name, said in parse_list(text, clips.find):
        path = clips.find(name)
        if entries.setdefault(path or name, Entry(name, path, said)).text != said:
            raise RecordingsError(f"{listing} gives two texts for {name:.100}")
    listed = {entry.path.stem for entry in entries.values() if entry.path}
    if not listed:
        raise RecordingsError(f"no line of {listing} names a recording; write each as id|text")
    unlisted = (Entry(clip_name(path), path, "") for path in clips.paths if path.stem not in listed)
    return [*entries.values(), *unlisted]


def find_listings(source: Path) -> list[Path]:
    """The lists that `source` may mean."""
    if not source.is_dir():
        return [source]
    lists = sorted(path for path in source.iterdir() if path.suffix.lower() in _LIST_SUFFIXES)
    named = [path for path in lists if path.name.lower().startswith("metadata")]
    return [path for path in named if path.name.lower() == "metadata.csv"] or named


def find_clips(folder: Path) -> list[Path]:
    """In order, and without what is hidden, such as the contents of a wastebasket."""
    found, visited, count = [], set(), 0
    for parent, folders, files in os.walk(folder, followlinks=True):
        if (count := count + len(folders) + len(files)) > _MOST_FILES:
            raise RecordingsError(f"{folder} is over the limit of {_MOST_FILES:,} files")
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [(parent, name) for name in files if _suffix(name) and not name.startswith(".")]
    return sorted(filter(Path.is_file, (Path(*parts) for parts in found)))


def clip_name(path: Path) -> str:
    """The same whichever system wrote the file, and fit to print."""
    return plain(os.fsencode(path.stem).decode(errors="replace"))


class _Clips:
    """A name is the same with or without its folder and suffix, and as Windows or macOS has it."""

    def __init__(self, folder: Path) -> None:
        # Of two clips with one name, LJSpeech's layout means the one in "wavs", not a raw take.
        self.paths = sorted(find_clips(folder), key=lambda path: path.parent.name != "wavs")
        self._exact: dict[str, Path] = {}
        self._caseless: dict[str, Path] = {}
        for path in self.paths:
            for form in _forms(plain(str(path.relative_to(folder)))):
                self._exact.setdefault(form, path)
                self._caseless.setdefault(form.lower(), path)

    def find(self, name: str) -> Path | None:
        for index, given in (self._exact, name), (self._caseless, name.lower()):
            for form in _forms(given):
                if form in index:
                    return index[form]
        return None


def _forms(name: str) -> Iterator[str]:
    """From the most exact: "wavs/a.wav", "wavs/a", "a.wav", "a"."""
    name, suffix = name.replace("\\", "/"), _suffix(name)
    for form in name, name.rpartition("/")[2]:
        yield from (form, form.removesuffix(suffix))


def _suffix(name: str) -> str:
    suffix = name[name.rfind(".") :]
    return suffix if suffix.lower() in AUDIO_SUFFIXES else ""
