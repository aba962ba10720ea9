import random
import textwrap
import unicodedata

import pytest
import spacy

from ro_tts_engine import Sentence, Word
from ro_tts_engine.frontend import Frontend
from ro_tts_engine.passages import passages
from ro_tts_engine.synthesis.pieces import breaths
from ro_tts_engine.unwrapping import Unwrapped


@pytest.fixture
def read(nlp):
    return lambda source: list(Frontend(nlp).read(source))


def phrasing(sentences):
    return " ".join(
        " ".join(word.text + "," * word.ends_phrase for word in sentence.words).removesuffix(",")
        + sentence.ending
        for sentence in sentences
    )


def sounds(sentences):
    return [([(w.phonemes, w.break_level) for w in s.words], s.ending) for s in sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vii? Da, vin! Bine.", "Vii? Da, vin! Bine."),
        ("Chiar vii?!", "Chiar vii?"),
        ("fără punct", "fără punct."),
        ("Ana (sora mea) vine; eu - nu.", "Ana, sora mea, vine, eu, nu."),
        ("— Unde pleci? „Acasă.”", "Unde pleci? Acasă."),
        ("Stai... nu pleca.", "Stai, nu pleca."),
        ("Dl. Pop a venit.", "Dl. Pop a venit."),
        ("Un titlu\n\nun text.", "Un titlu. un text."),
        ("Cumpără:\nmere\npere", "Cumpără, mere, pere."),
        ("Dă-mi-l într-o clipă.", "Dă-mi-l într-o clipă."),
        ("Un milion (!) de lei.", "Un milion, de lei."),
        ("A spus [...] că vine.", "A spus, că vine."),
        ("Vine (mâine)", "Vine, mâine."),
        ("Salut 😀 Ana", "Salut, Ana."),
        ("Titlu\rUn text\u2028Alt text", "Titlu. Un text. Alt text."),
        ("Nume\tVârstă", "Nume, Vârstă."),
    ],
)
def test_punctuation_and_layout_become_pauses_and_endings(read, text, expected):
    assert phrasing(read(text)) == expected


def test_a_clitic_is_said_with_its_host(read):
    assert "".join(read("S-a dus.")[0].words[0].phonemes) == "sa"


def test_a_telephone_number_is_read_in_groups(read):
    (sentence,) = read("Sună la 0722 123 456 acum.")
    assert [word.ends_phrase for word in sentence.words[2:11]].count(True) == 2


CLEAN = "Când s-a întors în țară, după mulți ani petrecuți departe de casă, a găsit grădina pustie."


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("ț", "ţ"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" de casă", "\r\nde casă"),
        CLEAN.replace("petrecuți", "petre\u00adcuți"),
        f"\ufeff  {CLEAN}\r\n",
    ],
)
def test_other_ways_of_typing_sound_the_same(read, text):
    assert sounds(read(text)) == sounds(read(CLEAN))


STORY = (
    "Era odată un împărat care avea trei fete frumoase și o grădină mare în Cluj-Napoca, unde "
    "stătea cu dl. Pop și cu Maria toată ziua. Într-o seară s-a dus la târg cu 10 000 de lei și "
    "nu s-a mai întors niciodată acasă."
)


@pytest.mark.parametrize("line_end", ["\n", " \r\n", "\r", "\n   "])
def test_wrapped_text_sounds_as_on_one_line(read, line_end):
    expected = sounds(read(STORY))
    for width in range(36, 100, 3):
        text = line_end.join(textwrap.wrap(STORY, width))
        sentences = read(text)
        assert sounds(sentences) == expected, text
        assert all(text[w.start : w.end] == w.text for s in sentences for w in s.words)


@pytest.mark.parametrize("written", ["frumoa-\nse", "Cluj-\nNapoca", "Într-\no", "dl.\nPop"])
def test_a_word_split_between_lines_is_one_word(read, written):
    whole = written.replace("a-\n", "a").replace("-\n", "-").replace("\n", " ")
    before, after = STORY.split(whole)
    first, rest = f"{before}{written}{after}".split("\n")
    assert sounds(read(f"{first}\n{textwrap.fill(rest, len(first))}")) == sounds(read(STORY))


def test_a_title_and_the_lines_of_a_list_are_not_joined():
    for text in (
        f"Ministrul a anunțat noi măsuri pentru sprijinirea fermierilor\n{STORY}",
        "două kilograme de mere roșii și tari\nun kilogram de pere galbene și moi\nprune",
        f"- {STORY[:60]}\n- {STORY[:60]}",
        "\n".join(" ".join(["vine acasă"] * count) for count in (3, 8, 5, 9, 4, 6)),
    ):
        assert Unwrapped(text).text == text


@pytest.mark.parametrize(
    "second",
    [
        "Ieri am stat de vorbă cu vecinul nostru, Ion\nPopescu.",
        "Și a plecat devreme, cu trenul, ca de obicei\n- singur și fără să spună vreo altă vorbă\n"
        "bună.",
        "Și a plecat devreme, cu trenul, ca să nu-\nși piardă locul.",
    ],
)
def test_a_paragraph_is_unwrapped_where_its_own_lines_leave_doubt(second):
    text = f"{textwrap.fill(STORY, 45, break_on_hyphens=False)}\n\n\n{second}"
    joined = second.replace("-\n", "-").replace("\n", " ")
    assert Unwrapped(text).text == f"{STORY}\n\n\n{joined}"


