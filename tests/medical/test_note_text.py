import textwrap
import unicodedata

import pytest

from spacy_ro_components.medical.text.analysis import analyse, guess_language, terms_of
from spacy_ro_components.medical.text.privacy import excerpt, hide_identifiers


def terms(text, language="ro"):
    return set(terms_of(analyse([text], language)[0]))


def check(text, affirmed, denied, language):
    found = terms(text, language)
    assert terms(affirmed, language) <= found
    assert not terms(denied, language) & found
    assert all(terms(word, language) for word in f"{affirmed},{denied}".split(",") if word)


@pytest.mark.parametrize(
    ("text", "affirmed", "denied"),
    [
        ("Tuse, fara febra.", "tuse", "febră"),
        ("TUSE, FĂRĂ FEBRĂ", "tuse", "febră"),
        (
            "Neagă dispneea, durerea sau palpitațiile, dar acuză cefalee.",
            "cefalee",
            "dispnee,palpitații",
        ),
        ("Nu prezinta febra, frisoane, tuse. Icter.", "icter", "febră,frisoane,tuse"),
        ("Cu diabet, nu prezintă: febră, tuse", "diabet", "febră,tuse"),
        ("Cefalee, fara febra, greata, fotofobie", "cefalee,greață,fotofobie", "febră"),
        ("Fara febra, tuse productiva de 3 zile.", "tuse", "febră"),
        ("Fără febră și frisoane, cu tuse.", "tuse", "febră,frisoane"),
        ("Nu are febra, are tuse", "tuse", "febră"),
        ("N-are febra, tuseste des", "tușește", "febră"),
        ("Edeme absente, tuse prezenta", "tuse", "edeme"),
        ("Febra: nu Tuse: da", "tuse", "febră"),
        ("Icter (-), ascita (+)", "ascită", "icter"),
        ("Febra, tusea si dispneea sunt absente. Icter", "icter", "febră,tuse,dispnee"),
        ("Nu s-au evidențiat noduli sau adenopatii; gușă", "gușă", "noduli,adenopatii"),
        ("Nici febră, nici tuse. Icter", "icter", "febră,tuse"),
        ("Nu doar tuse, ci și febră", "tuse,febră", ""),
        ("Nu se poate exclude pneumonia", "pneumonie", ""),
        ("Lipsa poftei de mâncare, în absența febrei", "pofta de mancare", "febră"),
        ("Bacili gram negativi, urocultură negativă", "bacili", "urocultură"),
        ("Fără febră\r\ntuse", "tuse", "febră"),
        ("<p>Fără <b>febră</b><br>tuse</p>", "tuse", "febră,br"),
        ("Pacient HTA. Dl. Pop Neagă tusea", "HTA", "tuse"),
        ("Icter, fără\nfebră", "icter", "febră"),
    ],
)
def test_romanian_negation(text, affirmed, denied):
    check(text, affirmed, denied, "ro")


@pytest.mark.parametrize(
    ("text", "affirmed", "denied"),
    [
        ("No fever, chills, or night sweats, but has cough.", "cough", "fever,chills,sweats"),
        ("He denies chest pain with exertion, dyspnea, palpitations.", "", "pain,dyspnea"),
        ("headache, no fever, nausea, photophobia", "headache,nausea,photophobia", "fever"),
        ("No fever, productive cough for three days.", "cough", "fever"),
        ("Negative for nausea, vomiting and diarrhea. Rash.", "rash", "nausea,vomiting,diarrhea"),
        ("She doesn’t have fever and complains of cough.", "cough", "fever"),
        ("Pneumonia was ruled out. Embolism cannot be ruled out.", "embolism", "pneumonia"),
        ("No change in the back pain.", "back pain", ""),
        ("Fever is not present. Cough without hemoptysis", "cough", "fever,hemoptysis"),
        ("Denies:\n- fever\n- cough\nHeadache", "headache", "fever,cough"),
    ],
)
def test_english_negation(text, affirmed, denied):
    check(text, affirmed, denied, "en")


def test_forms_of_a_term_are_one_however_they_are_typed():
    spellings = ["durerea abdominală și greață", "DURERI ABDOMINALE SI GREATA"]
    spellings += ["durerii abdominale şi greaţa", unicodedata.normalize("NFD", spellings[0])]
    assert [terms(each) for each in spellings] == [terms(spellings[0])] * 4
    assert "durere abdominal" in terms(spellings[0])
    assert terms("severe headaches", "en") == {"severe", "headache", "severe headache"}


NOTE = (
    "Pacientul sînt eu, cînd tușesc cu sînge am durere abdominală și amețeli. Neagă icterul, "
    "pruritul, cefaleea, somnolența sau vărsăturile. Trimis de Dr. Vulpe, fără semne de HTA, "
    "tel. 0722 123 456, cu scădere în greutate și fibrilație atrială."
)


@pytest.mark.parametrize(
    "typed",
    [
        *(textwrap.fill(NOTE, width) for width in (32, 40, 60, 72, 80)),
        textwrap.fill(NOTE, 60).replace("\n", " \r\n  "),
        *(f"{NOTE[:56]}{each}\n{textwrap.fill(NOTE[56:], 57)}" for each in "-\u00ad"),
        NOTE.replace("ul", "u\u00adl").replace("ea", "e\u200ba").replace(" ", "\u00a0"),
        NOTE.replace("ș", "ş").replace("ț", "ţ").replace("fi", "ﬁ"),
        unicodedata.normalize("NFD", NOTE),
        NOTE.replace("sînt", "sunt").replace("cînd", "când").replace("sînge", "sânge"),
        NOTE.replace("durere", "\x1b[31mdurere\x1b[0m"),
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(typed):
    assert terms(typed) == terms(NOTE)
    assert not terms("icter,vărsături,HTA,vulpe") & terms(typed)
    assert not {"Vulpe", "123"} & set(excerpt(typed, 400).replace(",", "").split())


def test_a_term_does_not_cross_punctuation():
    assert not any(" " in term for term in terms("tuse, febră. Icter"))


def test_language():
    assert guess_language(["headache, fever, nausea", "jaundice, itching"]) == "en"
    assert guess_language(["cefalee, febra, greata", "icter, prurit, ulcer"]) == "ro"
    assert analyse(["The pain is in the chest and the arm."], "ro")[0].language == "en"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("CNP 1800101221144", "1800"),
        ("CNP:1800101221144", "1800"),
        ("tel. +40 (722) 123-456", "722"),
        ("0722.123.456", "123"),
        ("ana.dobre@spital.ro", "dobre"),
        ("Dr. Munteanu", "munteanu"),
        ("Pacienta Ana Dobre", "dobre"),
        ("NUME: ANA DOBRE", "dobre"),
        ("Ion Popescu", "ion"),
        ("Ana Dobre, 54 ani", "dobre"),
    ],
)
def test_identifiers_reach_neither_terms_nor_quotes(text, secret):
    note = f"{text}, are tuse"
    assert terms(note) == {"tuse"}
    assert secret not in excerpt(note, 100).lower()


def test_measurements_are_not_hidden():
    text = "TA 140/90, glicemie 126 mg/dl, 38,5 grade. Boala Parkinson"
    assert hide_identifiers(text) == text
