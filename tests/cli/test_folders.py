import os
import socket
import sys
from pathlib import Path
from types import ModuleType

import pytest

from spacy_ro_components.cli.jobs.journal import open_journal

BARE, RIGHT = "Maine mergem la tara.\n", "Mâine mergem la țară.\n"
COMMAND = "diacritics", "-f", "in", "-o", "out", "-j", 1
JOURNAL = Path("out/.ro-pipeline-done")


@pytest.fixture(autouse=True)
def folder(ro_nlp):
    Path("in/sub").mkdir(parents=True)
    Path("in/a.txt").write_text(BARE)
    Path("in/sub/b.md").write_text(f"{BARE}\n`tara si`")


def test_a_bad_file_is_reported_and_the_rest_are_written(ro_nlp):
    Path("in/0.txt").write_bytes(b"\x89PNG\0\0")
    Path("in/gone.txt").symlink_to("nowhere")
    os.mkfifo("in/pipe.txt")
    for name in "picture.png", ".hidden.txt", "~$a.txt":
        Path("in", name).touch()
    status, _, err = ro_nlp(*COMMAND)
    assert status == 1 and err.endswith("ro-nlp: 2 written, 0 already done, 2 failed\n")
    assert "failed: in/0.txt is not plain text" in err and "failed: in/gone.txt: No such" in err
    assert "(2): in/picture.png, in/pipe.txt" in err
    assert sorted(path.name for path in Path("out").iterdir()) == [JOURNAL.name, "a.txt", "sub"]
    assert Path("out/a.txt").read_text() == RIGHT
    assert Path("out/sub/b.md").read_text() == f"{RIGHT}\n`tara si`"


def test_what_is_done_is_skipped_until_its_input_or_an_option_changes(ro_nlp):
    ro_nlp(*COMMAND)
    Path("out/a.txt").write_text("corectat")
    assert ro_nlp(*COMMAND) == (0, "", "0 written, 2 already done, 0 failed\n")
    assert Path("out/a.txt").read_text() == "corectat"
    Path("in/a.txt").write_text(BARE * 2)
    assert "1 written" in ro_nlp(*COMMAND).err
    assert Path("out/a.txt").read_text() == RIGHT * 2
    Path("out/a.txt").unlink()
    assert "1 written" in ro_nlp(*COMMAND).err
    assert "2 written" in ro_nlp(*COMMAND, "--format", "text").err


def test_a_file_that_the_command_did_not_make_is_kept(ro_nlp):
    Path("out").mkdir()
    Path("out/a.txt").write_text("al meu")
    status, _, err = ro_nlp(*COMMAND)
    assert status == 1 and "out/a.txt was not made by this command" in err
    assert Path("out/a.txt").read_text() == "al meu" and Path("out/sub/b.md").exists()


def test_an_output_is_done_from_the_moment_it_appears():
    with open_journal(Path("out")) as journal:
        journal.begin(target := Path("out/a.txt"), "first")
        assert journal.made_from(target) == ""
        target.write_text("a")
        journal.begin(target, "second")
    JOURNAL.write_text(JOURNAL.read_text() + '["cut sh')
    with open_journal(Path("out")) as journal:
        assert journal.made_from(target) == "first"
        target.write_text("bb")
        assert journal.made_from(target) == "second"


def test_annotate_gives_what_it_does_for_one_file(ro_nlp):
    assert ro_nlp("annotate", "-f", "in", "-o", "out", "-j", 1, "--to", "jsonl", "-q") == (
        0,
        "",
        "",
    )
    assert Path("out/a.jsonl").read_text() == ro_nlp("annotate", BARE, "--to", "jsonl").out


def test_an_output_inside_the_input_is_not_read(ro_nlp):
    for summary in "2 written, 0", "0 written, 2":
        assert summary in ro_nlp("diacritics", "-f", "in", "-o", "in/out", "-j", 1).err


def test_an_input_is_never_overwritten(ro_nlp):
    Path("in/in").mkdir()
    Path("in/in/a.txt").write_text("Altceva.")
    assert "is one of the inputs" in ro_nlp("diacritics", "-f", "in", "-o", ".", "-j", 1).err
    assert Path("in/a.txt").read_text() == BARE


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "in/sub/.."], "is the input"),
        (["-o", "in/a.txt"], "is a file"),
        (["-o", "out", "--model", "gone", "-j", 1], "weights.zip"),
        (["-o", "out", "--ray", "local"], 'install the "ray" extra'),
    ],
)
def test_a_fault_of_the_whole_job_is_said_once(refusal, monkeypatch, options, cause):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    assert cause in refusal("diacritics", "-f", "in", *options)
    assert list(Path().iterdir()) == [Path("in")]


def test_a_cluster_that_is_not_there_is_refused_at_once(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", ModuleType("ray"))
    monkeypatch.setattr(os, "environ", os.environ.copy())
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "refused" in refusal(*COMMAND, "--ray", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert "give HOST:PORT" in refusal(*COMMAND, "--ray", "yes")


@pytest.mark.parametrize(
    ("content", "cause"),
    [('["ro-pipeline journal", 2]\n', "newer"), ("?\n", "damaged"), ("[" * 9999 + "\n", "damaged")],
    ids=["newer", "not JSON", "nested without end"],
)
def test_a_journal_that_cannot_be_read_is_refused_by_name(refusal, content, cause):
    JOURNAL.parent.mkdir()
    JOURNAL.write_text(content)
    message = refusal(*COMMAND)
    assert str(JOURNAL) in message and cause in message
    assert JOURNAL.read_text() == content
