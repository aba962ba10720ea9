import os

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
