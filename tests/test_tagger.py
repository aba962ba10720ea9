"""ro_tagger and ro_lemmatizer: the shipped weights, and training new ones."""

import os
import unicodedata
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed

from spacy_ro_components.linguistics.edits import derivation
from spacy_ro_components.linguistics.tagsets import corpus_tag, root_pos
from spacy_ro_components.models.morphology.guesser import Guesser
from spacy_ro_components.training.treebank import treebank_reader
from spacy_ro_components.training.treebank_scores import score_treebank

TREEBANK = """\
1	Fetele	fată	NOUN	Ncfpry	Number=Plur	0	root	_	_
2	merg	merge	VERB	Vmip3p	Mood=Ind	1	dep	_	SpaceAfter=No
3	.	.	PUNCT	PERIOD	_	1	dep	_	_

1	Ana	Ana	PROPN	Np	_	0	root	_	_
2	e	fi	AUX	Vaip3s	Mood=Ind	1	dep	_	_
3	acasă	acasă	ADV	Rgp	_	1	dep	_	SpaceAfter=No
4	.	.	PUNCT	PERIOD	_	1	dep	_	_
"""


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("ro_pipeline", enable=["ro_tagger", "ro_lemmatizer"])


@pytest.fixture
def treebank(tmp_path):
    path = tmp_path / "tiny.conllu"
    path.write_text(TREEBANK, encoding="utf-8")
    return path


def analyses(doc):
    return [(token.tag_, token.lemma_) for token in doc if token.tag_ != "_SP"]


def test_every_layer_of_one_word(nlp):
    word = nlp("Copilăria a trecut.")[0]
    assert (word.tag_, word._.ctag, word._.rpos, word.pos_) == ("Ncfsry", "NSRY", "N", "NOUN")
    assert str(word.morph) == "Case=Acc,Nom|Definite=Def|Gender=Fem|Number=Sing"


@pytest.mark.parametrize(
    ("text", "index", "pos", "lemma"),
    [
        ("Am pus sare în supă.", 2, "NOUN", "sare"),
        ("Pisica sare peste gard.", 1, "VERB", "sări"),
        ("Ea poartă o rochie.", 1, "VERB", "purta"),
        ("Am văzut o poartă veche.", 3, "NOUN", "poartă"),
        ("Se-ntoarce acasă.", 1, "VERB", "întoarce"),
        ("Capitala României este mare.", 1, "PROPN", "România"),
        ("Ei zglobificau totul.", 1, "VERB", "zglobifica"),
        ("Prețul zglobificatoarelor a crescut.", 1, "NOUN", "zglobificator"),
        ("L-a citit pe M. Preda.", 4, "NOUN", "M."),
    ],
)
def test_context_and_unknown_words(nlp, text, index, pos, lemma):
    word = nlp(text)[index]
    assert (word.pos_, word.lemma_) == (pos, lemma)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dl. Pop a citit art. 5 din lege.", "Unde mergi?", "Acasă!"],
        ["Un titlu fără punct", "\n\nși textul de sub el"],
        ["Un titlu", "\r\n \r\naltul"],
        ["\n\nGuvernul a aprobat ieri\nbugetul pe anul viitor.", "Legea merge la vot."],
    ],
)
def test_sentences(nlp, sentences):
    found = [sentence.text.strip() for sentence in nlp(" ".join(sentences)).sents]
    assert found == [sentence.strip() for sentence in sentences]


def test_given_boundaries_stand_and_the_rest_are_found(nlp):
    doc = nlp.make_doc("Ana vine. Ion pleacă. Maria doarme acum.")
    doc[3].is_sent_start, doc[8].is_sent_start = False, True
    assert [sentence.start for sentence in nlp(doc).sents] == [0, 6, 8]


def test_a_parse_keeps_its_sentences(nlp):
    words = ["Vin", ".", "Ana", "pleacă", "."]
    doc = nlp(Doc(nlp.vocab, words, heads=[0] * 5, deps=["ROOT"] + ["dep"] * 4))
    assert len(list(doc.sents)) == 1
    assert doc[3].pos_ == "VERB"


