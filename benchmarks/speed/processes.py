"""Running a program, and what it cost."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.peers import piper_voice

# The programs of this environment come first, whether or not it is activated.
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}
_KILOBYTES = 1 / 1024 if sys.platform == "darwin" else 1  # In a unit of ru_maxrss.


class RunError(Exception):
    """A tool is not installed, or failed."""


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def run(arguments: list[str]) -> Run:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(arguments, stdout=output, stderr=errors, env=ENVIRONMENT)
        except FileNotFoundError as error:
            raise RunError(f"{arguments[0]} is not installed") from error
        _, status, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            raise RunError(errors.read().decode().strip().rpartition("\n")[2])
        megabytes = used.ru_maxrss * _KILOBYTES / 1024
        return Run(seconds, used.ru_utime + used.ru_stime, megabytes, output.read())


def run_command(command: str, source: Path) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        names = {"input": source, "output": Path(folder, "out")}
        if "{piper}" in command:
            names["piper"] = Path(piper_voice())
        return run([word.format_map(names) for word in shlex.split(command)])
