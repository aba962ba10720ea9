"""Output that appears whole or not at all."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1")


@contextmanager
def atomic_output(target: Path, *, source: Path | None = None) -> Iterator[Path]:
    """Yield a path to write, with the suffix of `target`, which it replaces on success.

    An unwritable target raises OSError on entry, as does one that is the input file `source`.
    """
    if _is_stream(target):
        with tempfile.TemporaryDirectory() as folder, _open_stream(target) as stream:
            draft = Path(folder, f"output{target.suffix}")
            yield draft
            with draft.open("rb") as written:
                shutil.copyfileobj(written, stream)
        return
    if source is not None and target.exists() and source.exists() and target.samefile(source):
        raise shutil.SameFileError(f"{target} is the input; choose another output")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(target))
    final = Path(os.path.realpath(target))
    draft = final.with_name(f".{secrets.token_hex(6)}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, f"cannot write {target}: {error.strerror}") from error
    try:
        if final.exists():
            shutil.copymode(final, draft)
        yield draft
        draft.replace(final)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def open_output(target: Path, *, source: Path | None = None) -> Iterator[BinaryIO]:
    """Yield a stream to a file, which is replaced on success, or straight to a device or pipe."""
    if _is_stream(target):
        with _open_stream(target) as stream:
            yield stream
    else:
        with atomic_output(target, source=source) as draft, draft.open("wb") as stream:
            yield stream


def _is_stream(target: Path) -> bool:
    """Devices and pipes are written into, never replaced. A folder fails on opening."""
    return str(target) in _STANDARD_OUTPUT or (target.exists() and not target.is_file())


@contextmanager
def _open_stream(target: Path) -> Iterator[BinaryIO]:
    if str(target) in _STANDARD_OUTPUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with target.open("wb") as stream:
            yield stream
