import csv
import errno
import json
import os
import random
import signal
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import spacy

from spacy_ro_components.medical.topics.corpus import Corpus
from spacy_ro_components.medical.topics.fitting import fit_topics
from spacy_ro_components.medical.topics.model import TopicModel

GROUPS = [
    "ulcer,durere abdominala,varsaturi,pirozis,balonare,diaree,greata",
    "icter,prurit,scadere in greutate,oboseala,hepatomegalie,greata",
    "cefalee,fotofobie,somnolenta,redoare de ceafa,ameteli,confuzie",
]
MARKUP = "<script>document.title='taken'</script><img src=x onerror=alert(1)>"
CONTACT = "Dr. Vasilache, CNP 1800101221144, 0722 123 456, ana.dobre@spital.ro."


def make_notes(count=102):
    draw = random.Random(0)
    notes = []
    for at in range(count):
        findings = ", ".join(draw.sample(GROUPS[at % 3].split(","), 4))
        contact = CONTACT if at % 4 == 0 else ""
        notes.append(
            f"Pacient de {20 + at} ani cu {findings}. {'Fara febra.' * (at % 2)} {contact}"
        )
    notes[0] += " Sarcoidoza."
    notes[1] += " Sarcoidoza."
    return notes


NOTES = make_notes()


def save_notes(path, notes=NOTES, ids=None):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        rows = ([ids or f"p{at}", note, 1 + 2 * (at % 3)] for at, note in enumerate(notes))
        csv.writer(file).writerows([["id", "observatie", "raspuns"], *rows])
    return path


