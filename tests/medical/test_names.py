import pytest

from spacy_ro_components.medical.topics.corpus import Corpus

FINDINGS = ["icter", "prurit", "ulcer", "diaree", "vertij", "cefalee"]
OTHERS = [f"{one}, {other}." for one in FINDINGS for other in FINDINGS]


def words(pattern, others=OTHERS, language="ro", **options):
    notes = [*others, *(pattern.format(finding) for finding in FINDINGS[:4])]
    vocabulary = Corpus(notes, language=language, **options).vocabulary
    return " ".join(vocabulary.keys)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("Popa are {}", "pop"),
        ("popa are {}", "pop"),
        ("POPA ARE {}", "pop"),
        ("{}, adus de ciobanu", "cioban"),
        ("{}, sora mariei", "mari"),
        ("{}, adus de Ci\u00adoară", "cioar"),
        ("{}, adus de Pădure și soția", "padur"),
        ("{}, adus de Carlos", "carlos"),
        ("Vulpe acuză {}", "vulp"),
        ("dna vulpe are {}", "vulp"),
        ("DOAMNA VULPE ARE {}", "vulp"),
        ("VULPE Maria are {}", "vulp"),
        ("ion vulpe are {}", "vulp"),
        ("pacientul hagiopol, 54 ani, {}", "hagiop"),
        ("Roșu are {}", "rosu"),
        ("Marin are {}", "marin"),
        ("marin popa are {}", "marin"),
        ("{}, adus de Pîrțac", "partac"),
    ],
)
def test_a_name_is_no_term(pattern, name):
    assert name in words(pattern, keep_names=True)
    assert name not in words(pattern)


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        ("{}, exantem roșu", "rosu"),
        ("{} sever", "sever"),
        ("{}, mușcat de vulpe", "vulp"),
        ("{}, cunoscut cu Diabet Zaharat", "diabet zaharat"),
        ("{}, Greață, Balonare, Hepatomegalie", "balonare"),
        ("{} și Redoare De Ceafă", "ceaf"),
        ("pacient fumător acuză {}", "fumator"),
        ("{} în epigastru", "epigastru"),
        ("{}, boala Crohn", "crohn"),
        ("{}, polen de floare", "floare"),
        ("{}, aer marin", "marin"),
        ("{} după expunere la soare", "soare"),
        ("{}, zona Zoster", "zoster"),
        ("{}, Helicobacter pozitiv", "helicobacter"),
        ("{} din cauza tusei, Ventolin la nevoie", "ventolin"),
    ],
)
def test_other_words_are_terms(pattern, term):
    assert term in words(pattern)


def test_one_use_as_a_word_does_not_clear_a_name():
    assert "vulp" not in words("{}, adus de Vulpe", [*OTHERS, "mușcătura vulpii", "o vulpe"])


def test_names_from_a_column_and_words_that_are_kept():
    assert "vulp" not in words("vulpe are {}", people=["Vulpe Ana", "Ulcer Ion"])
    assert "ulcer" in words("vulpe are {}", people=["Ulcer Ion"])
    assert "vulp" in words("{}, adus de Vulpe", keep=["Vulpe"])


def test_english_names():
    assert "gene" in words("{} and a gene mutation", language="en")
    assert "baker" not in words("baker has {}", language="en")
    assert "stone" not in words("Stone has {}", language="en")
    assert "stone" in words("a stone and {}", language="en")
    assert "foley" in words("{}, Foley catheter", language="en")
