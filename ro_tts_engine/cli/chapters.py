"""The tasks of ro-tts speak --chapters: a file for each chapter of a book."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ro_tts_engine.cli.recording import Recording
from ro_tts_engine.documents.chapters import chapters
from ro_tts_engine.documents.document import Document, DocumentError
from spacy_ro_components.cli.errors import UserError, describe
from spacy_ro_components.cli.jobs.folders import Folder
from spacy_ro_components.cli.jobs.job import Failure, Task, fingerprint

_LONGEST_TITLE = 50


def chapter_tasks(
    document: Document, source: Path | None, folder: Path, suffix: str
) -> Iterator[Task]:
    """Files such as "03-capitolul-al-treilea.mp3", which sort in reading order."""
    found = chapters(document)
    # Of a text that has no file, nothing tells whether it is the same book as last time.
    book = source.resolve() if source and source.is_file() else None
    series = fingerprint(book, folder.resolve(), suffix) if book else ""
    digits = max(len(str(len(found))), 2)
    for number, (title, chapter) in enumerate(found, 1):
        letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
        name = "-".join([f"{number:0{digits}}", *re.findall("[a-z0-9]+", letters[:_LONGEST_TITLE])])
        target = folder / f"{name}{suffix}"
        yield Task(source or Path("the text"), target, fingerprint(chapter), chapter, series)


def book_tasks(job: Recording, folder: Folder, suffix: str) -> Iterator[Task | Failure]:
    """Each document gets a folder of chapters."""
    for book in folder.tasks(""):
        if isinstance(book, Failure):
            yield book
            continue
        try:
            document = job.read(None, book.source)
        except (DocumentError, OSError, UserError) as error:
            yield Failure(describe(error))
        else:
            yield from chapter_tasks(document, book.source, book.target, suffix)