def test_without_overwrite_given_annotation_stays():
    nlp = spacy.blank("ro")
    for name in ("ro_tagger", "ro_lemmatizer"):
        nlp.add_pipe(name, config={"overwrite": False})
    doc = nlp(Doc(nlp.vocab, ["Fetele", "citeau"], tags=["X", ""], lemmas=["mine", ""]))
    assert analyses(doc) == [("X", "mine"), ("Vmii3p", "citi")]


def test_other_encodings_of_a_text_give_the_same(nlp):
    text = "Știința își găsește locul în țară."
    cedillas = text.translate(str.maketrans("șțȘ", "şţŞ"))
    for variant in (cedillas, unicodedata.normalize("NFD", text), f"\ufeff{text}\r\n"):
        assert analyses(nlp(variant)) == analyses(nlp(text))


def test_a_long_doc_is_tagged_alike_throughout(nlp):
    doc = nlp("Fetele au citit cărțile din bibliotecă. " * 200)
    assert len(list(doc.sents)) == 200
    assert analyses(doc) == analyses(doc[:7]) * 200


def test_odd_tokens_get_a_tag_and_a_lemma(nlp):
    words = ["a" * 100_000, "-", "--", "İ", "ß", "\u0301", "\u200b", "🙂", "-n", "i"]
    assert all(token.tag_ and token.lemma_ for token in nlp(Doc(nlp.vocab, words)))


@pytest.mark.parametrize(
    ("msd", "ctag", "rpos"),
    [
        ("Ncms-n", "NSN", "N"),
        ("Npfsoy", "NP", "N"),
        ("Afpfsrn", "ASN", "A"),
        ("Vmp--pf", "VPPF", "V"),
        ("Va--3s", "VA3S", "V"),
        ("Pp3-sd--y-----w", "PPSD", "P"),
        ("I", "I", "I"),
        ("COMMA", "COMMA", "Z"),
        ("_SP", None, None),
        ("", None, None),
    ],
)
def test_reduced_tags(msd, ctag, rpos):
    assert (corpus_tag(msd), root_pos(msd)) == (ctag, rpos)


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("Fetele", "fată"),
        ("ROMÂNIEI", "România"),
        ("iPhone", "iPhone"),
        ("UE", "Uniunea_Europeană"),
    ],
)
def test_a_derivation_gives_its_lemma(word, lemma):
    edit, casings = derivation(word, lemma)
    assert {edit.apply(word, casing) for casing in casings} == {lemma}


def test_the_guesser_keeps_exceptions_and_generalises():
    guesser = Guesser.learn(
        {"casele": 1, "mesele": 1, "ele": 2, "lucrez": 3, "visez": 3, "orez": 4}
    )
    assert [guesser(word) for word in ("ele", "orez", "oasele", "dansez", "om")] == [2, 4, 1, 3, 0]


@pytest.mark.parametrize("encoder", ["ro.BiLSTMEncoder.v1", "ro.CNNEncoder.v1"])
def test_training_fits_a_tiny_treebank(encoder, treebank, tmp_path):
    pytest.importorskip("torch")
    fix_random_seed(0)
    nlp = spacy.blank("ro")
    model = {"encoder": {"@architectures": encoder, "width": 32, "depth": 2}}
    nlp.add_pipe("ro_tagger", config={"model": model})
    nlp.add_pipe("ro_lemmatizer")
    examples: list[Example] = list(treebank_reader(treebank)(nlp)) * 8
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path / "model")
    scores = score_treebank(spacy.load(tmp_path / "model"), treebank)
    assert set(scores["text"].values()) == {100}


def test_scores_count_only_what_is_right(treebank):
    scores = score_treebank(spacy.blank("ro"), treebank)["text"]
    assert (scores["tokens"], scores["xpos"], scores["sentences"]) == (100, 0, 0)


@pytest.mark.skipif("RO_DATA" not in os.environ, reason="needs the treebank")
def test_accuracy_on_the_treebank(nlp):
    path = Path(os.environ["RO_DATA"], "open/ud_rrt/ro_rrt-ud-dev.conllu.xz")
    scores = score_treebank(nlp, path)
    assert scores["gold_words"]["xpos"] > 97
    assert scores["gold_words"]["lemma"] > 97.8
    assert scores["text"]["tokens"] > 99.6
