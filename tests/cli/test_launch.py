import subprocess
import sys

import pytest

PROGRAM = """
import sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        raise KeyboardInterrupt

sys.addaudithook(interrupt)
from {}.cli.launch import launch
launch()
"""


@pytest.mark.parametrize(
    ("package", "name"), [("spacy_ro_components", "ro-nlp"), ("ro_tts_engine", "ro-tts")]
)
def test_ctrl_c_during_the_imports_gets_one_line(package, name):
    command = [sys.executable, "-c", PROGRAM.format(package), "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (130, f"{name}: interrupted\n")
