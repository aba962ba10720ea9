import json
import re
import shutil
import subprocess
import sys
import zipfile
from configparser import ConfigParser
from pathlib import Path

import pytest
from build import ProjectBuilder

ROOT = Path(__file__).parents[1]
PACKAGES = ("ro_pipeline", "ro_tts_engine", "spacy_ro_components")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    # A copy, since setuptools adds to a wheel whatever an earlier build left behind.
    source = tmp_path_factory.mktemp("source")
    for path in ROOT.iterdir():
        if path.name in PACKAGES:
            shutil.copytree(path, source / path.name)
        elif path.is_file():
            shutil.copy(path, source)
    with zipfile.ZipFile(ProjectBuilder(source).build("wheel", source / "dist")) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel):
    files = {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*")
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    assert "ro_pipeline/ro_tagger/weights.zip" in files
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == files


def test_the_wheel_carries_its_licences(wheel):
    names = {Path(name).name for name in wheel.namelist() if ".dist-info/" in name}
    assert {"LICENSE", "LICENSE-WEIGHTS"} <= names


def test_spacy_can_list_every_registered_function_without_an_extra():
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    targets = re.findall(r"= (\S+:\S+)", "\n".join(setup["options.entry_points"].values()))
    script = (
        "import pkgutil, sys\n"
        "sys.modules |= dict.fromkeys(['onnx', 'scipy', 'sklearn', 'torch', 'wordfreq'])\n"
        "assert all(callable(pkgutil.resolve_name(target)) for target in sys.argv[1:])"
    )
    assert len(targets) > 30
    subprocess.run([sys.executable, "-c", script, *targets], check=True)


def test_the_pipeline_has_the_version_of_the_distribution():
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    meta = json.loads((ROOT / "ro_pipeline/meta.json").read_text(encoding="utf-8"))
    assert meta["version"] == setup["metadata"]["version"]
