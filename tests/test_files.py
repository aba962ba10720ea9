import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_ro_components.files import atomic_output


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    target = tmp_path / "out.wav"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_output(target) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_link_and_a_private_mode_are_kept(tmp_path):
    target, link = tmp_path / "out.wav", tmp_path / "link.wav"
    target.touch(0o600)
    link.symlink_to(target)
    with atomic_output(link) as draft:
        assert draft.suffix == ".wav"
        draft.write_text("new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_pipe_is_written_into(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    with atomic_output(pipe) as draft:
        draft.write_text("new")
    assert os.read(reader, 10) == b"new"
    os.close(reader)


@pytest.mark.parametrize("name", ["missing/out.wav", ".", "in.txt"])
def test_a_bad_target_fails_before_any_work(tmp_path, name):
    (source := tmp_path / "in.txt").touch()
    with pytest.raises(OSError, match=tmp_path.name), atomic_output(tmp_path / name, source=source):
        pytest.fail("the work was started")


def test_any_of_several_inputs_is_kept_even_behind_a_link(tmp_path):
    (lexicon := tmp_path / "lexicon.tsv").touch()
    (link := tmp_path / "out.txt").hardlink_to(lexicon)
    sources = [None, tmp_path / "gone", lexicon]
    with pytest.raises(OSError, match="is the input"), atomic_output(link, source=sources):
        pytest.fail("the work was started")


def test_a_full_disk_names_the_output(tmp_path):
    outer, inner = atomic_output(tmp_path / "a"), atomic_output(tmp_path / "b")
    with pytest.raises(OSError, match=r"cannot write \S*b: No") as raised, outer, inner:
        raise OSError(errno.ENOSPC, "No space left on device")
    assert str(raised.value).count("cannot write") == 1
    assert not list(tmp_path.iterdir())


def test_two_writers_of_one_file_do_not_share_a_draft(tmp_path):
    with atomic_output(tmp_path / "out") as first:
        first.write_text("first")
        with atomic_output(tmp_path / "out") as second:
            second.write_text("second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]


WRITER = """
import pathlib, sys, typer
from spacy_ro_components.cli.errors import run
from spacy_ro_components.cli.writing import text_output

app = typer.Typer()

@app.command()
def copy(target: pathlib.Path):
    with text_output(target) as write:
        write("half")
        print("writing", file=sys.stderr, flush=True)
        write(sys.stdin.read())

run(app, "copy")
"""


def start_writer(target, **streams):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", WRITER, target], text=True, **pipes | streams)


@pytest.mark.parametrize("kill", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_the_old_file_and_no_lasting_draft(tmp_path, kill):
    (target := tmp_path / "out.txt").write_text("old")
    with start_writer(target) as writer:
        writer.stderr.readline()
        writer.send_signal(kill)
        said = writer.stderr.read()
    assert target.read_text() == "old"
    if kill == signal.SIGKILL:
        with atomic_output(target):
            pass
    else:
        assert (writer.returncode, said) == (128 + kill, "copy: interrupted\n")
    assert list(tmp_path.iterdir()) == [target]


@pytest.mark.parametrize("target", ["in.txt", "-"])
def test_the_file_behind_standard_input_is_not_written(tmp_path, monkeypatch, target):
    monkeypatch.chdir(tmp_path)
    (source := tmp_path / "in.txt").write_text("old")
    with source.open() as stdin, source.open("a") as stdout:
        _, said = start_writer(target, stdin=stdin, stdout=stdout).communicate()
    assert "is the input" in said
    assert source.read_text() == "old"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_gets_one_line():
    with Path("/dev/full").open("w") as full:
        _, said = (writer := start_writer("-", stdout=full)).communicate("")
    assert writer.returncode == 1
    assert said == "copy: cannot write standard output: No space left on device\n"


def test_a_write_that_a_closed_pipe_cuts_short_is_a_fault(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    with start_writer("-") as writer:
        writer.stdin.write("a" * 1_000_000)
        writer.stdin.close()
        writer.stdout.read(100)
        writer.stdout.close()
        assert "closed before the end" in writer.stderr.read()
    assert writer.returncode == 1
