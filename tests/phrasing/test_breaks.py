"""ro_breaks with its shipped weights, and the rules that hold whatever a model says."""

from itertools import pairwise

import pytest
import spacy
from spacy.tokens import Doc

from spacy_ro_components.linguistics.phrasing.levels import Thresholds, choose_levels
from spacy_ro_components.pipeline.breaks import sentences_of

NLP = spacy.load("ro_pipeline", enable=["ro_tagger", "ro_normalizer", "ro_breaks"])
THRESHOLDS = Thresholds(phrase=0.35, pause=0.45)
NO_COMMAS = (
    "Primarul le-a promis locuitorilor din cartier că va repara toate străzile până la toamnă "
    "dar oamenii nu îl mai cred pentru că au auzit aceeași promisiune și anul trecut."
)


def levels(text):
    return [(token.text, token._.break_level) for token in NLP(text)]


def level_when_sure(text, **tags):
    """The level at the "|" if a model is sure of a pause there, and of no break elsewhere."""
    before, after = text.split(" | ")
    doc = NLP(f"Vecinii ne-au spus aseară că {before} {after} de multă vreme încoace.")
    for token in doc:
        token.tag_ = tags.get(token.text, token.tag_)
    (sentence,) = sentences_of(doc)
    end = len(f"Vecinii ne-au spus aseară că {before}")
    chances = [float(doc[tail[0]].idx + len(doc[tail[0]]) == end) for tail in sentence.tails]
    return choose_levels(sentence, chances, chances, THRESHOLDS)[chances.index(1.0)]


def test_weak_words_lean_on_the_next():
    assert levels("Merg la un film.") == [("Merg", 1), ("la", 0), ("un", 0), ("film", 3), (".", 3)]


def test_a_joined_word_has_its_level_on_its_last_token():
    assert levels("Dă-mi-l!") == [("Dă", 0), ("-mi", 0), ("-l", 3), ("!", 3)]


def test_unsaid_tokens_repeat_the_level_before_them():
    found = levels("„Vino!”\n\nLa PSD-ul")
    assert [level for _, level in found] == [0, 3, 3, 3, 3, 0, 3, 3]


@pytest.mark.parametrize("text", ["", " ", "...", "😀 !"])
def test_nothing_to_say(text):
    assert all(level == 0 for _, level in levels(text))


@pytest.mark.parametrize(
    ("mark", "least"), [(",", 2), (" -", 2), (" –", 2), (";", 3), (":", 3), ("?", 3), ("…", 3)]
)
def test_punctuation_is_always_heard(mark, least):
    (sentence, *_) = sentences_of(NLP(f"Am luat mere{mark} pere nu erau."))
    never = [0.0] * len(sentence.words)
    assert choose_levels(sentence, never, never, THRESHOLDS)[2] == least


def test_marks_that_are_not_read_make_no_break():
    found = levels("Dl. Pop a citit art. 5 alin. (2) din lege")
    assert max(level for text, level in found if text in ("Dl.", "art.", "alin.", "(")) == 1


def test_a_long_sentence_without_commas_pauses_between_its_clauses():
    pauses = [after for (_, level), (after, _) in pairwise(levels(NO_COMMAS)) if level == 3]
    assert {"dar", "pentru"} <= set(pauses) <= {"că", "până", "dar", "pentru", "."}


@pytest.mark.parametrize("text", ["Ana are mere.", "Mâine mergem la țară.", "Ce mai faci azi?"])
def test_a_short_sentence_has_no_pause_inside(text):
    assert all(level < 3 for _, level in levels(text)[:-2])


def test_breath_is_taken_at_the_likeliest_place_even_if_none_is_likely():
    (sentence,) = sentences_of(NLP(NO_COMMAS))
    chances = [0.02 if word.form == "toamnă" else 0.01 for word in sentence.words]
    chosen = choose_levels(sentence, chances, chances, THRESHOLDS)
    paused = [word.form for word, level in zip(sentence.words, chosen, strict=True) if level == 3]
    assert paused == ["toamnă", "trecut"]


def test_a_free_place_gets_its_pause():
    assert level_when_sure("ploaia a încetat | și copiii se joacă") == 3


@pytest.mark.parametrize(
    "text",
    [
        "lucrează pentru | firma aceea",
        "a scăzut față | de anul trecut",
        "Ion | Popescu lucrează",
        "doamna | Ionescu lucrează",
        "Curtea | de Apel judecă",
        "ia 500 | mg",
        "plătește 20 | de lei",
        "are douăzeci | și cinci de ani",
        "cere 15% | din profit",
        "merge cu 50 km | pe oră",
        "se aplică articolul | 5",
        "această | casă e goală",
        "ușa | casei e deschisă",
        "legea | nouă se aplică",
        "e foarte | obosit",
        "nu | mănâncă",
    ],
)
def test_no_break_parts_what_belongs_together(text):
    assert level_when_sure(text) < 2


@pytest.mark.parametrize(
    "text",
    [
        "programul | de lucru e același",
        "oamenii | din cartier așteaptă",
        "ferestrele | și ușile stau închise",
        "guvernul pregătește | măsuri",
    ],
)
def test_a_close_phrase_may_linger_but_not_pause(text):
    assert level_when_sure(text) == 2


def test_a_participle_stays_near_its_noun():
    assert level_when_sure("banii | primiți stau în bancă", primiți="Vmp--pm") == 2


def test_the_thresholds_are_settings():
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_tagger")
    nlp.add_pipe("ro_breaks", config={"phrase_threshold": 1.0, "pause_threshold": 1.0})
    rare = [token._.break_level for token in nlp(NO_COMMAS)]
    assert 2 not in rare
    assert rare.count(3) < [level for _, level in levels(NO_COMMAS)].count(3)


def test_cedillas_change_nothing():
    typed = NO_COMMAS.replace("ș", "ş").replace("ț", "ţ")
    assert [level for _, level in levels(typed)] == [level for _, level in levels(NO_COMMAS)]


def test_a_sentence_with_no_end_is_phrased_throughout():
    words, tags = ["copiii", "aleargă", "și"] * 2000, ["Ncmpry", "Vmip3", "Crssp"] * 2000
    doc = NLP.get_pipe("ro_breaks")(Doc(NLP.vocab, words, tags=tags))
    pauses = [token.i for token in doc if token._.break_level == 3]
    assert max(b - a for a, b in pairwise([0, *pauses])) <= 20
