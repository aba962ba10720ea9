"""Small made-up files, under the names that the manual's examples use."""

import json
import random
import re
import shutil
import zipfile
from functools import cache, partial
from pathlib import Path

from ro_tts_engine import Speaker

from .pages import ROOT

SENTENCES = [
    "Mâine mergem la țară cu doi prieteni.",
    "Trenul pleacă din gară la ora opt.",
    "Copiii se joacă în curtea școlii.",
]
STORY = "Prolog\n\nMaine mergem la tara.\n\nEpilog\n\nAm ajuns acasa.\n"
FINDINGS = [
    "greață vărsături arsuri stomac balonare gastrită epigastru ulcer",
    "icter prurit ficat ciroză ascită bilirubină hepatită transaminaze",
    "tuse dispnee raluri pneumonie expectorație bronșită astm plămân",
]
DOMAINS = {
    "sport/meciuri.txt": "portarul apărat penalti gol meci echipa arbitrul antrenorul",
    "retete/supe.md": "supa fierbe ceapa sare morcovi oala piper smântână",
    "neutral/altele.txt": "orașul munte râul istorie secol populație regiune clădire",
}


def make_samples(example):
    """Make each sample that the example names, in the working folder, unless it is there."""
    for name, make in SAMPLES.items():
        is_named = re.search(rf"(?<![\w./-]){re.escape(name)}(?![\w.-])", example)
        if is_named and not Path(name).exists():
            make(Path(name))


def copy_checkout():
    """The training examples run in a checkout, and some replace its weights."""
    left_out = shutil.ignore_patterns(".*", "output", "assets", "tests", "__pycache__")
    shutil.copytree(ROOT, ".", ignore=left_out, dirs_exist_ok=True)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def text_file(text):
    return partial(write, text=text)


def folder_of_text(path):
    write(path / "poveste.txt", STORY)


def treebank(path):
    shutil.copy(ROOT / "corpus" / path.name, path)


def epub(path):
    chapters = {"Prolog": "Maine mergem la tara.", "Epilog": "Am ajuns acasa."}
    items = "".join(f'<item id="{title}" href="{title}.xhtml"/>' for title in chapters)
    spine = "".join(f'<itemref idref="{title}"/>' for title in chapters)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml", '<container><rootfile full-path="book.opf"/></container>'
        )
        book.writestr(
            "book.opf",
            '<package xmlns="http://www.idpf.org/2007/opf">'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        )
        for title, text in chapters.items():
            page = f"<html><body><h1>{title}</h1><p>{text}</p></body></html>"
            book.writestr(f"{title}.xhtml", page)


@cache
def speaker():
    return Speaker()


def recording(path, text="Chiar vii mâine?", **options):
    speaker().speak(text, **options).save(path)


def recordings(path, **options):
    write(path / "metadata.csv", "".join(f"{n}|{text}\n" for n, text in enumerate(SENTENCES)))
    (path / "wavs").mkdir()
    for number, text in enumerate(SENTENCES):
        recording(path / f"wavs/{number}.wav", text, **options)


def listeners_answers(path):
    key = json.loads(Path("test/key.json").read_text(encoding="utf-8"))
    about = {"format": "listening answers", "version": key["version"], "test": key["test"]}
    for rating in 90, 100:
        answers = {"session": str(rating), "answers": dict.fromkeys(key["clips"], rating)}
        write(path / f"{rating}.json", json.dumps(about | answers))


def domains(path):
    draw = random.Random(0)
    for name, vocabulary in DOMAINS.items():
        lines = (" ".join(draw.sample(vocabulary.split(), 5)).capitalize() for _ in range(20))
        write(path / name, "".join(f"{line}.\n" for line in lines))


def workbook(path, rows):
    import openpyxl

    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def notes(path):
    draw = random.Random(0)
    rows = [
        [number, ", ".join(draw.sample(FINDINGS[number % 3].split(), 5)), draw.randint(1, 5)]
        for number in range(18)
    ]
    workbook(path, [["id", "observatii", "raspuns"], *rows])


def respondents():
    draw = random.Random(0)
    yield [*(f"Q{item}" for item in range(1, 15)), "stres"]
    for stress, lowest in [("da", 3), ("nu", 1)] * 5:
        yield [*(draw.randint(lowest, lowest + 2) for _ in range(14)), stress]


def new_respondents(path):
    write(path, "".join(",".join(map(str, row[:-1])) + "\n" for row in respondents()))


SAMPLES = {
    **dict.fromkeys(["said.txt", "dev.txt", "test.txt"], text_file("\n".join(SENTENCES))),
    **dict.fromkeys(["train.conllu", "dev.conllu", "test.conllu"], treebank),
    **dict.fromkeys(["texte", "carti"], folder_of_text),
    **dict.fromkeys(["recordings", "natural"], recordings),
    "heard.txt": text_file("\n".join(SENTENCES).replace("opt", "nouă")),
    "carte.txt": text_file(STORY),
    "carte.epub": epub,
    "film.srt": text_file("1\n00:00:01,000 --> 00:00:03,000\nMaine mergem la tara.\n"),
    "letter.txt": text_file("The train leaves at eight.\n"),
    "pairs.tsv": text_file(f"The train leaves the station at eight.\t{SENTENCES[1]}\n"),
    "me.wav": partial(recording, speed=0.9),
    "synthetic.wav": recording,
    "interviu.mp3": partial(recording, text=SENTENCES[0]),
    "system-a": partial(recordings, pitch=2),
    "answers/": listeners_answers,
    "domenii": domains,
    "fise.xlsx": notes,
    "raspunsuri.xlsx": lambda path: workbook(path, respondents()),
    "noi.csv": new_respondents,
}
