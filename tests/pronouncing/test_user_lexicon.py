import pickle

import pytest
import spacy

from spacy_ro_components.linguistics.pronouncing.user_lexicon import (
    MAX_LEXICON_BYTES,
    LexiconError,
    parse_lexicon,
    read_lexicon,
)

LEXICON = """# My words
Peugeot = pejó
Google = /ˈgu.gəl/
New York = níu iórc
PSD = pesedé
șásiu
"""


@pytest.fixture(scope="module")
def nlp(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "words.txt"
    path.write_text(LEXICON, encoding="utf-8")
    return spacy.load("ro_pipeline", config={"components.ro_pronouncer.lexicon": str(path)})


def sounds(doc):
    return " ".join("".join(word) for token in doc for word in token._.pronunciation)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Peugeot", "peʒˈo"),
        ("Google", "ɡˈuɡəl"),
        ("la New York.", "la nˈiw jˈork"),
        ("ȘASIU", "ʃˈasju"),
        ("PSD-ul vine", "pesedˈe ul vˈine"),
    ],
)
def test_entries_overrule_the_model_and_the_normalizer(nlp, text, expected):
    assert sounds(nlp(text)) == expected


def test_an_entry_with_a_capital_matches_only_as_written():
    lexicon = parse_lexicon("Marin = márin")
    assert [run for run, _ in lexicon.matches("marin Marin", [(0, 5), (6, 11)])] == [range(1, 2)]


def test_a_transcription_has_syllables_and_a_stressed_form(nlp):
    token = nlp("Google")[0]
    assert (token._.stressed, len(token._.syllables)) == ("gúgăl", 2)


def test_the_lexicon_survives_pickling(nlp):
    copy = pickle.loads(pickle.dumps(nlp.get_pipe("ro_pronouncer")))
    assert sounds(copy(nlp.make_doc("Google"))) == "ɡˈuɡəl"


@pytest.mark.parametrize(
    "saved",
    [
        "Ștefănuț\tștefănúț\n".encode("utf-8-sig"),
        "\r\nȘtefănuț ; ștefănúț;\r\n".encode("utf-16"),
        '"Ştefănuţ","ştefănúţ"\r\n'.encode("cp1250"),
        "Lexiconul meu;\n;\nCuvânt;Pronunție\nȘtefănuț;ștefănúț".encode(),
        "S\u0326tefa\u0306nut\u0326=s\u0326tefa\u0306nu\u0301t\u0326".encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, saved):
    (path := tmp_path / "words.csv").write_bytes(saved)
    assert read_lexicon(path) == parse_lexicon("Ștefănuț = ștefănúț")


@pytest.mark.parametrize("text", ["pejó;Peugeot\nrenó;Renault", "Pronunție;Cuvânt\npejo;Peugeot"])
def test_reversed_columns_are_refused(text):
    with pytest.raises(LexiconError, match="put each word before its reading"):
        parse_lexicon(text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("casa", "word = reading"),
        ("a = b = c", "word = reading"),
        ("think = /θink/", "“θ” is not a Romanian sound"),
        ("casa = /kasa/", "before the stressed syllable"),
        ("pst = /pst/", "lacks a vowel"),
        ("casa = ˈkasa", "between slashes"),
        ("casa = cásá", "one acute accent"),
        ("casa = 123", "in letters"),
        ("tabu = tábu", "line 1 reads “tabu” in another way"),
    ],
)
def test_each_fault_is_reported_with_its_line(line, message):
    with pytest.raises(LexiconError) as raised:
        parse_lexicon(f"tabú\n\n{line}\nbad", origin="words.txt")
    first, second = str(raised.value).splitlines()
    assert first.startswith("words.txt, line 3: ")
    assert message in first
    assert second.startswith("words.txt, line 4: ")


@pytest.mark.parametrize(
    ("size", "message"), [(100, "not plain text"), (MAX_LEXICON_BYTES + 1, "over the limit")]
)
def test_what_is_no_lexicon_is_refused(tmp_path, size, message):
    (path := tmp_path / "words").write_bytes(bytes(size))
    with pytest.raises(LexiconError, match=message):
        read_lexicon(path)