@pytest.mark.parametrize(
    ("question", "asking"),
    [
        ("Tu ce faci?", "ce"),
        ("Trenul la ce oră pleacă?", "ce"),
        ("Ce-ai făcut, Ioane?", "Ce-ai"),
        ("Spune-mi, unde pleci?", "unde"),
        ("Dacă vine mama, unde doarme?", "unde"),
        ("El a întrebat: unde pleci?", "unde"),
        ("Unde pleci, dacă plouă?", "Unde"),
        ("Ai ce mânca?", None),
        ("Ai văzut omul, care a venit ieri?", None),
        ("Omul care vine este Ion?", None),
        ("Ce zici, mergem la film?", None),
        ("Îl cunoști pe omul acela înalt din colțul străzii noastre care a venit aseară?", None),
    ],
)
def test_the_word_that_asks(read, question, asking):
    found = [word.text for word in read(question)[-1].words if word.asks]
    assert found == ([asking] if asking else [])


@pytest.mark.parametrize(
    "text",
    ["- mere\n- pere\n- prune", "a) mere;\nb) pere;\nc) prune.", "• Mere\n• Pere\n• Prune\n"],
)
def test_every_item_but_the_last_ends_on_a_rise(read, text):
    assert [s.words[-1].tone for s in read(text)] == ["continuation", "continuation", ""]


def test_the_first_passage_ends_at_a_full_stop_even_after_a_short_word():
    _, first = next(passages("Vine dl. Pop la nr. 5 cu noi. " * 200))
    assert len(first) < 300 and first.endswith("noi. ")


def test_a_cut_between_passages_is_not_heard(read):
    turn = "— " + "Mergem acolo devreme. " * 40
    assert {sentence.kind for sentence in read(turn)} == {"dialogue"}
    *_, (_, last) = passages(text := "și apoi merge " * 300)
    cut = next(s for s in read(text) if s.words[-1].end == len(text) - len(last) - 1)
    assert cut.ending == ","


def test_the_signs_of_a_lexicon_entry_belong_to_its_word(tmp_path):
    (lexicon := tmp_path / "lexicon.tsv").write_text("Yahoo!\tiahú\nC++\tsi\n", encoding="utf-8")
    (sentence,) = Frontend(lexicon=lexicon).read("Yahoo! preferă C++.")
    assert [word.text for word in sentence.words] == ["Yahoo!", "preferă", "C++"]


def test_merged_tokens_lose_no_word(nlp, read):
    doc = nlp("Ana vine la Baia Mare azi.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert sounds(read(doc)) == sounds(read(doc.text))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_are_in_the_text_as_given(read, form):
    text = unicodedata.normalize(form, "Și țara, si tara învață.\n\n" * 60)
    words = [word for sentence in read(text) for word in sentence.words]
    assert [text[word.start : word.end] for word in words] == [
        written.strip(",.") for written in text.split()
    ]
    assert all(word.text == text[word.start : word.end] for word in words)


def test_a_doc_from_another_pipeline_is_annotated_and_left_alone(read):
    doc = spacy.blank("ro")("Am 2 pisici.")
    assert sounds(read(doc)) == sounds(read("Am 2 pisici."))
    assert not doc.user_data


def test_the_annotations_of_a_doc_are_what_is_said(nlp, read):
    doc = nlp("Ana vine.")
    doc[0]._.pronunciation = [["a", "n", "ˈa"]]
    assert read(doc)[0].words[0].phonemes == ("a", "n", "ˈa")


def test_any_text_is_read_in_order(read):
    chance = random.Random(0)
    parts = [
        *"-'’.,?!„(%/\n\t …😀",
        "s-a",
        "ță",
        "Ion",
        "12",
        "3,5",
        "dl.",
        "km",
        "Ж",
        "\u0301",
        " ",
    ]
    for _ in range(300):
        text = "".join(chance.choices(parts, k=chance.randint(1, 12)))
        starts = [word.start for sentence in read(text) for word in sentence.words]
        assert starts == sorted(starts), text


@pytest.mark.parametrize("unit", ["Merge acolo devreme. ", "cuvânt ", "x", "un rând\n"])
def test_passages_are_short_and_make_up_the_text(unit):
    text = unit * 9000
    found = list(passages(text))
    assert "".join(passage for _, passage in found) == text
    assert all(text.startswith(passage, offset) for offset, passage in found)
    assert all(len(passage) <= 4000 and passage.endswith(unit) for _, passage in found)


def test_a_long_sentence_is_cut_at_a_pause_and_keeps_its_ending():
    words = [
        Word(("k", "ˈa", "s", "ə"), break_level=3 if place == 24 else 1) for place in range(50)
    ]
    first, second = breaths(Sentence(tuple(words), "?"))
    assert (len(first.words), first.ending, len(second.words), second.ending) == (25, ",", 25, "?")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Capitolul întâi\n\nEra noapte.", ["heading", "prose"]),
        ("Bună ziua\n\n", ["prose"]),
        ("Era odată un împărat care avea trei fete și o grădină mare cu\nmere de aur.", ["prose"]),
        ("Avem nevoie de:\n- Mere\n- Pere\n\nAtât.", ["prose", "item", "item", "prose"]),
        ("— Vii? întrebă el.\n— Vin.\nȘi a venit.", ["dialogue", "aside", "dialogue", "prose"]),
    ],
)
def test_layout_tells_the_kind_of_sentence(read, text, kinds):
    assert [sentence.kind for sentence in read(text)] == kinds


def test_a_span_is_read_by_itself(nlp, read):
    _, second = nlp("Ana vine. Are 2 pisici.").sents
    assert [word.text for word in read(second)[0].words] == ["Are", "2", "pisici"]
