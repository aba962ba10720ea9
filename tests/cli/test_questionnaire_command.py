import csv
import json
import os
import random
import zipfile
from pathlib import Path

import pytest

from spacy_ro_components.medical.questionnaire.model import QuestionnaireModel
from spacy_ro_components.models.weights import Weights

HEADER = ["Nr. crt.", "Nume", "Vârstă", "Sex", "Mediu", "1. Ridic tonul", "Q2", "Q3", "Stres"]
AGREEMENT = ["Dezacord total", "Dezacord", "Neutru", "Acord", "Acord total"]
FIT = ("questionnaire", "fit", "--target", "stres", "--folds", "2")


def respondents(count=36):
    """Sorted by class, which only the first item tells."""
    draw = random.Random(0)
    for at in range(count):
        is_stressed = at >= 2 * count // 3
        yield [
            *(at + 1, f"=Persoana{at}", draw.randint(20, 60) + 0.5, draw.choice("MF")),
            *(draw.choice(["urban", "rural"]), "da" if is_stressed else "nu"),
            *(draw.choice([*AGREEMENT, ""]), draw.randint(1, 5)),
            "ridicat" if is_stressed else "scăzut",
        ]


def save(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def read_rows(name):
    with Path(name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_compare_save_and_predict(ro_nlp, refusal):
    save("a.csv", [HEADER, *respondents()])
    found = json.loads(ro_nlp(*FIT, "a.csv", "-o", "m.zip", "--json", "--positive", "RIDICAT").out)
    assert len(found["classifiers"]) == 7
    assert found["other_columns"] == ["Nr. crt.", "Nume"]
    assert found["items"][0]["name"] == "1. Ridic tonul"
    assert found["classifiers"][found["best"]]["confusion"] == [[24, 0], [0, 12]]
    baseline = found["classifiers"]["majority baseline"]
    assert (baseline["sensitivity"], baseline["specificity"]) == (0, 1)
    with zipfile.ZipFile("m.zip") as archive:
        assert {Path(name).suffix for name in archive.namelist()} == {".json", ".npy"}
    assert b"ersoana" not in Path("m.zip").read_bytes()

    header = ["q3", "q2", "1. ridic tonul", "mediu", "sex", "varsta", "nume"]
    new = [[2, "", "TRUE", "altul", "femeie", 30, "=A1"], [2, "acord", "Nu", "", "M", "", "B"]]
    save("new.csv", [header, *new, [""] * 6 + ["C"]])
    assert ro_nlp("questionnaire", "predict", "new.csv", "-m", "m.zip", "-o", "p.csv").status == 0
    rows = read_rows("p.csv")
    assert [row["predicted Stres"] for row in rows] == ["ridicat", "scăzut", ""]
    assert rows[0]["nume"] == "'=A1"
    assert "1,ridicat,0." in ro_nlp("questionnaire", "predict", "new.csv", "-m", "m.zip").out
    save("less.csv", [header[1:], new[0][1:]])
    assert 'no column "Q3"' in refusal("questionnaire", "predict", "less.csv", "-m", "m.zip")
    assert "is damaged" in refusal("questionnaire", "predict", "new.csv", "-m", "new.csv")


def test_a_romanian_table_gives_the_same_report(ro_nlp):
    lines = [";".join(map(str, row)).replace(".5", ",5") for row in [HEADER, *respondents()]]
    Path("ro.csv").write_bytes("\r\n".join(["Chestionar 2024", ";;", *lines, ""]).encode("cp1250"))
    clean = ro_nlp(*FIT, save("a.csv", [HEADER, *respondents()]))
    assert "specificity" in clean.out
    assert ro_nlp(*FIT, "ro.csv") == clean


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (list(respondents()), ["--target", "stil"], 'no column "stil"'),
        (list(respondents()), ["--positive", "mediu"], 'no class "mediu"'),
        (list(respondents()), ["--classifier", "x"], "choose among logistic regression"),
        (list(respondents()), ["--target", "nume"], "2 to 20 classes, and has 36"),
        (list(respondents(6)), [], "too few rows: 6"),
        (list(respondents())[:25], [], 'class "ridicat" of "stres" has too few rows: 1'),
        (list(respondents())[:24], [], "and has 1"),
        ([], [], "is empty"),
    ],
)
def test_fit_refuses(refusal, rows, options, message):
    assert message in refusal(*FIT, save("a.csv", [HEADER, *rows]), *options)


def test_k_nn_is_saved_only_by_name(ro_nlp):
    draw = random.Random(0)
    points = [(draw.random(), draw.random()) for _ in range(200)]
    rows = [(x, y, "da" if abs(x - y) < 0.3 else "nu") for x, y in points]
    fit = (*FIT, save("a.csv", [["x", "y", "stres"], *rows]), "-o", "m.zip")
    assert "k-NN is chosen only by --classifier" in ro_nlp(*fit).out
    assert b"points.npy" not in Path("m.zip").read_bytes()
    assert "holds respondents' answers" in ro_nlp(*fit, "--classifier", "k-nn").err
    assert b"points.npy" in Path("m.zip").read_bytes()


