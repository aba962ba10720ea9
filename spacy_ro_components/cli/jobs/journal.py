"""The record, in an output folder, of what each file there was made from.

An entry is written before the work starts, and names the file that is to be replaced. So an
output counts as done from the moment it appears, however the job is killed.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TextIO

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.files import atomic_output

NAME = ".ro-pipeline-done"
_KIND, _VERSION = "ro-pipeline journal", 1


class _Entry(NamedTuple):
    """While the file has the stamp that it had when work began, the `earlier` fingerprint holds."""

    fingerprint: str
    stamp: str | None = None
    earlier: str = ""


class Journal:
    def __init__(self, folder: Path, entries: dict[str, _Entry], log: TextIO) -> None:
        self._folder, self._entries, self._log = folder, entries, log

    def made_from(self, target: Path) -> str:
        """The fingerprint of the file that is there now, or "" if none is known."""
        entry = self._entries.get(self._name(target))
        if entry is None or (stamp := _stamp(target)) is None:
            return ""
        return entry.earlier if stamp == entry.stamp else entry.fingerprint

    def targets(self) -> list[Path]:
        paths = (self._folder / name for name in self._entries)
        return [path for path in paths if path.resolve().is_relative_to(self._folder.resolve())]

    def begin(self, target: Path, fingerprint: str) -> None:
        self._record(target, _Entry(fingerprint, _stamp(target), self.made_from(target)))

    def finish(self, target: Path) -> None:
        self._record(target, _Entry(self._entries[self._name(target)].fingerprint))

    def fail(self, target: Path) -> None:
        self._record(target, _Entry(self._entries[self._name(target)].earlier))

    def _record(self, target: Path, entry: _Entry) -> None:
        self._entries[name := self._name(target)] = entry
        self._log.write(_line(name, *entry))
        self._log.flush()

    def _name(self, target: Path) -> str:
        return target.relative_to(self._folder).as_posix()


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    """Makes the folder, and takes it away again if nothing comes to be written there."""
    is_new, path = not folder.exists(), folder / NAME
    if not is_new and not folder.is_dir():
        raise UserError(f"{folder} is a file; give a folder to write into")
    folder.mkdir(parents=True, exist_ok=True)
    _save(path, entries := _load(path))
    try:
        with path.open("a", encoding="ascii") as log:
            yield Journal(folder, entries, log)
    finally:
        _save(path, entries)
        if is_new and list(folder.iterdir()) == [path]:
            path.unlink()
            with suppress(OSError):
                folder.rmdir()


def _stamp(path: Path) -> str | None:
    if not path.is_file():
        return None
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"


def _line(*fields: object) -> str:
    return json.dumps(fields) + "\n"


def _save(path: Path, entries: dict[str, _Entry]) -> None:
    """Sorted, so that it does not show in which order the workers finished."""
    lines = [_line(name, *entry) for name, entry in sorted(entries.items()) if entry.fingerprint]
    with atomic_output(path) as draft:
        draft.write_text(_line(_KIND, _VERSION) + "".join(lines), encoding="ascii")


def _load(path: Path) -> dict[str, _Entry]:
    if not path.exists():
        return {}
    try:
        # What follows the last line end was cut short by a kill.
        (kind, version), *rows = map(json.loads, path.read_bytes().split(b"\n")[:-1])
        if (kind, version) != (_KIND, _VERSION):
            raise UserError(f"{path} is from a newer ro-pipeline; upgrade, or use another folder")
        return {str(name): _Entry(*fields) for name, *fields in rows}
    except (ValueError, TypeError, RecursionError) as error:
        raise UserError(f"{path} is damaged; choose another output folder") from error