def read_rows(path):
    with Path(path).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def stored(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def corpus():
    return Corpus(NOTES)


@pytest.fixture
def fitted(ro_nlp):
    result = ro_nlp("topics", "fit", save_notes("notes.csv"), "-o", "out", "--relate", "Răspuns")
    assert result.status == 0
    return result


@pytest.mark.parametrize("weighting", ["tfidf", "counts"])
@pytest.mark.parametrize("method", ["nmf", "lda", "lsi"])
def test_every_method_finds_the_groups_with_any_seed(corpus, method, weighting):
    for seed in range(2):
        model = fit_topics(corpus, topics=3, method=method, weighting=weighting, seed=seed)
        main = model.transform(corpus.notes).argmax(axis=1)
        assert main.tolist() == main[:3].tolist() * 34
        assert len(set(main)) == 3


def test_the_order_of_the_notes_changes_nothing(corpus):
    backwards = fit_topics(NOTES[::-1], topics=3)
    np.testing.assert_array_equal(backwards.topics, fit_topics(corpus, topics=3).topics)


def test_english_notes():
    groups = ["headaches,photophobia,neck stiffness,nausea", "jaundice,itching,weight loss,fatigue"]
    draw = random.Random(0)
    notes = [
        f"{at}: {', '.join(draw.sample(groups[at % 2].split(','), 3))}. No fever."
        for at in range(20)
    ]
    model = fit_topics(notes)
    terms = [{term for term, _ in model.terms(at)} for at in range(len(model.names))]
    assert {"jaundice", "itch", "weight loss", "fatigue"} in terms
    assert model.predict(["The match ended in a draw.", "Denies jaundice or itching."]) == [[], []]


def test_fit_chooses_the_topics_and_tabulates_them(fitted):
    rows = read_rows("out/topics.csv")
    assert [row["id"] for row in rows] == [f"p{at}" for at in range(102)]
    assert [row["topic"] for row in rows] == [row["topic"] for row in rows[:3]] * 34
    model = TopicModel.load("out")
    assert len(model.names) == 3
    terms = {term for at in range(3) for term, _ in model.terms(at)}
    assert {"durere abdominală", "scădere în greutate", "greață", "vărsătură"} <= terms
    assert "quotes notes" in fitted.out
    assert {"1.000", "3.000", "5.000"} <= set(fitted.out.split())


def test_the_model_holds_nothing_private(fitted):
    members = stored("out/model.zip")
    assert {Path(name).suffix for name in members} == {".json", ".npy"}
    header = members["header.json"].decode().lower()
    for secret in ("sarcoido", "febr", "vasilache", "1800101", "0722", "dobre", "spital", "p17"):
        assert secret not in header
    assert max(len(term.split()) for term in TopicModel.load("out").vocabulary.labels) == 3


def test_copies_of_a_note_do_not_make_its_terms_common():
    notes = [*NOTES[2:], *["Icter si sarcoidoza", "ICTER  și sarcoidoză"] * 3]
    assert not any("sarcoid" in key for key in Corpus(notes).vocabulary.keys)


def test_a_name_with_no_title_is_no_term_but_eponyms_and_drugs_are():
    more = ", adus de Elena Văsilache la Cardiologie cu boala Crohn, ia Nurofen 200 mg"
    notes = [*NOTES[2:], *(f"{sign}{more}" for sign in ("Icter", "Prurit", "Tuse"))]
    keys = " ".join(Corpus(notes).vocabulary.keys)
    found = [word in keys for word in ("vasilach", "elen", "cardiolog", "crohn", "nurofen")]
    assert found == [False, False, True, True, True]
    assert "vasilach" in " ".join(Corpus(notes, keep_names=True).vocabulary.keys)


def test_every_source_gives_the_same_model(ro_nlp, fitted):
    lines = [f"p{at};{note};{1 + 2 * (at % 3)},0" for at, note in enumerate(NOTES)]
    lines = ["Situaţie;;", "", "id;observaţie;răspuns", *lines, ";;"]
    Path("ro.csv").write_bytes("\r\n".join(lines).encode("cp1250"))
    Path("notes.jsonl").write_text("\n".join(json.dumps({"text": note}) for note in NOTES))
    Path("folder").mkdir()
    book = openpyxl.Workbook()
    book.active.append(["fisa"])
    for at, note in enumerate(NOTES):
        Path(f"folder/{at:03}.txt").write_text(note, encoding="utf-16")
        book.active.append([note])
    book.save("notes.xlsx")
    for source in ("ro.csv", "notes.jsonl", "folder", "notes.xlsx"):
        assert ro_nlp("topics", "fit", source, "-o", "other").status == 0
        assert stored("other/model.zip") == stored("out/model.zip")


def test_name_predict_and_report(ro_nlp, fitted):
    number = read_rows("out/topics.csv")[1]["topic"]
    assert ro_nlp("topics", "name", "-m", "out", f"{number}=Ficat").status == 0
    out = ro_nlp(
        "topics", "predict", "Are icter și prurit, fără cefalee", "-m", "out", "--json"
    ).out
    found = json.loads(out)
    assert found["topics"] == [["Ficat", 1.0]]
    assert [note["note"] % 3 for note in found["similar"]] == [2, 2, 2]
    quoted = ro_nlp(
        "topics", "predict", NOTES[4], "-m", "out/model.zip", "--notes", "notes.csv"
    ).out
    assert "quotes" in quoted
    assert "1.00  note 5 (p4): Pacient de 24 ani" in quoted
    assert "1800101" not in quoted
    assert "No topics" in ro_nlp("topics", "predict", "-m", "out", stdin="Plouă la munte.").out
    assert ro_nlp("topics", "predict", "-f", "notes.csv", "-m", "out", "-o", "new.csv").status == 0
    assert read_rows("new.csv")[1]["topic"] == "Ficat"
    ro_nlp("topics", "report", "notes.csv", "-m", "out", "-o", "out", "--no-quotes")
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert "Ficat" in page
    assert "Pacient de" not in page
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_medical_topics", config={"model": "out"})
    nlp.to_disk("pipeline")
    Path("out/model.zip").unlink()
    assert spacy.load("pipeline")("icter, prurit")._.medical_topics == [("Ficat", 1.0)]


def test_the_report_in_a_browser(ro_nlp, browser):
    save_notes("notes.csv", [f"{MARKUP} {note}" for note in NOTES], ids="=cmd|<b>x</b>")
    ro_nlp("topics", "fit", "notes.csv", "-o", "out", "--relate", "raspuns")
    browser.get_log("browser")
    browser.get(Path("out/report.html").resolve().as_uri())
    text = browser.find_element("tag name", "body").text
    assert MARKUP in text
    assert "quotes patients' notes" in text
    assert "Mean raspuns: 5.00" in text
    assert "1800101" not in text
    assert not browser.find_elements("css selector", "script, img, b")
    assert len(browser.find_elements("css selector", "svg circle")) > 5
    assert browser.get_log("browser") == []
    assert read_rows("out/topics.csv")[0]["id"].startswith("'=")


@pytest.mark.parametrize(
    ("notes", "options", "message"),
    [
        (NOTES, ["--text-column", "epicriza"], 'no column "epicriza"; its columns are id'),
        (NOTES, ["--relate", "varsta"], 'no column "varsta"'),
        (NOTES, ["--relate", "id"], 'row 2, column "id": "p0" is not a number'),
        (NOTES, ["--topics", "90"], "topics, not 90"),
        (NOTES[:4] * 5, [], "too few notes"),
        ([f"tuse {at}" for at in range(20)], [], "too few terms"),
        ([], [], "is empty"),
    ],
)
def test_fit_refuses(refusal, notes, options, message):
    assert message in refusal("topics", "fit", save_notes("n.csv", notes), "-o", "out", *options)
    assert not Path("out").exists()


def test_other_refusals(refusal, fitted):
    Path("empty").mkdir()
    assert "has no notes" in refusal("topics", "fit", "empty", "-o", "out")
    assert "is the input" in refusal("topics", "fit", save_notes("out/topics.csv"), "-o", "out")
    assert "is empty" in refusal("topics", "predict", " ")
    assert "no topic 9" in refusal("topics", "name", "-m", "out", "9=x")
    assert "both be named" in refusal("topics", "name", "-m", "out", "1=x", "2=x")
    assert "is damaged" in refusal("topics", "show", "-m", "notes.csv")
    members = stored("out/model.zip")
    for change, message in ((b'"version": 2', "version 2"), (b'"version": 1', "is damaged")):
        with zipfile.ZipFile("changed.zip", "w") as archive:
            archive.writestr("header.json", members["header.json"].replace(b'"version": 1', change))
        assert message in refusal("topics", "show", "-m", "changed.zip")
    model = TopicModel.load("out")
    for change in ({"method": "x"}, {"topics": model.topics * np.nan}, {"names": ["a"]}):
        replace(model, **change).save("changed.zip")
        assert "changed.zip is damaged" in refusal(
            "topics", "predict", "icter", "-m", "changed.zip"
        )


def test_no_output_replaces_an_input(refusal, fitted):
    Path("folder").mkdir()
    Path("folder/a.txt").write_text("icter")
    predict = ("topics", "predict", "-m", "out", "-f", "folder", "--notes", "notes.csv", "-o")
    for target in ("out/model.zip", "folder/a.txt", "notes.csv"):
        assert "is the input" in refusal(*predict, target)
    Path("folder/topics.csv").symlink_to("../out/model.zip")
    assert "is the input" in refusal("topics", "report", "notes.csv", "-m", "out", "-o", "folder")
    assert len(list(Path("folder").iterdir())) == 2


def test_the_files_of_a_fit_change_together(ro_nlp, fitted, monkeypatch):
    def files():
        return {path.name: path.read_bytes() for path in Path("out").iterdir()}

    before, synced, fit = files(), [], ("topics", "fit", "notes.csv", "-o", "out", "-k", 2)

    def fill_the_disk(file):
        synced.append(file)
        if len(synced) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_the_disk)
        assert "cannot write out/model.zip" in ro_nlp(*fit).err
    assert files() == before

    def interrupt_once(draft, target):
        draft.rename(target)
        if target.name == "model.zip":
            os.kill(os.getpid(), signal.SIGTERM)

    monkeypatch.setattr(Path, "replace", interrupt_once)
    assert "interrupted" in ro_nlp(*fit).err
    assert files().keys() == before.keys()
    assert all(files()[name] != before[name] for name in before)