def test_a_damaged_or_newer_classifier_is_refused(ro_nlp, refusal):
    ro_nlp(
        *FIT,
        save("a.csv", [HEADER, *respondents()]),
        "-o",
        "m.zip",
        "--classifier",
        "random forest",
    )
    predict = ("questionnaire", "predict", "a.csv", "-m")
    assert "is the input" in refusal(*predict, "m.zip", "-o", "m.zip")
    model = QuestionnaireModel.load("m.zip")
    model.arrays["children"][-1] = 10**6
    model.save("m.zip")
    assert "m.zip is damaged" in refusal(*predict, "m.zip")
    Path("m.zip").write_bytes(Weights().to_bytes(kind="ro_questionnaire", version=2))
    assert "m.zip is in version 2" in refusal(*predict, "m.zip")


def test_each_item_is_reversed_over_its_own_range(ro_nlp):
    Path("a.csv").write_text("Q1,Q2,Q3,Q4\n2,1,moderat,sever\n")
    Path("key.csv").write_text("scale,items,min,max\na,1R,0,4\nA.,2R,0,1\nb,3 4,,\n")
    ro_nlp("questionnaire", "score", "a.csv", "--key", "key.csv", "-o", "s.csv")
    assert [read_rows("s.csv")[0][scale] for scale in "ab"] == ["2.0", "5.0"]


ANSWERS = """Q1;Q2;Q3;Q4;Q5;stres;oraș
5;4;1;1;2;scăzut;Iași
4;;2;2;2;scăzut;Iași
3;3;3;3;3;mediu;Cluj
1;2;5;5;4;ridicat;Cluj
2;;;4;4;ridicat;Cluj
"""


@pytest.mark.parametrize(
    "key",
    [
        'scale,items\nasertiv,"1, 2, 3R"\nagresiv,4-5\n',
        "Cheie\nStil;Itemi\nasertiv;Q1 Q2 -Q3\nagresiv;q4, q5\n",
        "scale;items\nasertiv;1-2, 3-3R\nagresiv;Q4 - Q5\n",
        "item;scala;invers\n1;asertiv;\n2;Asertiv;nu\n3;asertiv;da\nQ4;agresiv;\n5;agresiv;\n",
    ],
)
def test_scales(ro_nlp, key):
    Path("a.csv").write_text(ANSWERS, encoding="utf-8")
    Path("key.csv").write_text(key, encoding="utf-8")
    score = ("questionnaire", "score", "a.csv", "--key", "key.csv", "--range", 1, 5, "--relate")
    found = json.loads(ro_nlp(*score, "stres", "-o", "s.csv", "--json").out)
    rows = read_rows("s.csv")
    assert [row["asertiv"] for row in rows] == ["14.0", "12.0", "9.0", "4.0", ""]
    assert [row["dominant"] for row in rows] == [
        *["asertiv"] * 2,
        "asertiv + agresiv",
        "agresiv",
        "",
    ]
    assert found["scales"]["agresiv"]["means"] == {"scăzut": 3.5, "mediu": 6, "ridicat": 8.5}
    assert found["scales"]["agresiv"]["statistic"] > 0.9
    assert found["dominant"]["asertiv"]["groups"]["scăzut"] == 2
    assert "Kruskal" in ro_nlp(*score, "oras").out


@pytest.mark.parametrize(
    ("key", "options", "message"),
    [
        ("scale,items\na,9", [], 'no column "9"'),
        ("scale,items\na,1.2", [], 'no column "1.2"'),
        ("scale,weight\na,1", [], 'no column "items"'),
        ("scale,items,pondere\na,1,2", [], 'cannot have the column "pondere"'),
        ("scale,items\na,1 1", [], "Q1 is repeated"),
        ("scale,items\na,oraș", [], '"Iași" is not a number'),
        ("scale,items\na,1R", ["--range", 0, 4], 'row 2, column "Q1": 5 is outside'),
        ("scale,items\na,1R", [], "give them as in --range 1 5"),
        ("scale,items,min,max\na,1R,5,", [], "needs a min that is under its max"),
        ('scale,items\na,","', [], "needs both a scale and its items"),
        ("scale,items\na,1", ["-o", "key.csv"], "is the input"),
    ],
)
def test_score_refuses(refusal, key, options, message):
    Path("a.csv").write_text(ANSWERS, encoding="utf-8")
    Path("key.csv").write_text(key, encoding="utf-8")
    assert message in refusal("questionnaire", "score", "a.csv", "--key", "key.csv", *options)


@pytest.mark.skipif("RO_PIPELINE_DATA" not in os.environ, reason="needs RO_PIPELINE_DATA")
def test_the_divorce_questionnaire(ro_nlp):
    path = Path(os.environ["RO_PIPELINE_DATA"], "eval/divorce_questionnaire/dataset.csv")
    found = json.loads(ro_nlp("questionnaire", "fit", path, "--target", "Class", "--json").out)
    assert found["classifiers"][found["best"]]["accuracy"] > 0.95
