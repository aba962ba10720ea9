"""Text as people really save it gets what the clean text gets."""

import re
import textwrap
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ro_components.linguistics.letters import modernize, plain, strip_diacritics
from spacy_ro_components.linguistics.normalizing.clean_text import CleanText
from spacy_ro_components.linguistics.prose import tidy
from spacy_ro_components.models.diacritics.restorer import Restorer
from spacy_ro_components.models.spelling.checker import Spellchecker
from spacy_ro_components.models.truecasing.truecaser import Truecaser

TEXT = (
    "Când am ajuns la Cluj-Napoca, copiii erau deja în grădină și mâncau pâine. Dl. I. Popescu "
    "ne-a spus că sunt obosiți, conform art. 5 din regulamentul școlii. Dă-mi-l până mâine!"
)
HABITS = {
    "soft hyphens": lambda text: re.sub(r"(?<=\w\w)(?=\w\w)", "\xad", text),
    "zero-width spaces": lambda text: re.sub(r"(?<=\w\w\w)", "\u200b", text),
    "colour codes": lambda text: f"\x1b[32m{text}\x1b[0m",
    "marks of direction": lambda text: text.replace("copiii", "\u2068copiii\u2069"),
    "byte order mark": lambda text: "\ufeff" + text,
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "cedillas": lambda text: text.translate(str.maketrans("șț", "şţ")),
    "wrapped": lambda text: textwrap.fill(text, 60),
    "wrapped at a hyphen": lambda text: textwrap.fill(text, 42).replace("\n", "\r\n"),
    "before 1993": lambda text: text.replace("â", "î").replace("sunt", "sînt"),
}
NLP = spacy.load("ro_pipeline")
RESTORER, CHECKER, TRUECASER = Restorer.load(), Spellchecker.load(), Truecaser.load()
habits = pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)


def as_read(text):
    return modernize(plain(tidy(text).text))


def analysis(text):
    doc = NLP(text)
    words = [token for token in doc if plain(token.text).strip()]
    found = [(t.tag_, t.lemma_, t.dep_, words.index(t.head), t._.domain) for t in words]
    return found, [as_read(sentence.text).split() for sentence in doc.sents]


@habits
def test_analysis(habit):
    assert analysis(habit(TEXT)) == analysis(TEXT)


@habits
def test_restoration_keeps_the_habit(habit):
    given = habit(TEXT).replace("ă", "a")
    (restored,) = RESTORER.restore([given])
    assert as_read(restored) == TEXT
    assert re.findall(r"\W|î", restored) == re.findall(r"\W|î", unicodedata.normalize("NFC", given))


@habits
def test_spelling_mends_only_the_mistake(habit):
    assert CHECKER.correct(habit(TEXT)) == habit(TEXT)
    assert as_read(CHECKER.correct(habit(TEXT.replace("regulamentul", "regulamnetul")))) == TEXT


@habits
def test_truecasing(habit):
    expected = unicodedata.normalize("NFC", habit(TRUECASER.restore([TEXT.lower()])[0]))
    shouted = re.sub(r"\[\d+M", lambda code: code[0].lower(), habit(TEXT).upper())
    assert TRUECASER.restore([habit(TEXT.lower()), shouted]) == [expected] * 2


def test_a_word_split_at_a_line_end_is_one_word():
    text = "Ieri am vazut la marginea satului o gradina fru-\nmoasa, plina de flori si de pomi."
    (word,) = (token for token in NLP(text) if "\n" in token.text)
    assert (word.text, word.lemma_) == ("fru-\nmoasă", "frumos")
    assert CHECKER.correct(text) == NLP(text).text


def test_old_spelling_is_told_from_a_prefix_and_kept():
    old = "SÎNT sîntem cînd hotărît luînd neîntîlnit reîncepe subînțeles într-însul urî"
    new = "SUNT suntem când hotărât luând neîntâlnit reîncepe subînțeles într-însul urî"
    assert modernize(old) == new
    assert RESTORER.restore(["Voi sinteti aici pîna mîine."]) == ["Voi sînteți aici pînă mîine."]


