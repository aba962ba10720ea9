"""ro_tagger and ro_lemmatizer, with the shipped weights."""

import unicodedata

import pytest
import spacy
from spacy.tokens import Doc

from spacy_ro_components.linguistics.edits import derivation
from spacy_ro_components.linguistics.tagsets import corpus_tag, root_pos
from spacy_ro_components.models.morphology.guesser import Guesser


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("ro_pipeline", enable=["ro_tagger", "ro_lemmatizer"])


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
        ("A cumpărat un DVD nou.", 3, "NOUN", "DVD"),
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


@pytest.mark.parametrize(("word", "lemma", "other"), [("e", "fi", "mare"), ("l.", "litera", "dl.")])
def test_an_edit_of_a_whole_word_fits_no_other(word, lemma, other):
    edit, _ = derivation(word, lemma)
    assert edit.fits(word)
    assert not edit.fits(other)


def test_the_guesser_keeps_exceptions_and_generalises():
    guesser = Guesser.learn(
        {"casele": 1, "mesele": 1, "ele": 2, "lucrez": 3, "visez": 3, "orez": 4}
    )
    assert [guesser(word) for word in ("ele", "orez", "oasele", "dansez", "om")] == [2, 4, 1, 3, 0]
