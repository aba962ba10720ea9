"""The spaCy project, each time in a copy of its own."""

import hashlib
import json
import lzma
import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
import threading
import unicodedata
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
import spacy
import srsly
from thinc.api import Config

ROOT = Path(__file__).parents[1]
ASSETS = srsly.read_yaml(ROOT / "projects/project.yml")["assets"]
SAMPLE = {
    split: (ROOT / f"corpus/{split}.conllu").read_text(encoding="utf-8")
    for split in ("train", "dev", "test")
}
TRAIN = "open/ud_rrt/ro_rrt-ud-train.conllu.xz"
LEXICON = "open/languagetool_ro/form_lemma_tag.tsv.xz"


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "my checkout"
    for name in ("projects", "configs", "corpus"):
        made = shutil.ignore_patterns("assets", "output", "project.lock")
        shutil.copytree(ROOT / name, root / name, ignore=made)
    shutil.copy(ROOT / "project.yml", root)
    return root


@pytest.fixture
def published(root, tmp_path):
    """A local server's folder, with stand-ins for the assets, to which the project now points."""
    folder = tmp_path / "published"
    folder.mkdir()
    shared_sentence = SAMPLE["test"].partition("\n\n")[0] + "\n\n"
    files = {
        "ro_rrt-ud-train.conllu": shared_sentence + SAMPLE["train"],
        "ro_rrt-ud-dev.conllu": SAMPLE["dev"],
        "ro_rrt-ud-test.conllu": SAMPLE["test"],
        "ro_simonero-ud-dev.conllu": SAMPLE["dev"],
        "recoapy_ro_clean.csv": "casă,ˈ k a s ə\n",
    }
    for name, content in files.items():
        (folder / name).write_bytes(content.encode())
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    project = srsly.read_yaml(root / "projects/project.yml")
    for asset in project["assets"]:
        name = asset["url"].rpartition("/")[2]
        asset["url"] = f"http://127.0.0.1:{server.server_port}/{name}"
        if name in files and "checksum" in asset:
            asset["checksum"] = hashlib.md5(files[name].encode()).hexdigest()
    srsly.write_yaml(root / "projects/project.yml", project)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield folder
    server.shutdown()
    server.server_close()


def python(folder, *arguments):
    return subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=folder,
        env=os.environ
        | {
            "no_proxy": "127.0.0.1",
            "PYTHONUTF8": "1",
            "PYTHONUNBUFFERED": "1",
            "OMP_NUM_THREADS": "1",
        },
        capture_output=True,
        encoding="utf-8",
    )


def step(root, name, *arguments):
    return python(root / "projects", f"scripts.{name}", *arguments)


def fetch(root):
    """What `spacy project assets` runs, without the wait for spaCy's import."""
    assert python(root / "projects", "weasel", "assets").returncode == 0


def converted(root, name):
    return lzma.decompress((root / "projects/output/data" / name).read_bytes()).decode()


def assert_refused(result, reason):
    assert result.returncode == 1
    assert reason in result.stderr
    assert result.stderr.count("\n") == 1


def write_treebank(folder):
    (folder / "open/ud_rrt").mkdir(parents=True)
    for split, content in SAMPLE.items():
        path = folder / f"open/ud_rrt/ro_rrt-ud-{split}.conllu"
        path.write_text(content, encoding="utf-8-sig", newline="\r\n")


def weights_in(folder):
    return {path.parent.name: path.read_bytes() for path in folder.glob("*/weights.zip")}


