"""Running a module of training as a program."""

import sys
from collections.abc import Callable

import typer

from spacy_ro_components.cli.errors import run


def run_commands(*commands: Callable[..., None]) -> None:
    """Each function is a command of its own name; one alone is the whole program."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    for command in commands:
        app.command()(command)
    module = sys.modules["__main__"].__spec__
    run(app, f"python -m {module.name.removesuffix('.__main__')}" if module else sys.argv[0])
