"""Needed because `spacy project assets` exits with 0 on a failed download or a wrong checksum."""

import hashlib
from pathlib import Path

import srsly

from scripts.layout import PROJECT
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.training.commands import run_commands


def listed_assets(*, teacher: bool = False) -> dict[Path, str | None]:
    """The MD5, if known, of each file of the data or of the voice's teacher."""
    assets = srsly.read_yaml(PROJECT / "project.yml")["assets"]
    return {
        PROJECT / asset["dest"]: asset.get("checksum")
        for asset in assets
        if asset.get("extra", False) == teacher
    }


def check_assets(teacher: bool = False) -> None:
    """Fail unless every asset is there, with its checksum."""
    fetch = "`spacy project assets --extra`" if teacher else "`spacy project assets`"
    for path, checksum in listed_assets(teacher=teacher).items():
        if not path.is_file():
            raise UserError(f"{path} is missing; run {fetch} in {PROJECT}")
        with path.open("rb") as stream:
            found = hashlib.file_digest(stream, "md5").hexdigest()
        if checksum not in (None, found):
            raise UserError(
                f"{path} has the checksum {found}, not {checksum}; "
                f"delete it and run {fetch} in {PROJECT}"
            )


if __name__ == "__main__":
    run_commands(check_assets)