def test_a_column_of_names_stays_out_of_the_model(ro_nlp):
    rows = [
        f'"vulpe are {note}",Vulpe Ana' if at < 9 else f'"{note}",' for at, note in enumerate(NOTES)
    ]
    Path("notes.csv").write_text("\n".join(["text,Nume și prenume", *rows]), encoding="utf-8")
    assert ro_nlp("topics", "fit", "notes.csv", "-o", "out").status == 0
    assert b"vulp" not in Path("out/model.zip").read_bytes()


def test_the_report_hides_names_in_quotations_and_file_names(ro_nlp):
    Path("fise").mkdir()
    for at, note in enumerate(NOTES[:30]):
        text = f"NEGRU ION, adus de popa. Scaun negru, fără sânge. {note}"
        Path("fise", f"Hagiopol {at}.txt").write_text(text, encoding="utf-8")
    for command in ["fit"], ["report", "-m", "out"]:
        assert ro_nlp("topics", *command, "fise", "-o", "out").status == 0
        page = Path("out/report.html").read_text(encoding="utf-8")
        assert "[…] […], adus de […]. Scaun negru, fără sânge." in page
        assert "Hagiopol" not in page


def test_a_note_past_the_limit_is_refused_before_the_model_is_read(refusal):
    Path("a.txt").write_text("a" * 1_000_001)
    assert "1,000,000 characters" in refusal("topics", "predict", "-f", "a.txt", "-m", "none")
    assert "4 MB" in refusal("topics", "predict", "-m", "none", stdin=b"a" * 4_000_001)
