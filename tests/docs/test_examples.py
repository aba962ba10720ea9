"""Each page's examples run in order, in a folder of their own. `pages.py` says how to write one."""

import doctest
import inspect
import os
import re
import subprocess
import sys
import sysconfig
from contextlib import ExitStack
from pathlib import Path

import pytest

from ro_tts_engine.cli.main import main as ro_tts
from spacy_ro_components.cli.main import main as ro_nlp

from .pages import MANUAL, SHELLS, blocks, commands, words
from .samples import copy_checkout, make_samples, write

PROGRAMS = {"ro-nlp": ro_nlp, "ro-tts": ro_tts}
SERVERS = (["ro-tts", "serve"], ["ro-tts", "wyoming"])
SHOWN_ADDRESS = "127.0.0.1:8000"
# Such as "download,training". RO_PIPELINE_DATA is then the examples' DATA.
OPTED_IN = os.environ.get("RO_PIPELINE_EXAMPLES", "").replace(",", " ").split()


def assert_shown(shown, output, where):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    is_same = doctest.OutputChecker().check_output(shown.strip(), output.strip(), flags)
    assert is_same, f"{where} shows {shown!r}, but the output is {output!r}"


class Reader:
    """Types a page's examples one after another, as someone who follows it would."""

    def __init__(self, page, servers, monkeypatch, capture):
        self.page, self.servers = page, servers
        self.monkeypatch, self.capture = monkeypatch, capture
        self.names = {}
        self.address = None

    def follow(self, block):
        if block.file:
            write(Path(block.file), block.text)
        elif block.language == "python":
            make_samples(block.text)
            self.run_python(block)
        elif block.language in SHELLS:
            for command, shown in commands(block):
                make_samples(command)
                output = self.run_command(self.at_our_server(command))
                if shown:
                    assert_shown(shown, output, f"{self.page.name}, for `{command}`,")

    def at_our_server(self, example):
        if SHOWN_ADDRESS not in example:
            return example
        assert self.address, f"{self.page.name} calls a server that it has not started"
        return example.replace(SHOWN_ADDRESS, self.address)

    def run_python(self, block):
        # The blank lines give tracebacks the page's own line numbers.
        source = "\n" * block.line + self.at_our_server(block.text)
        printed = {}

        def record(*values):
            printed[inspect.currentframe().f_back.f_lineno] = " ".join(map(str, values))

        self.names["print"] = record
        exec(compile(source, self.page, "exec"), self.names)
        for number, line in enumerate(source.splitlines(), start=1):
            if shown := re.fullmatch(r"\s*print\(.*\) +# (.*)", line):
                assert_shown(shown[1], printed[number], f"{self.page.name}, line {number},")

    def run_command(self, command):
        arguments = words(command)
        if arguments[:2] == ["pip", "install"] and "&&" not in arguments:
            return ""  # The dev extra stands in. test_references.py checks the extra's name.
        if arguments[:2] in SERVERS:
            return self.start_server(arguments)
        if arguments[0] in PROGRAMS and not {"|", "<", ">", "&&"} & set(arguments):
            return self.run_here(arguments)
        done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        return done.stdout

    def run_here(self, arguments):
        """What the console script does, less the seconds that Python and spaCy take to start."""
        self.capture.readouterr()
        self.monkeypatch.setattr(sys, "argv", arguments)
        with pytest.raises(SystemExit) as leaving:
            PROGRAMS[arguments[0]]()
        output, errors = self.capture.readouterr()
        assert not leaving.value.code, f"{' '.join(arguments)}\n{errors.decode()}"
        return output.decode()

    def start_server(self, arguments):
        """It takes a free port, and runs until the page ends."""
        server = subprocess.Popen([*arguments, "--port", "0"], stderr=subprocess.PIPE, text=True)
        self.servers.enter_context(server)
        self.servers.callback(server.kill)
        announcement = next((line for line in server.stderr if "Listening" in line), "")
        listening = re.search(r"(\w+)://(127\.0\.0\.1:\d+)", announcement)
        assert listening, f"{' '.join(arguments)} does not listen on loopback"
        if listening[1] == "http":
            self.address = listening[2]
        return announcement


def has_examples(page):
    return any(block.language in ("python", *SHELLS) for block in blocks(page))


@pytest.mark.parametrize("page", [*filter(has_examples, MANUAL)], ids=lambda page: page.stem)
def test_the_examples_run_and_give_the_output_shown(page, tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".local/share"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("RO_TTS_API_KEY", raising=False)
    if not OPTED_IN:
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    elif data := os.environ.get("RO_PIPELINE_DATA"):
        Path("DATA").symlink_to(data)

    chosen = [block for block in blocks(page) if block.needs in (None, *OPTED_IN)]
    if not chosen:
        pytest.skip("every example needs RO_PIPELINE_EXAMPLES")
    if any(block.needs in ("training", "corpus") for block in chosen):
        copy_checkout()
    with ExitStack() as servers:
        reader = Reader(page, servers, monkeypatch, capsysbinary)
        for block in chosen:
            reader.follow(block)
