"""Saving the files of one command: all of them, or none."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from spacy_ro_components.files import atomic_output, open_output


def save(target: Path, content: bytes, sources: Sequence[Path]) -> None:
    with open_output(target, source=sources) as stream:
        stream.write(content)


def save_together(folder: Path, contents: Mapping[str, bytes], sources: Sequence[Path]) -> None:
    """No file is replaced until all are on the disk."""

    def write() -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as replacements:
            for name, content in contents.items():
                draft = replacements.enter_context(atomic_output(folder / name, source=sources))
                with draft.open("wb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())

    # Ctrl-C stops only the main thread, so it cannot come between two replacements.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(write).result()
