import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import soundfile

from ro_tts_engine.voice import Voice

BOOK = "# Carte\n\n## Țara mea\n\nAm *2* mere.\n\nSunt bune.\n\n## Acasă\n\nAm ajuns.\n"
CHAPTERS = ["01-tara-mea", "02-acasa"]


def read_cues(path):
    cue = r"00:00:([\d.,]+) --> 00:00:([\d.,]+)\n(.+)"
    return [
        (text, float(start.replace(",", ".")), float(end.replace(",", ".")))
        for start, end, text in re.findall(cue, Path(path).read_text())
    ]


def listing(folder):
    return sorted(path.name for path in Path(folder).iterdir() if path.name != ".ro-pipeline-done")


@pytest.fixture
def said(monkeypatch):
    """The sentences that reach the voice. The word "Stop" interrupts once, if `stops` is set."""

    class Said(list):
        stops = False

    sentences, say = Said(), Voice.say

    def counting(voice, sentence, **options):
        if sentence.words[0].text == "Stop" and sentences.stops:
            sentences.stops = False
            raise KeyboardInterrupt
        sentences.append(sentence.words[0].text)
        return say(voice, sentence, **options)

    monkeypatch.setattr(Voice, "say", counting)
    return sentences


def test_pauses_and_subtitles(ro_tts):
    Path("a.md").write_text(BOOK)
    assert ro_tts("speak", "-f", "a.md", "-o", "a.wav", "--subtitles", "srt").status == 0
    assert listing(".") == ["a.md", "a.srt", "a.wav"]
    cues = read_cues("a.srt")
    texts = ["Carte", "Țara mea", "Am 2 mere.", "Sunt bune.", "Acasă", "Am ajuns."]
    assert [text for text, *_ in cues] == texts
    gaps = [(before[2], after[1]) for before, after in pairwise(cues)]
    _, after_heading, paragraph, before_heading, _ = (end - start for start, end in gaps)
    assert 0.5 < paragraph < after_heading < before_heading
    samples, rate = soundfile.read("a.wav")

    def peak(start, end):
        return np.abs(samples[int(start * rate) : int(end * rate)]).max()

    assert max(peak(start + 0.2, end - 0.2) for start, end in gaps) < 0.01
    assert min(peak(start, end) for _, start, end in cues) > 0.05


def test_a_numeral_that_heads_a_chapter_is_a_number(speaker):
    found = [sentence.words[0].phonemes for sentence in speaker.read("I\n\nDa.\n\nX.\n\nNu.")]
    assert ["".join(phonemes) for phonemes in found[::2]] == ["ˈunu", "zˈet͡ʃe"]


def test_the_subtitles_of_ssml_have_no_tags(ro_tts):
    ssml = "<speak><s>Ion &amp; <emphasis>Ana</emphasis>.</s><s>Da.</s></speak>"
    ro_tts("speak", ssml, "-o", "a.wav", "--subtitles", "srt")
    assert [text for text, *_ in read_cues("a.srt")] == ["Ion & Ana.", "Da."]


def test_only_the_chapters_that_changed_are_spoken_again(ro_tts):
    command = ["speak", "-f", "a.md", "-o", "carte.flac", "--chapters", "--subtitles", "vtt"]
    Path("a.md").write_text(BOOK)
    assert "2 written" in ro_tts(*command).err
    assert listing("carte") == [name + suffix for name in CHAPTERS for suffix in (".flac", ".vtt")]
    assert ro_tts(*command, "--speed", "9").err.startswith("ro-tts: speed must be")
    assert "0 written, 2 already done" in ro_tts(*command).err
    Path("a.md").write_text(BOOK.replace("ajuns", "venit"))
    assert "1 written, 1 already done" in ro_tts(*command).err
    assert [text for text, *_ in read_cues("carte/02-acasa.vtt")] == ["Acasă", "Am venit."]
    assert "2 written" in ro_tts(*command, "--speed", "2").err


def test_of_a_books_old_chapter_files_only_exact_copies_of_new_ones_are_removed(ro_tts):
    options = ["-o", "carte", "--chapters", "--subtitles", "srt"]
    kept = "# Doi\nNu.\n# Trei\nBa.\n# Patru\nHai."
    Path("a.md").write_text(f"# Unu\nDa.\n{kept}")
    Path("b.md").write_text("# Patru\nHai.")
    ro_tts("speak", "-f", "a.md", *options)
    ro_tts("speak", "-f", "b.md", *options)
    for edited in "02-doi.wav", "03-trei.srt", "09-al-meu.wav":
        with Path("carte", edited).open("a") as file:
            file.write("al meu")
    before = set(listing("carte"))
    Path("a.md").write_text(kept)
    said = ro_tts("speak", "-f", "a.md", *options).err
    assert before - set(listing("carte")) == {"04-patru.wav", "04-patru.srt"}
    assert all(f"kept carte/{name}.wav" in said for name in ("01-unu", "02-doi", "03-trei"))


