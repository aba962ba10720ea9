import pytest

from ro_tts_engine.training.cascade import learn, read_pairs
from ro_tts_engine.translation import Translator
from ro_tts_engine.translation.cascade import FORMAT_VERSION, KIND, Cascade, Rule
from spacy_ro_components.models.weights import Weights, WeightsError

PEOPLE = "Fata", "Copilul", "Mama", "Vecinul", "Bunica", "Elevul"


def test_an_edit_is_learnt_where_its_factors_say_it_helps():
    pairs = [(f"{who} joacă la pian.", f"{who} cântă la pian.") for who in PEOPLE]
    pairs += [(f"{who} joacă fotbal.",) * 2 for who in PEOPLE]
    cascade = learn("first", *zip(*pairs, strict=True))
    corrected = cascade.correct(["Ion joacă la vioară.", "Ion joacă tenis.", ""])
    assert corrected == ["Ion cântă la vioară.", "Ion joacă tenis.", ""]
    assert any(rule.factor == "lemma after la" for rule in cascade.rules)


def test_a_saved_cascade_follows_its_own_model(shouting, tmp_path):
    path = tmp_path / "mine.zip"
    path.write_bytes(Cascade("first", [Rule("good", "", "bună", 1)]).to_bytes())
    assert Translator(cascade=path).translate("Good morning").text == "Bună MORNING"
    assert shouting == [("first", "en")]
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(WeightsError, match="damaged"):
        Translator(cascade=path)
    path.write_bytes(Weights({"model": "first"}).to_bytes(kind=KIND, version=FORMAT_VERSION))
    with pytest.raises(WeightsError, match=r"mine\.zip is damaged"):
        Translator(cascade=path)


def test_pairs_are_read_once_each(tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("Pairs\r\nAnd\tŞi\r\nAnd\tIar\r\n", encoding="utf-8-sig")
    assert read_pairs([path]) == [("And", "Și")]