def test_all_makes_every_model_from_the_sample_and_ships_only_when_asked(root):
    pytest.importorskip("torch")
    shutil.copytree(ROOT / "ro_pipeline", root / "ro_pipeline")
    shipped = weights_in(root / "ro_pipeline")
    result = python(root, "spacy", "project", "run", "all", ".", "--vars.steps", "1")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "model-labelled sample" in result.stdout.splitlines()[-1]
    assert weights_in(root / "ro_pipeline") == weights_in(ROOT / "ro_pipeline") == shipped

    output = root / "projects/output"
    trained = weights_in(output / "pipeline")
    assert trained.keys() == shipped.keys()
    assert all(trained[name] != shipped[name] for name in shipped)
    assert json.loads((output / "metrics/treebank.json").read_text())["gold_words"]["xpos"] > 0
    (wheel,) = (output / "packages").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(root / "installed")
    (packaged,) = (root / "installed").glob("ro_retrained/ro_retrained-*")
    assert all(token.tag_ and token._.phonemes for token in spacy.load(packaged)("Ana are mere"))

    assert step(root, "ship").returncode == 0
    assert weights_in(root / "ro_pipeline") == trained


@pytest.mark.parametrize("arguments", [["ship"], ["ship", "--voice"]])
def test_nothing_is_shipped_before_it_is_made(root, arguments):
    assert_refused(step(root, *arguments), "holds no model")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_training_leaves_the_last_model(root, stop):
    pytest.importorskip("torch")
    assert step(root, "convert").returncode == 0
    (made := root / "projects/output/training/lemmatizer").mkdir(parents=True)
    (made / "source.txt").write_text("an earlier run")
    with subprocess.Popen(
        [sys.executable, "-um", "scripts.train", "lemmatizer", "--steps", "1000000"],
        cwd=root / "projects",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as training:
        assert any(b"SCORE" in line for line in training.stdout)
        training.send_signal(signal.Signals[stop])
        assert b"Traceback" not in training.communicate()[1]
    assert training.returncode != 0
    assert {path.name: path.read_text() for path in made.iterdir()} == {
        "source.txt": "an earlier run"
    }


def test_every_step_names_a_module_and_configs_that_exist():
    commands = srsly.read_yaml(ROOT / "projects/project.yml")["commands"]
    scripts = " ".join(line for command in commands for line in command["script"])
    for module in set(re.findall(r"python -m (\S+)", scripts)) - {"spacy"}:
        path = ROOT / module.replace("scripts.", "projects.scripts.").replace(".", "/")
        assert path.with_suffix(".py").is_file() or (path / "__main__.py").is_file(), module
    assert all((ROOT / name).is_file() for name in re.findall(r"configs/\S+", scripts))


def test_assets_are_pinned_to_a_commit():
    assert all(re.match(r"https://.*/[0-9a-f]{12,40}/", asset["url"]) for asset in ASSETS)


def test_the_assets_have_every_style_of_the_teacher():
    configs = [Config().from_disk(path) for path in ROOT.glob("configs/voice*.cfg")]
    assert {style for config in configs for style in config["teacher"]["styles"]} == {
        Path(asset["dest"]).stem for asset in ASSETS if "voices" in asset["dest"]
    }


def test_fetched_assets_are_converted(root, published):
    fetch(root)
    assert "fetched assets" in step(root, "convert").stdout
    assert converted(root, TRAIN) == SAMPLE["train"]
    assert converted(root, "open/wiktionary_ipa/ro_ipa.tsv.xz") == "casă\tˈ k a s ə\n"
    assert "Mâine dimineață plecăm" in converted(root, "open/text/treebank.txt.xz")


def test_a_wrong_checksum_fails(root, published):
    (published / "ro_rrt-ud-dev.conllu").write_bytes(SAMPLE["test"].encode())
    result = python(root / "projects", "weasel", "run", "assets")
    assert_refused(result, "ro_rrt-ud-dev.conllu has the checksum")
    assert_refused(step(root, "convert"), "ro_rrt-ud-dev.conllu has the checksum")


def test_a_failed_download_does_not_fall_back_on_the_sample(root, published):
    (published / "ro_rrt-ud-train.conllu").unlink()
    fetch(root)
    assert_refused(step(root, "convert"), "ro_rrt-ud-train.conllu is missing")


def test_the_teacher_is_checked(root):
    assert_refused(step(root, "check_assets", "--teacher"), "assets --extra")


@pytest.mark.skipif("RO_PIPELINE_DATA" not in os.environ, reason="needs the data folder")
def test_the_checksums_are_those_of_the_data_folder():
    data = Path(os.environ["RO_PIPELINE_DATA"]) / "open"
    files = {path.stem: lzma.decompress(path.read_bytes()) for path in data.glob("ud_*/*.xz")}
    table = lzma.decompress((data / "wiktionary_ipa/ro_ipa.tsv.xz").read_bytes())
    files["recoapy_ro_clean.csv"] = table.replace(b"\t", b",")
    for asset in ASSETS:
        if "checksum" in asset and not asset.get("extra"):
            assert hashlib.md5(files[Path(asset["dest"]).name]).hexdigest() == asset["checksum"]


def test_a_local_folder_is_converted_and_the_sample_does_not_replace_it(root):
    write_treebank(root / "my data")
    (root / "my data/open/languagetool_ro").mkdir()
    (root / "my data" / LEXICON.removesuffix(".xz")).write_text("case\tcasă\tSfp\n", "utf-16")
    result = step(root, "convert", "--data", "my data", "--base", "..")
    assert result.stdout == f"The data is the folder {root / 'my data'}.\n"
    assert converted(root, TRAIN) == SAMPLE["train"]
    assert converted(root, LEXICON) == "case\tcasă\tSfp\n"
    assert_refused(step(root, "convert"), "the sample would replace")


def test_a_wrong_folder_is_refused_and_the_data_stays(root):
    assert step(root, "convert").returncode == 0
    assert_refused(step(root, "convert", "--data", "nowhere"), "is not a folder")
    assert_refused(step(root, "convert", "--data", root / "configs"), f"has no {TRAIN}")
    assert_refused(step(root, "convert", "--text", root / "configs"), "holds no text")
    assert converted(root, TRAIN) == SAMPLE["train"]


def test_text_is_read_as_people_save_it(root):
    text = "Țăranii își așteaptă rândul.\nȘi mâine e o zi.\n"
    cedillas = text.translate(str.maketrans("șțȘȚ", "şţŞŢ"))
    files = {
        "notepad.txt": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "WINDOWS.TXT": cedillas.encode("cp1250"),
        "wide.txt": text.encode("utf-16"),
        "inner/decomposed.txt": unicodedata.normalize("NFD", text).encode(),
        "packed.txt.xz": lzma.compress(cedillas.encode("cp1250")),
        "pasted.txt": text.replace("așteaptă ", "aș\u00adteaptă\u00a0").encode(),
    }
    (root / "text/inner").mkdir(parents=True)
    for name, content in {**files, "._notepad.txt": b"\0\5\26\7"}.items():
        (root / "text" / name).write_bytes(content)
    assert step(root, "convert", "--text", root / "text").returncode == 0
    made = (root / "projects/output/data/open/text").iterdir()
    assert [converted(root, path) for path in made] == [text] * len(files)


def test_wrapped_text_is_unwrapped_and_sentences_stay_on_their_lines(root):
    sentences = re.findall(r"^# text = (.*)", SAMPLE["train"], re.MULTILINE)[:20]
    paragraph, lines = " ".join(sentences), "\n".join([*sentences, "un titlu", "și altul"])
    (root / "text").mkdir()
    wrapped = textwrap.fill(paragraph, 60, break_on_hyphens=False)
    (root / "text/wrapped.txt").write_text(wrapped, encoding="utf-8")
    (root / "text/lines.txt").write_text(lines, encoding="utf-8")
    assert step(root, "convert", "--text", root / "text").returncode == 0
    assert converted(root, "open/text/wrapped.txt.xz") == f"{paragraph}\n"
    assert converted(root, "open/text/lines.txt.xz") == f"{lines}\n"
