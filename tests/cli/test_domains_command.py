import unicodedata
from pathlib import Path

import pytest
import spacy

FOLDERS = {
    "Sport": "Echipa a marcat trei goluri. Portarul a apărat un penalti.\nArbitrul a oprit tot.\n"
    "Echipa a pierdut meciul. Atacantul a marcat în prelungiri.\nPortarul a primit două goluri.",
    "grădină": "Udați roșiile seara.\nSemănați morcovii primăvara. Tăiați crengile uscate.\n"
    "Udați florile des.\nPlantați roșiile în mai. Săpați pământul și plantați florile.",
}
MEDICAL = "Pacienții cu diabet primesc insulină. Doza se ajustează după glicemie."


def write_folders(name, encode=str.encode):
    for domain, text in FOLDERS.items():
        Path(name, domain, "inner").mkdir(parents=True)
        Path(name, domain, "inner/text.TXT").write_bytes(encode(text))


def test_detect(ro_nlp):
    assert ro_nlp("domains", "detect", MEDICAL) == (0, "medical\n", "")
    assert ro_nlp("domains", "detect", "--sentences", stdin=MEDICAL).out.splitlines() == [
        "medical\tPacienții cu diabet primesc insulină.",
        "medical\tDoza se ajustează după glicemie.",
    ]


@pytest.mark.parametrize("classifier", ["linear", "arn"])
def test_train_and_use(ro_nlp, classifier):
    write_folders("texts")
    status, out, _ = ro_nlp("domains", "train", "texts", "-o", "mine", "--classifier", classifier)
    rows = [line.split("\t")[:3] for line in out.splitlines()[1:]]
    assert (status, rows) == (0, [["sport", "6", "1"], ["grădină", "6", "1"]])
    for text, domain in {"Echipa a marcat": "sport", "Hello there": "neutral"}.items():
        assert ro_nlp("domains", "detect", text, "--model", "mine").out == f"{domain}\n"
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_domain").from_disk("mine")
    assert nlp("udati florile")._.domain == "grădină"


def test_files_as_people_save_them_give_the_same_model(ro_nlp):
    encodings = [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("ș", "ş").replace("ț", "ţ").encode("cp1250"),
        lambda text: unicodedata.normalize("NFD", text).encode("utf-16"),
    ]
    for number, encode in enumerate(encodings):
        write_folders(f"texts{number}", encode)
        Path(f"texts{number}/Sport/._text.txt").write_bytes(b"\0\5\26\7")
        assert ro_nlp("domains", "train", f"texts{number}", "-o", f"model{number}").status == 0
    assert len({path.read_bytes() for path in Path().glob("model*/weights.zip")}) == 1


def test_other_files_are_reported_and_the_model_is_no_domain(ro_nlp):
    write_folders("texts")
    Path("texts/Sport/meci.docx").write_bytes(b"PK\0")
    for _ in range(2):
        status, _, err = ro_nlp("domains", "train", "texts", "-o", "texts/model")
        assert status == 0
        assert "meci.docx" in err


def test_refusals_leave_the_model_as_it_was(ro_nlp, refusal):
    write_folders("texts")
    ro_nlp("domains", "train", "texts", "-o", "mine")
    before = Path("mine/weights.zip").read_bytes()
    assert "nowhere" in refusal("domains", "train", "nowhere", "-o", "mine")
    assert "and has 1" in refusal("domains", "train", "texts/Sport", "-o", "mine")
    Path("texts/vreme").mkdir()
    assert "vreme needs 5" in refusal("domains", "train", "texts", "-o", "mine")
    Path("texts/vreme/a.txt").write_bytes(b"\0\1\2")
    assert "a.txt is not plain text" in refusal("domains", "train", "texts", "-o", "mine")
    assert Path("mine/weights.zip").read_bytes() == before


def test_detect_refusals(refusal):
    assert "empty" in refusal("domains", "detect", stdin=" \n")
    assert "weights.zip" in refusal("domains", "detect", "Salut", "--model", ".")
    Path("weights.zip").write_bytes(b"nothing")
    assert "damaged" in refusal("domains", "detect", "Salut", "--model", ".")
