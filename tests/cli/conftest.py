import io
import sys
from typing import NamedTuple

import pytest

from spacy_ro_components.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def ro_nlp(monkeypatch, capsysbinary, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "argv", ["ro-nlp", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        with pytest.raises(SystemExit) as leaving:
            main()
        out, err = capsysbinary.readouterr()
        return Result(leaving.value.code or 0, out.decode(), err.decode())

    return run


@pytest.fixture
def refusal(ro_nlp):
    """Run a command that must fail with one line, and return that line."""

    def run(*arguments, **options):
        status, out, err = ro_nlp(*arguments, **options)
        assert (status, out, err.count("\n")) == (1, "", 1)
        return err

    return run
