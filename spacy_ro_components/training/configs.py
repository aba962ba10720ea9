"""The configs that are read by our own commands, and not by `spacy train`."""

import configparser
from pathlib import Path

from thinc.api import Config, ConfigValidationError

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.decoding import read_file

_MAX_BYTES = 1_000_000


def read_config(path: Path, *sections: str) -> Config:
    """Return a config that has these sections, with its variables filled in."""
    try:
        config = Config().from_str(read_file(path, _MAX_BYTES, error=UserError))
    except (configparser.Error, ConfigValidationError) as error:
        raise UserError(f"{path} is not a config: {' '.join(str(error).split())}") from error
    for section in sections:
        if section not in config:
            raise UserError(f"{path} has no [{section}]; start from a file in configs/")
    return config
