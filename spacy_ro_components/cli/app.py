"""What the two programs have in common: their help, and --version."""

from typing import Annotated

import typer


def make_app(name: str, summary: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    def print_version(wanted: bool) -> None:
        if wanted:
            from importlib.metadata import version

            print(f"{name} {version('ro-pipeline')}")
            raise typer.Exit

    @app.callback(help=summary)
    def options(
        _: Annotated[
            bool, typer.Option("--version", callback=print_version, help="Print the version.")
        ] = False,
    ) -> None:
        pass

    return app
