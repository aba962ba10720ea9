import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import read_blocks, read_text

BARE = "Maine mergem la tara.\nStiu ca esti acasa.\n"
RIGHT = "Mâine mergem la țară.\nȘtiu că ești acasă.\n"
CEDILLAS = "Mâine mergem la ţară.\nŞtiu că eşti acasă.\n"
PROGRAM = "from spacy_ro_components.cli.main import main; main()"


def test_argument_file_and_pipe(ro_nlp):
    Path("in.txt").write_text(BARE)
    assert ro_nlp("diacritics", BARE.strip()) == (0, RIGHT, "")
    assert ro_nlp("diacritics", "-f", "in.txt") == (0, RIGHT, "")
    assert ro_nlp("diacritics", stdin=BARE) == (0, RIGHT, "")
    assert ro_nlp("diacritics", "-f", "in.txt", "-o", "out.txt") == (0, "", "")
    assert Path("out.txt").read_bytes() == RIGHT.encode()


@pytest.mark.parametrize("given", ["", "\n\n", " \t\r\n", "12 + 3\n\n!"])
def test_input_with_no_word_comes_back(ro_nlp, given):
    assert ro_nlp("diacritics", stdin=given) == (0, given, "")


@pytest.mark.parametrize(
    "data",
    [
        BARE.encode("utf-8-sig"),
        CEDILLAS.encode("utf-16"),
        CEDILLAS.encode("cp1250"),
        CEDILLAS.encode("iso-8859-2"),
        unicodedata.normalize("NFD", RIGHT).encode(),
    ],
)
def test_text_as_people_save_it(ro_nlp, data):
    Path("in.txt").write_bytes(data)
    assert ro_nlp("diacritics", "-f", "in.txt").out == RIGHT
    assert ro_nlp("diacritics", stdin=data).out == RIGHT


@pytest.mark.parametrize("text", ["ă", "Îî", "€ → ½ § ° ± ©", "„ș” – «ț» … 😀", "â\x07\x1b[0m"])
def test_utf8_is_never_taken_for_a_code_page(text):
    assert read_text(text, None) == text


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_are_kept(ro_nlp, end):
    assert ro_nlp("diacritics", stdin=BARE.replace("\n", end)).out == RIGHT.replace("\n", end)


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.srt", '1\n00:00:01,000 --> 00:00:02,000\n<font face="tara">{}</font>\n'),
        ("a.vtt", "WEBVTT tara\n\nNOTE maine\n\nmaine\n00:01.000 --> 00:02.000\n<v Stefan>{}\n"),
        ("a.html", '<p class="tara" title="a > si">{}</p><script>maine</script><!-- si -->'),
        ("a.md", "---\ntara: si\n---\n# [{}](maine)\n\n```\nmaine si tara\n```\n`maine`\n"),
    ],
)
def test_markup_is_kept(ro_nlp, name, template):
    Path(name).write_text(template.format("Maine mergem la tara."))
    assert ro_nlp("diacritics", "-f", name).out == template.format("Mâine mergem la țară.")


def test_markup_in_a_pipe_is_recognised_and_may_split_a_word(ro_nlp):
    page = '<div id="maine"><b>Ma</b>ine mergem la&nbsp;tara.</div>'
    assert ro_nlp("diacritics", stdin=page).out == page.replace("Ma<", "Mâ<").replace(
        "tara", "țară"
    )


def test_a_page_declares_the_encoding_that_it_is_written_in(ro_nlp):
    page = '<html><meta charset="windows-1250"><p>Ştiu.</p>'
    expected = '<html><meta charset="utf-8"><p>Știu.</p>'
    assert ro_nlp("diacritics", stdin=page.encode("cp1250")).out == expected


def test_diff(ro_nlp):
    assert ro_nlp("diacritics", "--diff", stdin="Bun.\nMaine plec.\n").out == (
        "--- -\n+++ -\n@@ -2 +2 @@\n-Maine plec.\n+Mâine plec.\n"
    )
    assert ro_nlp("diacritics", "--diff", stdin=RIGHT).out == ""


def test_least_sure_choices(ro_nlp):
    text = "Maine plec.\nEl canta si ea asculta.\n"
    lines = ro_nlp("diacritics", stdin=text).out.splitlines()
    out = ro_nlp("diacritics", "--unsure", 2, stdin=text).out
    rows = [line.split("\t") for line in out.splitlines()]
    assert len(rows) == 2
    assert float(rows[0][3]) <= float(rows[1][3]) < 1
    for place, word, runner_up, _, context in rows:
        line, column = map(int, place.split(":"))
        assert lines[line - 1][column - 1 :].startswith(word)
        assert (line, context) == (2, lines[1])
        assert word != runner_up


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-f", "missing.txt"], "missing.txt: No such file"),
        (["-f", "."], "is a folder: give a folder"),
        (["-f", "picture.png"], "not plain text"),
        (["text", "-f", "in.txt"], "not both"),
        (["text", "--diff", "--unsure", "1"], "not both"),
        (["text", "-o", "no/out.txt"], "cannot write no/out.txt"),
        (["-f", "in.txt", "-o", "in.txt"], "is the input"),
        (["-f", "picture.png", "-o", "in.txt"], "not plain text"),
        (["text", "--model", "."], "weights.zip"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(refusal, arguments, cause):
    Path("in.txt").write_text(BARE)
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert cause in refusal("diacritics", *arguments)
    assert Path("in.txt").read_text() == BARE
    assert sorted(path.name for path in Path().iterdir()) == ["in.txt", "picture.png"]


def test_size_limit():
    with pytest.raises(UserError, match="over the limit"):
        read_text("a" * 11, None, max_bytes=10)


def test_a_pipe_is_answered_line_by_line_and_without_spacy():
    program = f"import sys; sys.modules['spacy'] = None; {PROGRAM}"
    command = [sys.executable, "-c", program, "diacritics"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for given, right in zip(BARE.splitlines(True), RIGHT.splitlines(True), strict=True):
            process.stdin.write(given.encode())
            process.stdin.flush()
            assert process.stdout.readline().decode() == right
    assert process.returncode == 0


def test_a_long_pipe_is_cut_between_paragraphs(monkeypatch, tmp_path):
    paragraph = "Mâine mergem la ţară şi stăm acolo\r\npână la toamnă.\r\n\r\n"
    (path := tmp_path / "in.txt").write_bytes(paragraph.encode("cp1250") * 12_000)
    with path.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        blocks = list(read_blocks(None, None))
    assert len(blocks) > 1
    assert all(block.endswith("\r\n\r\n") for block in blocks)
    assert "".join(blocks) == paragraph * 12_000


@pytest.mark.parametrize("command", [["diacritics"], ["truecase"], ["spell", "--correct"]])
def test_subtitles_with_carriage_returns_alone(ro_nlp, command):
    cues = "1\n00:00:01,000 --> 00:00:02,000\nmaine mergem\nla tara.\n\n"
    expected = ro_nlp(*command, stdin=cues).out.replace("\n", "\r")
    assert ro_nlp(*command, stdin=cues.replace("\n", "\r")).out == expected


def test_neither_the_model_nor_a_word_list_is_written_over(refusal):
    Path("model").mkdir()
    Path("model/own").write_text("kept")
    for option in ["--model", "model"], ["--words", "model/own"]:
        assert "is the input" in refusal("spell", "Ana", *option, "-o", "model/own")