@pytest.mark.parametrize(
    "text",
    [
        "mâine plecăm la munte împreună cu toată familia noastră\n"
        "prețul pâinii a crescut în ultimul an cu aproape 20\n"
        "300 de oameni au ieșit în stradă la bucurești ieri\n"
        "el a spus că vine mai târziu pentru că are de lucru",
        "oraș          populație     suprafață în km pătrați     an\n"
        "bucurești     1716961       240                         2021\n"
        "cluj-napoca   286598        179                         2021",
        "https://exemplu.ro/stiri/economie/pretul-painii-in-2024\n"
        "https://exemplu.ro/stiri/economie/pretul-laptelui-in-2024",
        "El a zis می\u200cخواهم și क्\u200dष, apoi 👨\u200d👩\u200d👧.",
    ],
    ids=["sentences", "table", "addresses", "joiners"],
)
def test_what_only_looks_untidy_stays(text):
    assert tidy(text).text == text
    assert [*map(str.split, CleanText(text).text.splitlines())] == [
        *map(str.split, text.splitlines())
    ]


def test_a_name_keeps_its_spelling_in_its_lemma():
    doc = NLP("Ion Sîrbu mănîncă pîine.")
    assert [token.lemma_ for token in doc] == ["Ion", "Sîrbu", "mânca", "pâine", "."]


def test_an_emoji_is_one_token():
    emoji = ["🇷🇴", "👩🏽\u200d🤝\u200d👨🏿", "🏴\U000e0067\U000e0062\U000e007f"]
    assert [token.text for token in NLP.make_doc("".join(emoji))] == emoji


def test_blank_lines_after_wrapped_text_are_kept():
    assert tidy(textwrap.fill(TEXT, 60) + "\n\n\n\nGata.").text == TEXT + "\n\n\n\nGata."


def test_truecasing_changes_no_letter():
    assert TRUECASER.restore(["İZMIR E DEPARTE."])[0].startswith("İ")


def test_lines_of_code_are_not_unwrapped():
    text = "Programul de mai jos numara toate tarile din lista data:\nfor tara in tari:\nsi gata."
    assert "\nfor tara in tari:\n" in RESTORER.restore([text])[0]


def test_other_scripts_and_emoji_stay_whole():
    words = ["नमस्ते", "שָׁלוֹם", "👨\u200d👩\u200d👧", "Привет"]
    assert [token.text for token in NLP("\xa0".join(words))][::2] == words


PIECES = [*"aș1-.,' \t\n\r\xa0\xad\u200b\u200d\ufeff\u0306ﬁ👍", "mi", "art", "și lung " * 7]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_offsets_lead_back_to_the_text(text):
    assert "".join(token.text_with_ws for token in NLP.make_doc(text)) == text
    doc, composed = NLP(text), unicodedata.normalize("NFC", text)
    assert strip_diacritics(doc.text) == strip_diacritics(composed)
    assert all(doc.text[token.idx : token.idx + len(token)] == token.text for token in doc)
    assert all(text[found.start : found.end] == found.text for found in CHECKER.check(text))


def test_threads_share_one_pipeline():
    texts = [f"{habit(TEXT)} Are {n} mere." for n, habit in enumerate(HABITS.values())] * 3

    def everything(nlp, text):
        doc = nlp(text)
        return doc.to_json(), doc.user_data

    def fresh():
        nlp = spacy.load("ro_pipeline")
        nlp.add_pipe("ro_truecaser", after="ro_diacritics")
        nlp.add_pipe("ro_spellcheck")
        return nlp

    nlp = fresh()
    with ThreadPoolExecutor(6) as threads:
        shared = list(threads.map(lambda text: everything(nlp, text), texts))
    alone = fresh()
    assert shared == [everything(alone, text) for text in texts]


def test_a_memory_zone_leaves_the_pipeline_as_it_was():
    nlp = spacy.load("ro_pipeline")
    with nlp.memory_zone():
        first = nlp(TEXT).to_json()
    assert "grădină" not in nlp.vocab.strings
    assert nlp(TEXT).to_json() == first