def test_typing_habits_change_neither_the_sound_nor_the_subtitles(ro_tts):
    clean = (
        "Titlu\n\nÎntr-o zi de toamnă lungă, când toți se întorceau acasă de la câmp, "
        "drumul ducea drept spre o țară foarte frumoasă, și nimeni nu știa încotro.\n"
    )
    wrapped = clean.replace("câmp, ", "câmp,\n").replace("nimeni", "ni-\nmeni")
    typed = wrapped.replace("toamnă ", "toam\xadnă\xa0").translate(str.maketrans("șț\n", "şţ\r"))
    for name, data in ("a", clean.encode()), ("b", typed.encode("cp1250")):
        assert ro_tts("speak", "-o", f"{name}.wav", "--subtitles", "srt", stdin=data).status == 0
    assert Path("a.srt").read_text() == Path("b.srt").read_text()
    assert Path("a.wav").read_bytes() == Path("b.wav").read_bytes()


def test_checkpoints_do_not_change_the_sound(ro_tts, monkeypatch):
    monkeypatch.setattr("ro_tts_engine.narration._SENTENCES_PER_CHECKPOINT", 1)
    text = "Da. Mergem " + "foarte departe " * 8 + "acum."
    ro_tts("speak", text, "-o", "a.wav")
    monkeypatch.setattr("ro_tts_engine.cli.recording._VERY_LONG_TEXT", 0)
    ro_tts("speak", text, "-o", "b.wav")
    assert Path("a.wav").read_bytes() == Path("b.wav").read_bytes()


def test_an_interrupted_book_keeps_its_finished_chapters(ro_tts, said):
    Path("a.md").write_text(BOOK + "\nStop.")
    said.stops = True
    assert ro_tts("speak", "-f", "a.md", "-o", "carte", "--chapters").status == 130
    assert listing("carte") == ["01-tara-mea.wav"]
    said.clear()
    assert ro_tts("speak", "-f", "a.md", "-o", "carte", "--chapters").status == 0
    assert "Stop" in said and "Sunt" not in said


@pytest.mark.parametrize("is_damaged", [False, True])
def test_one_long_file_resumes_and_is_the_same(ro_tts, said, monkeypatch, is_damaged):
    monkeypatch.setattr("ro_tts_engine.cli.recording._VERY_LONG_TEXT", 0)
    monkeypatch.setattr("ro_tts_engine.narration._SENTENCES_PER_CHECKPOINT", 2)
    command = ["speak", "Unu. Doi. Trei. Patru. Stop. Gata.", "--subtitles", "srt", "-o"]
    ro_tts(*command, "whole.mp3")
    said.stops = True
    assert ro_tts(*command, "a.mp3").status == 130
    assert not Path("a.mp3").exists()
    if is_damaged:
        (first,) = Path().glob(".*/*/0.zip")
        first.write_bytes(first.read_bytes()[:-30])
    said.clear()
    assert ro_tts(*command, "a.mp3").status == 0
    assert said == ["Unu", "Doi"] * is_damaged + ["Stop", "Gata"]
    assert listing(".") == ["a.mp3", "a.srt", "whole.mp3", "whole.srt"]
    for suffix in ".mp3", ".srt":
        assert Path(f"a{suffix}").read_bytes() == Path(f"whole{suffix}").read_bytes()


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], ["a.md.wav", "a.txt.wav", "b.wav"]), (["--chapters"], ["a.md", "a.txt", "b"])],
)
def test_a_folder_of_documents(ro_tts, options, expected):
    Path("in").mkdir()
    for name in "a.md", "a.txt", "b.html", "bad.epub":
        Path("in", name).write_text("Da.")
    done = ro_tts("speak", "-f", "in", "-o", "out", "-j", "1", *options)
    assert done.status == 1 and "failed: in/bad.epub is damaged" in done.err
    assert listing("out") == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--chapters"], "give -o"),
        (["--subtitles", "srt", "-o", "-"], "give -o"),
        (["--subtitles", "srt", "-o", "a.wav"], "a.srt is the input"),
        (["--format", "mp3", "-o", "a.wav"], "does not agree"),
        (["--ray", "local", "-o", "a.wav"], "give a folder"),
        (["--chapters", "-o", "a.srt"], "is a file"),
        (["--subtitles", "srt", "-o", "."], "is a folder"),
    ],
)
def test_options_that_do_not_fit(ro_tts, options, message):
    Path("a.srt").write_text("Da.")
    done = ro_tts("speak", "-f", "a.srt", *options)
    assert done.status == 1 and message in done.err and done.err.count("\n") == 1
    assert listing(".") == ["a.srt"] and Path("a.srt").read_text() == "Da."
