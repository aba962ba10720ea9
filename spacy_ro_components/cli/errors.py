"""What a command does when it cannot go on: one line, and a non-zero exit."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

import typer

from spacy_ro_components.extras import MissingExtraError
from spacy_ro_components.medical.errors import DataError
from spacy_ro_components.models.weights import WeightsError

_SIGNALLED = 128
_KILLS = ("SIGTERM", "SIGHUP")
_CLOSED = "the output was closed before the end"


class UserError(Exception):
    """A fault that the user can mend. Its message is all that they see."""


def run(app: typer.Typer, name: str) -> None:
    """Run `app` as the program `name`, with no traceback for anything but a bug."""
    try:
        with _kills_as_interrupts() as kills:
            try:
                app(prog_name=name)
            except SystemExit as leaving:
                if not leaving.code and sys.stdout:
                    sys.stdout.flush()  # Here a full disk can still be reported.
                raise
    except (UserError, DataError, WeightsError, MissingExtraError) as error:
        _fail(name, str(error))
    except BrokenPipeError:
        _fail(name, _CLOSED)
    except OSError as error:
        _fail(name, describe(error))
    except MemoryError:
        _fail(name, "out of memory; give less input at once")
    except (SystemExit, KeyboardInterrupt) as leaving:
        # Typer turns an interrupt and a closed pipe into silent exits.
        if isinstance(leaving, KeyboardInterrupt) or leaving.code == _SIGNALLED + signal.SIGINT:
            _fail(name, "interrupted", _SIGNALLED + (kills[0] if kills else signal.SIGINT))
        if isinstance(leaving.__context__, BrokenPipeError):
            _fail(name, _CLOSED)
        raise


@contextmanager
def _kills_as_interrupts() -> Iterator[list[int]]:
    """`kill` and a closed terminal clean up as Ctrl-C does. Yields the signals that have come."""
    kills: list[int] = []

    def interrupt(number: int, _: object) -> None:
        kills.append(number)
        if len(kills) == 1:  # `timeout` sends two, and the second must not cut the clean-up short.
            raise KeyboardInterrupt

    with ExitStack() as handlers:
        for kill in signal.Signals:
            # One that is ignored, as under nohup, stays so.
            is_fatal = kill.name in _KILLS and signal.getsignal(kill) == signal.SIG_DFL
            if is_fatal and threading.current_thread() is threading.main_thread():
                handlers.callback(signal.signal, kill, signal.signal(kill, interrupt))
        yield kills


def describe(error: Exception) -> str:
    if isinstance(error, OSError):
        subject = f"{error.filename}: " if error.filename else ""
        return f"{subject}{error.strerror or error}"
    return " ".join(str(error).splitlines()) or type(error).__name__


def _fail(name: str, message: str, status: int = 1) -> NoReturn:
    with suppress(OSError):  # The terminal may be gone.
        print(f"{name}: {' '.join(message.splitlines())}", file=sys.stderr)
    try:
        print(end="", flush=True)
    except OSError:  # Python would try again on leaving, and report it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    raise SystemExit(status)
