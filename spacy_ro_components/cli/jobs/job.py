"""What a command gives the runner: a job, and a task for each file to write."""

import hashlib
from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_ro_components.files import files_in

# No job takes a larger file, and it should say so without waiting for a checksum.
_LARGEST_HASHED = 250_000_000


class Task(NamedTuple):
    """`digest` changes with the input. `part` stands for `source` if only a part of it is meant.

    The outputs of a `series` take the place of all that it had before, as a book's chapters do.
    """

    source: Path
    target: Path
    digest: str
    part: object = None
    series: str = ""


class Failure(NamedTuple):
    """`is_fatal` if the other files would fare no better."""

    message: str
    is_fatal: bool = False


class Job(ABC):
    """A frozen dataclass of options. Each worker gets a copy, which may keep what it loads."""

    @abstractmethod
    def settings(self) -> object:
        """All that the output depends on, other than the input."""

    @abstractmethod
    def prepare(self) -> None:
        """Load the models, and raise if an option is wrong."""

    @abstractmethod
    def run(self, task: Task, workspace: Path | None) -> None:
        """What is left in `workspace` is still there if the task is killed and run again."""

    def outputs(self, target: Path) -> list[Path]:
        """The files that `run` writes, each atomically, and `target` last."""
        return [target]


def fingerprint(*values: object) -> str:
    return hashlib.sha256(ascii((_version(), *values)).encode()).hexdigest()[:32]


@cache
def _version() -> str:
    from importlib.metadata import version

    return version("ro-pipeline")


def contents_of(name: object) -> object:
    """For an option that names a file or a folder, a digest of what is in it; else the option."""
    if not isinstance(name, Path | str) or not Path(name).exists():
        return str(name)
    return list(map(file_digest, files_in(name)))


def file_digest(path: Path) -> str:
    if (status := path.stat()).st_size > _LARGEST_HASHED:
        return f"{status.st_size} {status.st_mtime_ns}"
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
