"""Output that appears whole or not at all."""

import errno
import hashlib
import io
import os
import secrets
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

Sources = Path | Iterable[Path | None] | None

_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")
_DRAFT = ".draft"
_CANNOT_WRITE = "cannot write"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def atomic_output(target: Path, *, source: Sources = None) -> Iterator[Path]:
    """Yield a path to write, which replaces `target` on success.

    It has the suffix of `target`, unless that has a `workspace`, where it then lies.

    An unwritable target raises OSError on entry, as does one that is an input: a file in `source`,
    or the file behind standard input.
    """
    if is_stream(target):
        with tempfile.TemporaryDirectory() as folder, _open_stream(target, source) as stream:
            draft = Path(folder, f"output{target.suffix}")
            yield draft
            with draft.open("rb") as written:
                shutil.copyfileobj(written, stream)
        return
    if target.exists():
        _refuse_input(target.stat(), str(target), source)
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(target))
    final = Path(os.path.realpath(target))
    with ExitStack() as locks:
        with _writing(target):
            draft = next(each for each in _drafts(final, target.suffix) if _claim(each, locks))
        try:
            with _writing(target, only=_NO_ROOM):
                if final.exists():
                    shutil.copymode(final, draft)
                yield draft
                with draft.open("ab") as written:  # Or a power cut could leave the name empty.
                    os.fsync(written.fileno())
                draft.replace(final)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise


@contextmanager
def open_output(target: Path, *, source: Sources = None) -> Iterator[BinaryIO]:
    """Yield a stream to a file, which is replaced on success, or straight to a device or pipe."""
    if is_stream(target):
        with _open_stream(target, source) as stream:
            yield stream
    else:
        with atomic_output(target, source=source) as draft, draft.open("wb") as stream:
            yield stream


@contextmanager
def workspace(target: Path) -> Iterator[Path | None]:
    """Yield a hidden folder beside `target` that lasts until the work succeeds; None for a stream.

    The next attempt finds there what a killed one saved, and clears away its drafts.
    """
    if is_stream(target):
        yield None
        return
    folder = _hidden_beside(Path(os.path.realpath(target)), ".unfinished")
    with _writing(target):
        folder.mkdir(0o700, exist_ok=True)
    for draft in folder.glob(f"*{_DRAFT}"):
        draft.unlink()
    try:
        yield folder
        shutil.rmtree(folder)
    finally:
        with suppress(OSError):
            folder.rmdir()


def is_stream(target: Path) -> bool:
    """Devices and pipes are written into, never replaced. A folder fails on opening."""
    return str(target) in _STANDARD_OUTPUT or (target.exists() and not target.is_file())


def files_in(path: Path | str | None) -> list[Path]:
    """The files of a model: all that are under a folder, or the one file, or none."""
    if path is None:
        return []
    paths = sorted(Path(path).rglob("*")) if Path(path).is_dir() else [Path(path)]
    return list(filter(Path.is_file, paths))


def _refuse_input(output: os.stat_result, name: str, source: Sources) -> None:
    paths = [source] if isinstance(source, Path) else filter(None, source or ())
    inputs = [path.stat() for path in paths if path.exists()]
    with suppress(OSError):  # Standard input may be closed.
        inputs.append(os.fstat(0))
    if stat.S_ISREG(output.st_mode) and any(os.path.samestat(output, each) for each in inputs):
        raise shutil.SameFileError(f"{name} is the input; choose another output")


def _hidden_beside(final: Path, ending: str) -> Path:
    digest = hashlib.sha256(os.fsencode(final.name)).hexdigest()[:8]
    return final.with_name(f".{final.name[:40]}.{digest}{ending}")


def _drafts(final: Path, suffix: str) -> Iterator[Path]:
    """Outside a workspace the names are fixed, so that what a kill leaves is found again."""
    unfinished = _hidden_beside(final, ".unfinished")
    for number in count():
        if unfinished.is_dir():
            yield unfinished / f"{secrets.token_hex(6)}{_DRAFT}"
        else:
            yield _hidden_beside(final, f"{_DRAFT}{number}{suffix}")


def _claim(draft: Path, locks: ExitStack) -> bool:
    """Create the draft, in place of an abandoned one. False if another writer has that name."""
    with suppress(OSError), ExitStack() as briefly:
        if _lock(draft, briefly):
            draft.unlink()
    try:
        draft.touch(exist_ok=False)
    except FileExistsError:
        return False
    try:
        return _lock(draft, locks)
    except (BlockingIOError, FileNotFoundError):  # Taken for abandoned, in that instant.
        return False
    except OSError:  # Where there are no locks, no draft is taken for abandoned.
        return True


def _lock(path: Path, locks: ExitStack) -> bool:
    """A lock ends with its process, however that ends. False if the file was replaced meanwhile."""
    if sys.platform == "win32":
        raise OSError(errno.ENOLCK, "no file locks")
    import fcntl

    held = locks.enter_context(path.open("r+b", buffering=0))
    fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
    return os.path.samestat(os.fstat(held.fileno()), path.lstat())


@contextmanager
def _writing(target: Path | str, *, only: tuple[int, ...] = ()) -> Iterator[None]:
    """Name the output in an error, or `only` in those with these numbers."""
    try:
        yield
    except OSError as error:
        if (only and error.errno not in only) or str(error.strerror).startswith(_CANNOT_WRITE):
            raise
        raise OSError(error.errno, f"{_CANNOT_WRITE} {target}: {error.strerror}") from error


@contextmanager
def _open_stream(target: Path, source: Sources) -> Iterator[BinaryIO]:
    if str(target) not in _STANDARD_OUTPUT:
        with _writing(target, only=_NO_ROOM), target.open("wb") as device:
            yield device
        return
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    _refuse_input(os.fstat(1), "standard output", source)
    with _writing("standard output", only=_NO_ROOM), ExitStack() as opened:
        stream = sys.stdout.buffer
        # Under PYTHONUNBUFFERED a write may stop short, and raise nothing.
        if isinstance(stream, io.FileIO):
            stream = opened.enter_context(os.fdopen(stream.fileno(), "wb", closefd=False))
        yield stream
        stream.flush()
