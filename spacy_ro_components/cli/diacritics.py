"""ro-nlp diacritics."""

import heapq
import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, cast

import typer

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.jobs.folders import Folder
from spacy_ro_components.cli.jobs.job import Job, Task, contents_of
from spacy_ro_components.cli.jobs.options import (
    FileOrFolderOption,
    JobsOption,
    QuietOption,
    RayOption,
    names_folder,
    refuse_ray,
)
from spacy_ro_components.cli.jobs.runner import run_job
from spacy_ro_components.cli.marked_up import FormatOption, declare_utf8, read_marked_up, whole
from spacy_ro_components.cli.reading import TextArgument
from spacy_ro_components.cli.writing import OutputOption, text_output
from spacy_ro_components.files import files_in
from spacy_ro_components.linguistics.markup import SUFFIXES, Format
from spacy_ro_components.linguistics.prose import tidy
from spacy_ro_components.models.diacritics.restorer import Choice, Restorer

_READ_SUFFIXES = ("", ".txt", ".text", *SUFFIXES)
_CONTEXT_CHARACTERS = 30


def diacritics(
    text: TextArgument = None,
    file: FileOrFolderOption = None,
    output: OutputOption = None,
    text_format: FormatOption = None,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show the changed lines as a unified diff.")
    ] = False,
    unsure: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="List the N least sure choices.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(help="Use the ro_diacritics of this trained pipeline.")
    ] = None,
    jobs: JobsOption = None,
    ray: RayOption = None,
    quiet: QuietOption = False,
) -> None:
    """Restore ă, â, î, ș and ț, and change nothing else."""
    if diff and unsure:
        raise UserError("give either --diff or --unsure, not both")
    job = _Restoration(text_format, diff, unsure, model)
    if names_folder(text, file):
        folder = Folder(cast(Path, file), output, _READ_SUFFIXES)
        tasks = folder.tasks(".diff" if diff else ".tsv" if unsure else None)
        run_job(job, tasks, folder.output, jobs, ray, quiet=quiet, left_out=folder.left_out)
    else:
        refuse_ray(ray)
        job.write(text, file, output)


@dataclass(frozen=True)
class _Restoration(Job):
    text_format: Format | None
    diff: bool
    unsure: int | None
    model: Path | None

    @cached_property
    def _restorer(self) -> Restorer:
        return Restorer.load(self.model)

    def settings(self) -> object:
        return self.text_format, self.diff, self.unsure, contents_of(self.model)

    def prepare(self) -> None:
        _ = self._restorer

    def run(self, task: Task, workspace: Path | None) -> None:
        self.write(None, task.source, task.target)

    def write(self, text: str | None, file: Path | None, output: Path | None) -> None:
        with text_output(output, source=[file, *files_in(self.model)]) as write:
            text_format, blocks = read_marked_up(text, file, self.text_format)
            restorer = self._restorer
            if text_format is Format.TEXT and not self.diff and not self.unsure:
                for block in blocks:
                    write(restorer.restore([block])[0])
                return
            given = whole(blocks)
            restored, choices = restorer.restore_marked_up(given, text_format)
            if not self.unsure:
                restored = declare_utf8(restored, text_format)
            if self.diff:
                write("".join(_diff(given, restored, str(file or "-"))))
            elif self.unsure:
                write("".join(_least_sure(restored, choices, self.unsure)))
            else:
                write(restored)


def _diff(given: str, restored: str, name: str) -> Iterator[str]:
    """Lines pair off one to one, so there is nothing to search for."""
    if given != restored:
        yield f"--- {name}\n+++ {name}\n"
    pairs = zip(io.StringIO(given, newline="\n"), io.StringIO(restored, newline="\n"), strict=True)
    for number, (old, new) in enumerate(pairs, start=1):
        if old != new:
            end = "" if old.endswith("\n") else "\n\\ No newline at end of file\n"
            yield f"@@ -{number} +{number} @@\n-{old}{end}+{new}{end}"


def _least_sure(restored: str, choices: Iterable[Choice], count: int) -> Iterator[str]:
    """Yield line:column, the word, the runner-up, the word's probability and its context."""
    line_starts = [0, *(line_end.end() for line_end in re.finditer(r"\r\n?|\n", restored))]
    doubted = (choice for choice in choices if choice.runner_up != choice.word)
    for start, word, probability, runner_up in heapq.nsmallest(
        count, doubted, key=lambda choice: choice.probability
    ):
        line = bisect_right(line_starts, start)
        column = start - line_starts[line - 1]
        around = restored[
            start - min(column, _CONTEXT_CHARACTERS) : start + _CONTEXT_CHARACTERS + len(word)
        ]
        word, context = (
            " ".join(tidy(each).text.split()) for each in (word, around.splitlines()[0])
        )
        yield f"{line}:{column + 1}\t{word}\t{runner_up}\t{probability:.2f}\t{context}\n"
