"""The error for notes, answers or options that cannot be used."""

from collections.abc import Collection


class DataError(ValueError):
    """Its message names the file, column or row, and what is wrong with it."""


def check_choice(what: str, given: str, choices: Collection[str]) -> None:
    if given not in choices:
        raise DataError(f"the {what} must be one of {', '.join(choices)}, not {given}")
