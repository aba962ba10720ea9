import os
import unicodedata
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Token

from spacy_ro_components.linguistics.letters import standardize, strip_diacritics
from spacy_ro_components.models.diacritics.restorer import Restorer
from spacy_ro_components.training.diacritics.corpus import read_sentences
from spacy_ro_components.training.diacritics.scores import score_texts

RESTORER = Restorer.load()
DATA = os.environ.get("RO_PIPELINE_DATA")


def restore(text):
    return RESTORER.restore([text])[0]


@pytest.mark.parametrize(
    "right",
    [
        "Mâine mergem la țară.",
        "Țara noastră are munți înalți.",
        "Casa bunicii este o casă veche.",
        "Știu că vrea să lucreze ca medic.",
        "Mama sa vrea să plece.",
        "Vă rog să așteptați, trenul va sosi în curând.",
        "S-a întors într-o zi și mi-a spus adevărul.",
        "ATENȚIE, SE ÎNCHID UȘILE!",
        "Ștefan locuiește în Târgu Mureș.",
        "ce faci mâine? vii și tu în oraș",
        "Dezinstituționalizările continuă.",
    ],
)
def test_restores_and_then_changes_nothing(right):
    assert restore(strip_diacritics(right)) == right
    assert restore(right) == right


def test_completes_partly_marked_text():
    assert restore("Mâine mergem la țara si ne intoarcem tarziu.") == (
        "Mâine mergem la țară și ne întoarcem târziu."
    )


def test_believes_a_writer_who_types_diacritics():
    for verb in "cânta", "cântă":
        text = f"Fata {verb} în grădină și bătrânul își bea ceaiul."
        assert restore(text) == text


def test_a_long_decomposed_text_is_composed_throughout():
    right = "Știu că ești în țară. " * 500
    assert standardize(unicodedata.normalize("NFD", right)) == right


def test_cedillas_and_decomposed_letters_become_standard():
    assert restore(unicodedata.normalize("NFD", "Ştiu că eşti în ţară.")) == "Știu că ești în țară."


@pytest.mark.parametrize(
    "kept",
    [
        "https://tara.ro/maine?si=1",
        "www.stiri.ro",
        "stefan.tara@posta.ro",
        "/home/stefan/carti",
        r"C:\Carti\maine",
        "stiri.txt",
        "#maine",
        "@stefan",
        "`maine si tara`",
        "numar_carti",
        "in vitro",
        "tel. 021 555 0100",
        '"Alice in Wonderland"',
    ],
)
def test_leaves_what_is_not_romanian_prose(kept):
    assert restore(f"Maine citim despre {kept} si plecam.") == (
        f"Mâine citim despre {kept} și plecăm."
    )


@pytest.mark.parametrize(
    "foreign",
    [
        "The man in the house sat in a chair.",
        "Si trova in una casa vicino alla stazione.",
        "Si quieres, vamos a la casa de mi hermana.",
        "Si tu veux, on va dans sa maison.",
        "Ich wohne in einer kleinen Stadt.",
        "Bu akşam arkadaşım ile şehir merkezine gidiyorum.",
        "for tara in tari:",
    ],
)
def test_leaves_another_language(foreign):
    assert restore(foreign) == foreign
    assert restore(f"Maine mergem la tara.\n{foreign}") == f"Mâine mergem la țară.\n{foreign}"


def test_terminal_colours_are_not_part_of_a_word():
    assert restore("\x1b[1;32mStiu ca vii.\x1b[0m") == "\x1b[1;32mȘtiu că vii.\x1b[0m"


def test_texts_in_a_batch_do_not_affect_each_other():
    texts = ["Casa e mare si fata canta", "", "în grădină și în casă", "in the house", "Tara"]
    assert RESTORER.restore(texts) == [restore(text) for text in texts]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_text_longer_than_a_passage(gap):
    assert restore(f"Maine mergem la tara.{gap}" * 2500) == f"Mâine mergem la țară.{gap}" * 2500


PIECES = st.sampled_from(
    [*"aistAISTăâîșțşŢ\u0306\u0326\u00adİßſǅ²Ⅷ \n\r\v\t.-`1", "tara", "si ", "in ", "a" * 31]
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(PIECES | st.characters(), max_size=25).map("".join))
def test_only_ever_adds_diacritics(text):
    restored = restore(text)
    for before, after in zip(standardize(text), standardize(restored), strict=True):
        assert before in (after, strip_diacritics(after))


WORDS = "Fata canta în grădină si batranul își bea ceaiul. Maine tara, că sa casa e mare? the in"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([f"{word} " for word in WORDS.split()]) | PIECES, max_size=25))
def test_a_second_pass_changes_nothing(pieces):
    restored = restore("".join(pieces))
    assert restore(restored) == restored


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_diacritics", first=True)
    return nlp


def test_the_component_keeps_the_original_text(nlp):
    doc = nlp("Maine  mergem la tara.\n")
    assert (doc.text, doc._.original_text) == (
        "Mâine  mergem la țară.\n",
        "Maine  mergem la tara.\n",
    )
    assert nlp(doc) is doc
    assert doc._.original_text == "Maine  mergem la tara.\n"


def test_annotation_follows_words_that_get_shorter(nlp):
    Token.set_extension("note", default=None, force=True)
    words = [unicodedata.normalize("NFD", "Mâine"), "plecam", "acasa"]
    before = Doc(nlp.vocab, words, heads=[1, 1, 1], deps=["advmod", "ROOT", "advmod"])
    before[2]._.note = "here"
    before.spans["places"] = [before[2:]]
    doc = nlp(before)
    assert [token._.note for token in doc] == [None, None, "here"]
    assert (doc.spans["places"][0].text, doc[0].text, doc[0].head.i) == ("acasă", "Mâine", 1)
    Token.remove_extension("note")


@pytest.mark.skipif(DATA is None, reason="RO_PIPELINE_DATA is not set")
@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("open/ud_rrt/ro_rrt-ud-test.conllu.xz", 0.990),
        ("eval/flores200/devtest.en-ro.tsv", 0.993),
        ("open/ud_simonero/ro_simonero-ud-dev.conllu.xz", 0.983),
    ],
)
def test_accuracy(name, least):
    right = read_sentences(Path(DATA, name))
    for texts, share in (map(strip_diacritics, right), least), (right, 0.9995):
        assert score_texts(zip(RESTORER.restore(texts), right, strict=True))["words"] >= share
