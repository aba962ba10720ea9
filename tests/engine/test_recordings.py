import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ro_tts_engine.clip_list import parse_list
from ro_tts_engine.recordings import RecordingsError, read_recordings

FIRST, SECOND = "Da, vin la 3,5 ore.", "Știu că-i târziu"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "wavs").mkdir()
    for name in "a.wav", "b.1.MP3", "._a.wav":
        (tmp_path / "wavs" / name).touch()
    return tmp_path


@pytest.mark.parametrize(
    "listing",
    [
        f"a|{FIRST}\nb.1|{SECOND}\n",
        f"\ufeffa|Da|{FIRST}\r\n\r\nb.1|{SECOND}|\r\n",
        f"wavs/a.wav|ana|{FIRST}\nC:\\voce\\wavs\\b.1.MP3|ana|{SECOND}",
        f"Înregistrări\nid\ttext\na\t{FIRST}\nb.1\t{SECOND}\n",
        f"Fișier;Text\na;{FIRST}\n;\nb.1;{SECOND}\n",
        f'"a","{FIRST}"\n"b.1","{SECOND}"\n',
        f"a,{FIRST}\nb.1, {SECOND}\n",
        f'"a|{FIRST}"\nb.1|{SECOND}\n',
        f"a|{FIRST}\nb.1|{SECOND}\na|{FIRST}\n",
        f"a|{FIRST}|Ana-Maria Constantinescu\nb.1|{SECOND}|Gheorghe Alexandru Popescu\n",
        f"a|{FIRST}|C:\\Ana Maria\\vocea mea de acum\\a.wav\nb.1|{SECOND}|/o/cale/foarte/lungă/b\n",
        f"client_id\tpath\tsentence\tup_votes\nf3a9\ta.wav\t{FIRST}\t2\nf3a9\tb.1\t{SECOND}\t3\n",
        f"Exportat;azi\n\nNume;Note;Text\na;de spus iar, mai rar și clar;{FIRST}\nb.1;;{SECOND}",
        f'id, text, speaker\na, "{FIRST}", Ana\nb.1, {SECOND}, Ana\n',
        f"```\n# vocea mea\nA|{FIRST}\rB.1.mp3|{SECOND}\r```",
        "a|Da, vin\nla 3,5 ore.\nb.1|Ştiu\u00a0ca\u0306-i târ\u00adziu\n",
        f'a,"Da,\nvin la 3,5 ore."\nb.1,{SECOND}\n',
    ],
)
def test_lists_as_people_save_them(folder, listing):
    (folder / "metadata.csv").write_text(listing, "utf-8", newline="")
    found = [(entry.path.name, entry.text) for entry in read_recordings(folder)]
    assert found == [("a.wav", FIRST), ("b.1.MP3", SECOND)]


def test_raw_takes_and_hidden_copies_do_not_replace_a_clip(folder):
    for name in "raw/a.wav", ".Trash/b.1.wav", ".Trash/c.wav":
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    (folder / "metadata.csv").write_text("a|Unu\nb.1|Doi\n")
    found = [entry.path for entry in read_recordings(folder)]
    assert found == [folder / "wavs/a.wav", folder / "wavs/b.1.MP3"]


def test_what_is_missing_on_either_side_is_listed(folder):
    (folder / "metadata.csv").write_text('lost|Unu\na|"Doi", zise el\n')
    found = [(entry.name, bool(entry.path), entry.text) for entry in read_recordings(folder)]
    assert found == [("lost", False, "Unu"), ("a", True, '"Doi", zise el'), ("b.1", True, "")]


@pytest.mark.parametrize(
    ("listing", "cause"),
    [(None, "needs one metadata.csv"), ("x|Unu", "no line"), ("a|Unu\na|Doi", "two texts for a")],
)
def test_a_list_that_cannot_be_used_is_refused(folder, listing, cause):
    if listing:
        (folder / "metadata.csv").write_text(listing)
    with pytest.raises(RecordingsError, match=cause):
        read_recordings(folder)


def test_the_last_of_ljspeechs_texts_is_taken_and_a_speaker_never(folder):
    listing = "a|Am 2 mere|Am două mere|Ion Luca Caragiale\nb.1|||Ion Luca Caragiale\n"
    (folder / "metadata.csv").write_text(listing, "utf-8")
    assert [entry.text for entry in read_recordings(folder)] == ["Am două mere", ""]


def test_clips_are_found_behind_a_link_and_under_a_decomposed_name(folder):
    (folder / "wavs" / "s\u0326ase.WAV").touch()
    (folder / "wavs" / "loop").symlink_to(folder / "wavs")
    (linked := folder / "linked").mkdir()
    (linked / "wavs").symlink_to(folder / "wavs")
    (linked / "METADATA.CSV").write_text("şase|Şase", "cp1250")
    found = read_recordings(linked)
    assert found[0] == ("șase", linked / "wavs" / "s\u0326ase.WAV", "Șase") and len(found) == 3


def test_a_list_past_the_limit_is_refused(folder):
    (folder / "metadata.csv").write_text("a|Da\n" * 200_001)
    with pytest.raises(RecordingsError, match="limit of 200,000 lines"):
        read_recordings(folder)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'|,;\t\n\r" #3', "a", "id", "text", "Da, vin"])).map("".join))
def test_any_list_gives_single_lines(listing):
    for name, text in parse_list(listing, lambda name: name == "a"):
        assert not {"\n", "\r", "\t"} & set(name + text)
