"""Running a program, and what it cost."""

import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.peers import piper_voice

# The programs of this environment come first, whether or not it is activated.
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}
_MEASURED = Path(__file__).with_name("measured.py")


class RunError(Exception):
    """A tool is not installed, or failed."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes


def run(arguments: list[str]) -> Run:
    done = subprocess.run(
        [sys.executable, "-S", _MEASURED, *arguments], capture_output=True, env=ENVIRONMENT
    )
    last_line = done.stderr.decode().strip().rpartition("\n")[2]
    if done.returncode:
        raise RunError(last_line)
    return Run(*map(float, last_line.split()), done.stdout)


def run_command(command: str, source: Path) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        names = {"input": source, "output": Path(folder, "out")}
        if "{piper}" in command:
            names["piper"] = Path(piper_voice())
        return run([word.format_map(names) for word in shlex.split(command)])
