"""Running a job's tasks: skip what is done, retry what a lost worker had, and report the rest."""

import filecmp
import os
import platform
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from spacy_ro_components.cli.errors import UserError, describe
from spacy_ro_components.cli.jobs.job import Failure, Job, Task, fingerprint
from spacy_ro_components.cli.jobs.journal import NAME, Journal, open_journal
from spacy_ro_components.files import workspace

if TYPE_CHECKING:
    from spacy_ro_components.cli.jobs.workers import Workers

_ATTEMPTS = 3
_NAMES_SHOWN = 3


def run_job(
    job: Job,
    tasks: Iterable[Task | Failure],
    output: Path,
    workers: int | None,
    ray_address: str | None,
    *,
    quiet: bool = False,
    left_out: Sequence[Path] = (),
) -> None:
    """The targets are in the folder `output`. Raises at the end if any task failed."""
    from spacy_ro_components.cli.jobs.workers import start_workers  # One file needs none.

    report = _Report(quiet)
    if left_out:
        names = ", ".join(map(str, left_out[:_NAMES_SHOWN])) + ", …" * bool(left_out[_NAMES_SHOWN:])
        report.say(f"left out, as of another kind ({len(left_out)}): {names}")
    try:
        with open_journal(output) as journal:
            series: dict[str, set[Path]] = defaultdict(set)
            undone = _undone(job, tasks, journal, report, series)
            if (first := next(undone, None)) is not None:
                with start_workers(workers, ray_address) as started:
                    for task, failure in _outcomes(job, chain([first], undone), started, output):
                        (journal.fail if failure else journal.finish)(task.target)
                        report.add(failure or task)
            if not report.counts["failed"]:
                _remove_superseded(job, series, journal, report)
    finally:
        _resident.cache_clear()
    report.close()


class _Report:
    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self.counts = Counter({"written": 0, "already done": 0, "failed": 0})

    def add(self, outcome: Task | Failure) -> None:
        if isinstance(outcome, Task):
            self.counts["written"] += 1
            self.say(f"wrote {outcome.target}")
        elif outcome.is_fatal:
            raise UserError(outcome.message)
        else:
            self.counts["failed"] += 1
            print(f"failed: {outcome.message}", file=sys.stderr)

    def say(self, line: str) -> None:
        if not self._quiet:
            print(line, file=sys.stderr)

    def close(self) -> None:
        summary = ", ".join(f"{count} {state}" for state, count in self.counts.items())
        if self.counts["failed"]:
            raise UserError(summary)
        self.say(summary)


def _undone(
    job: Job,
    tasks: Iterable[Task | Failure],
    journal: Journal,
    report: _Report,
    series: dict[str, set[Path]],
) -> Iterator[Task]:
    """Notes in `series` the targets that each has now."""
    settings = fingerprint(type(job).__name__, job.settings())
    for task in tasks:
        if isinstance(task, Failure):
            report.add(task)
            continue
        key = fingerprint(settings, task.digest)
        if task.series:
            series[task.series].add(task.target)
        try:
            is_whole = all(path.exists() for path in job.outputs(task.target))
        except OSError as error:
            report.add(Failure(describe(error)))
            continue
        made_from = journal.made_from(task.target)
        if is_whole and made_from.endswith(key):
            report.counts["already done"] += 1
        elif not made_from and task.target.is_file():
            report.add(Failure(f"{task.target} was not made by this command; move or delete it"))
        else:
            journal.begin(task.target, f"{task.series} {key}".lstrip())
            yield task


def _remove_superseded(
    job: Job, series: dict[str, set[Path]], journal: Journal, report: _Report
) -> None:
    """A chapter that has a new number would be there twice. Only an exact copy is ever removed."""
    for target in journal.targets() if series else ():
        current = series.get(journal.made_from(target).partition(" ")[0])
        if not current or target in current:
            continue
        old = job.outputs(target)
        twins = (each for each in current if all(map(_is_copy, old, job.outputs(each))))
        if (twin := next(twins, None)) is None:
            print(f"kept {target}, which is no longer one of the chapters", file=sys.stderr)
            continue
        for path in old:
            path.unlink()
        journal.fail(target)
        report.say(f"removed {target}, a copy of {twin}")


def _is_copy(old: Path, new: Path) -> bool:
    return old.is_file() and not old.samefile(new) and filecmp.cmp(old, new, shallow=False)


def _outcomes(
    job: Job, tasks: Iterator[Task], workers: "Workers", output: Path
) -> Iterator[tuple[Task, Failure | None]]:
    running: dict[Future[Failure | None], tuple[Task, int]] = {}

    def start(task: Task, attempt: int) -> None:
        running[workers.submit(partial(_attempt, job, task, Path.cwd(), output))] = task, attempt

    while True:
        while len(running) < workers.capacity() and (task := next(tasks, None)) is not None:
            start(task, 1)
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            task, attempt = running.pop(future)
            if (error := future.exception()) is None:
                yield task, future.result()
            elif attempt < _ATTEMPTS:
                print(f"lost a worker; trying {task.target} again", file=sys.stderr)
                start(task, attempt + 1)
            else:
                cause = " ".join(str(error).splitlines()[-1:])
                yield task, Failure(f"{task.source}: {_ATTEMPTS} workers were lost on it: {cause}")


def _attempt(job: Job, task: Task, directory: Path, output: Path) -> Failure | None:
    """Runs in the worker. It returns its faults, so that an exception can only mean its loss."""
    with suppress(OSError):  # Another machine needs that directory only for relative paths.
        os.chdir(directory)
    try:
        if not (output / NAME).exists():
            raise UserError(f"{platform.node()} does not see {output}; share it at the same path")
        job = _resident(job)
    except Exception as error:
        return Failure(describe(error), is_fatal=True)
    try:
        task.target.parent.mkdir(parents=True, exist_ok=True)
        with workspace(task.target) as folder:
            job.run(task, folder)
    except Exception as error:
        message = describe(error)
        return Failure(message if str(task.source) in message else f"{task.source}: {message}")
    return None


@lru_cache(maxsize=1)
def _resident(job: Job) -> Job:
    """The first copy of a job to reach this process serves for all, so its models load once."""
    job.prepare()
    return job
