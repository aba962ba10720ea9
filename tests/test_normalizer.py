"""ro_normalizer on the model-written cases in normalizing/, and as a spaCy component."""

import csv
import re
import unicodedata
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_ro_components.pipeline.normalizer import spoken_text


def read_cases(name):
    with (Path(__file__).parent / "normalizing" / name).open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["text"]: row["spoken"].split(" | ") for row in rows}


FILES = {name: read_cases(name) for name in ("readings.tsv", "more_readings.tsv")}
CASES = {text: readings for cases in FILES.values() for text, readings in cases.items()}


@pytest.fixture(scope="module")
def alone():
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_normalizer")
    return nlp


@pytest.fixture(scope="module")
def shipped():
    return spacy.load("ro_pipeline")


def letters(text):
    return re.sub(r"[\W_]", "", text.lower())


def is_right(doc, text):
    return letters(spoken_text(doc)) in map(letters, CASES[text])


@pytest.mark.parametrize("text", CASES)
def test_reading_with_no_tags(alone, text):
    doc = alone(text)
    assert is_right(doc, text), spoken_text(doc)


@pytest.mark.parametrize("name", FILES)
def test_readings_after_the_trained_components(shipped, name):
    texts = list(FILES[name])
    docs = shipped.pipe(texts)
    wrong = [spoken_text(d) for d, text in zip(docs, texts, strict=True) if not is_right(d, text)]
    assert len(wrong) <= 0.03 * len(texts), wrong


def test_restored_diacritics_settle_agreement(shipped):
    assert spoken_text(shipped("Am citit 21 de carti in 2 saptamani.")) == (
        "Am citit douăzeci și una de cărți în două săptămâni."
    )


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.translate(str.maketrans("șțȘȚ", "şţŞŢ")),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"\ufeff{text}\r\n",
    ],
    ids=["decomposed", "cedillas", "no-break spaces", "BOM and CRLF"],
)
def test_the_way_of_typing_changes_nothing(alone, retype):
    def reading(text):
        spoken = unicodedata.normalize("NFC", spoken_text(alone(text)))
        return letters(spoken).translate(str.maketrans("şţ", "șț"))

    assert [text for text in CASES if reading(retype(text)) != reading(text)] == []


@pytest.mark.parametrize(
    ("number", "noun", "tag", "lemma", "spoken"),
    [
        ("2", "nuci", "Ncmp-n", "nuc", "doi"),
        ("2", "nuci", "Ncfp-n", "nucă", "două"),
        ("21", "mere", "Ncfp-n", "măr", "douăzeci și unu de"),
        ("21", "pere", "Ncfp-n", "pară", "douăzeci și una de"),
        ("21", "vine", "Vmip3s", "veni", "douăzeci și unu"),
    ],
)
def test_tags_and_lemmas_settle_agreement(alone, number, noun, tag, lemma, spoken):
    doc = Doc(alone.vocab, [number, noun], tags=["Mc-p-d", tag], lemmas=[number, lemma])
    assert alone(doc)[0]._.spoken == spoken


def test_each_token_has_its_share_and_an_absorbed_one_has_none(alone):
    words = ["Vezi", "art", ".", "5", ":", "$", "20", "sau", "2", "km", "."]
    doc = alone(Doc(alone.vocab, words, spaces=[1, 0, 1, 0, 1, 0, 1, 1, 1, 0, 0]))
    assert [token._.spoken for token in doc] == [
        *("Vezi", "articolul", "", "cinci", ":", "", "douăzeci de dolari"),
        *("sau", "doi", "kilometri", "."),
    ]
    assert spoken_text(doc) == "Vezi articolul cinci: douăzeci de dolari sau doi kilometri."


def test_a_full_stop_stays_only_where_it_ends_a_sentence(alone):
    doc = alone("Dl. Pop ia mere etc. Apoi\npleacă.")
    assert spoken_text(doc) == "domnul Pop ia mere etcetera. Apoi pleacă."


def test_tokens_carry_stress_marks_and_the_text_does_not(alone):
    doc = alone("PSD")
    assert (doc[0]._.spoken, spoken_text(doc)) == ("pe se de\u0301", "pe se de")


@pytest.mark.parametrize(("overwrite", "expected"), [(False, "doi zero"), (True, "douăzeci")])
def test_a_reading_set_by_the_user(overwrite, expected):
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_normalizer", config={"overwrite": overwrite})
    doc = nlp.make_doc("20")
    doc[0]._.spoken = "doi zero"
    assert spoken_text(nlp(doc)) == expected


def test_spoken_text_names_the_missing_component(alone):
    with pytest.raises(ValueError, match="ro_normalizer"):
        spoken_text(alone.make_doc("2 mere"))


def test_a_number_too_long_for_words_is_read_digit_by_digit(alone):
    assert letters(spoken_text(alone("7" * 5000))) == "șapte" * 5000
