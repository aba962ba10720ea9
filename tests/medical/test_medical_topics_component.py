import lzma
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_ro_components.medical.text import lemmas
from spacy_ro_components.medical.topics.model import TopicModel
from spacy_ro_components.training.medical_topics import train

ROOT = Path(__file__).parents[2]
NOTE = "Bolnav cu fibrilatie atriala si palpitatii, fara diabet."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_medical_topics")
    return nlp


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        (NOTE, "Tulburări de ritm"),
        ("Hipotiroidism cu TSH crescut, sub levotiroxină.", "Tiroidă"),
        ("Diabet zaharat de tip 2, cu neuropatie diabetica.", "Diabet zaharat"),
    ],
)
def test_the_shipped_model(nlp, text, topic):
    names, weights = zip(*nlp(text)._.medical_topics, strict=True)
    assert names[0] == topic
    assert list(weights) == sorted(weights, reverse=True)
    assert 0.5 < sum(weights) <= 1.001


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12 345!",
        "Mâine mergem la țară cu doi prieteni.",
        "Celula de criză a guvernului a analizat deficitul bugetar.",
        "Febra cumpărăturilor a cuprins orașul.",
        "Nu are diabet sau hipertensiune.",
    ],
)
def test_other_text_gets_no_topics(nlp, text):
    assert nlp(text)._.medical_topics == []


def test_copies_and_batches_agree(nlp):
    expected = nlp(NOTE)._.medical_topics
    from_bytes = type(nlp).from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert [doc._.medical_topics for doc in copy.pipe(["", NOTE])] == [[], expected]
    stored = DocBin(docs=[nlp(NOTE)], store_user_data=True).to_bytes()
    assert list(next(DocBin().from_bytes(stored).get_docs(nlp.vocab))._.medical_topics) == expected


def test_threads_share_the_component(nlp, monkeypatch):
    words = ["tiroida", "palpitatii", "insulina", "varsaturi", "hipoacuzie", "statina", "dispnee"]
    texts = [f"Bolnav cu {one} si {other}" for one in words for other in words]
    monkeypatch.setitem(lemmas._remembered, "ro", {})
    expected = [doc._.medical_topics for doc in nlp.pipe(texts)]
    monkeypatch.setitem(lemmas._remembered, "ro", {})
    with ThreadPoolExecutor(8) as threads:
        assert [doc._.medical_topics for doc in threads.map(nlp, texts)] == expected


def test_it_needs_no_extra():
    script = f"""
import sys
from concurrent.futures import ThreadPoolExecutor
sys.modules.update(dict.fromkeys(["gensim", "sklearn", "scipy", "openpyxl", "wordfreq", "torch"]))
import spacy
nlp = spacy.load("ro_pipeline")
nlp.add_pipe("ro_medical_topics")
assert nlp({NOTE!r})._.medical_topics
from spacy_ro_components.cli.main import main
sys.argv = "ro-nlp topics fit README.md -o out".split()
main()
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT
    )
    assert result.stderr.endswith('pip install "ro-pipeline[medical]"\n')
    assert result.stderr.count("\n") == 1


def test_training_spreads_a_name_to_the_words_beside_its_guides(tmp_path):
    config = (ROOT / "configs/medical_topics.cfg").read_text(encoding="utf-8").split("[topics]")[0]
    (tmp_path / "topics.cfg").write_text(f'{config}[topics]\nFicat = "icter"\nCap = "cefalee"')
    lines = [f"{text} {at}." for text in ("Icter, prurit", "Cefalee, vertij") for at in range(15)]
    (tmp_path / "medical.txt.xz").write_bytes(lzma.compress("\n".join(lines).encode()))
    train(tmp_path / "topics.cfg", tmp_path, tmp_path)
    model = TopicModel.load(tmp_path / "romanian.zip")
    assert model.names == ["Ficat", "Cap"]
    assert model.transform(model.analyse(["prurit", "vertij"])).argmax(axis=1).tolist() == [0, 1]
