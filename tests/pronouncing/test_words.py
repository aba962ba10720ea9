"""Sounds, stress and syllables from the shipped weights. The expectations are model-labelled."""

import random
import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_ro_components.linguistics.inventory import PHONEMES, STRESS, VOWELS
from spacy_ro_components.linguistics.normalizing.spelling import has_vowel

ACUTE = "\u0301"


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("ro")
    nlp.add_pipe("ro_pronouncer")
    return nlp


def read(nlp, *words, tags=None):
    """The words are tokens with no space between them."""
    return nlp(Doc(nlp.vocab, list(words), spaces=[False] * len(words), tags=tags))


def sounds(doc):
    return "".join(sound for token in doc for word in token._.pronunciation for sound in word)


def pairs(table):
    return [tuple(pair.split("=")) for pair in table.split()]


@pytest.mark.parametrize(
    ("word", "expected"),
    pairs("""
        casă=kˈasə țară=t͡sˈarə înger=ˈɨnd͡ʒer joc=ʒˈok
        ceapă=t͡ʃe̯ˈapə ciorbă=t͡ʃˈorbə geam=d͡ʒe̯ˈam chem=kˈem chiar=kjˈar ghid=ɡˈid
        lupi=lˈupʲ cinci=t͡ʃˈint͡ʃʲ ochi=ˈokʲ membri=mˈembri lupii=lˈupij oricine=orʲt͡ʃˈine
        soare=so̯ˈare soacră=so̯ˈakrə seară=se̯ˈarə piatră=pjˈatrə pâine=pˈɨjne două=dˈowə
        leu=lˈew studiul=stˈudjul real=reˈal poet=poˈet familie=famˈilie ideea=idˈeja
        exemplu=eɡzˈemplu examen=eɡzˈamen text=tˈekst axă=ˈaksə
        este=jˈeste el=jˈel ea=jˈa eram=jerˈam elev=elˈev
        observ=opsˈerv optzeci=optzˈet͡ʃʲ Müller=mjˈuler Washington=wˈaʃinɡton
    """),
)
def test_phonemes(nlp, word, expected):
    assert sounds(read(nlp, word)) == expected


@pytest.mark.parametrize(
    "stressed",
    [
        "háinele",
        "petrécere",
        "véveriță",
        "dóisprezece",
        "lúcrurile",
        "bucuríe",
        "macará",
        "modífică",
        "cúmpără",
        "băiéte",
        "nemaivăzút",
        "Ána",
        "Bucuréști",
        "Európei",
        "zdrăngănitór",
        "cvasiflorbíst",
    ],
)
def test_stress(nlp, stressed):
    expected = unicodedata.normalize("NFD", stressed)
    word = unicodedata.normalize("NFC", expected.replace(ACUTE, ""))
    assert unicodedata.normalize("NFD", read(nlp, word)[0]._.stressed) == expected


@pytest.mark.parametrize(
    "hyphenated",
    [
        "pia-tră",
        "a-er",
        "ca-iet",
        "lu-cru-ri-le",
        "mun-te",
        "as-tăzi",
        "sculp-tor",
        "u-re-che",
        "e-xa-men",
        "pomi",
        "dez-a-mă-git",
        "ne-sfâr-șit",
        "te-le-scop",
        "cuib",
        "ex-ploa-ta-re",
        "Ro-mâ-ni-a",
    ],
)
def test_syllables(nlp, hyphenated):
    assert read(nlp, hyphenated.replace("-", ""))[0]._.syllables == hyphenated.split("-")


@pytest.mark.parametrize(
    ("tokens", "expected"),
    pairs("""
        s-|a=sa într-|o=ɨntro dă|-mi|-l=dˈəmil dă|-mi=dˈəmʲ mi-|a=mja ne-|am=ne̯am
        nu|-i=nˈuj n-|am=nˈam văzut|-o=vəzˈuto și-|o=ʃjo mi-|e=mje dă-mi-l=dˈəmil
    """),
)
def test_clitics_join_their_host(nlp, tokens, expected):
    assert sounds(read(nlp, *tokens.split("|"), ",")) == expected


def test_an_elided_word_has_no_syllable_without_a_vowel(nlp):
    assert [token._.syllables for token in read(nlp, "într-", "o")] == [["într"], ["o"]]


def test_a_weak_word_is_stressed_only_when_it_asks_or_ends_a_sentence(nlp):
    doc = nlp("Ce vrei? Tot ce e! De ce vii?")
    stressed = [
        token.i for token in doc if token.lower_ in ("ce", "e") and STRESS in sounds([token])
    ]
    assert stressed == [0, 5, 8]


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        ("copii", "Ncmp-n", "kopˈij"),
        ("copii", "Ncfp-n", "kˈopij"),
        ("cântă", "Vmip3", "kˈɨntə"),
        ("cântă", "Vmis3s", "kɨntˈə"),
        ("umbrele", "Ncfpry", "ˈumbrele"),
        ("umbrele", "Ncfp-n", "umbrˈele"),
        ("era", "Vaii3s", "jerˈa"),
        ("era", "Ncfsry", "ˈera"),
        ("dormi", "Vmip2s", "dˈormʲ"),
        ("dormi", "Vmnp", "dormˈi"),
        ("voi", "Va--1s", "voj"),
        ("voi", "Pp2-pr--------s", "vˈoj"),
        ("fereastra", "Vmnp", "fere̯ˈastra"),  # A wrong tag does not move the only stress.
    ],
)
def test_the_tag_settles_a_homograph(nlp, word, tag, expected):
    assert sounds(read(nlp, word, ",", tags=[tag, "COMMA"])) == expected


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_accent_in_the_text_is_obeyed(nlp, form):
    doc = read(nlp, unicodedata.normalize(form, "cópii"), tags=["Ncmp-n"])
    assert sounds(doc) == "kˈopij"


@pytest.mark.parametrize(
    "word", ["ţărişoară", unicodedata.normalize("NFD", "țărișoară"), "ȚĂRIȘOARĂ"]
)
def test_any_way_of_typing_a_word_sounds_the_same(nlp, word):
    assert sounds(read(nlp, word)) == "t͡səriʃo̯ˈarə"


def test_a_respelled_loan_keeps_its_w_and_y(nlp):
    doc = nlp.make_doc("whisky")
    doc[0]._.spoken = "uíschi"
    assert sounds(nlp(doc)) == "wˈiski"


def test_numbers_and_bare_consonants_are_read_without_the_normalizer(nlp):
    assert sounds(read(nlp, "20")) == "dowəzˈet͡ʃʲ"
    assert sounds(read(nlp, "bcd")) == "bˈet͡ʃˈedˈe"


def test_no_word_is_dropped_and_every_sound_is_one_that_voices_know(nlp):
    chance = random.Random(0)
    pieces = [
        *"aeiouăâîbcdghlnrsștțwxyqAEIWYSßøñüöéжЯπ你ع7٣½İ-’.\u0301\u00ad",
        "ch",
        "ci",
        "th",
        "ee",
    ]
    texts = [
        "".join(chance.choices([*pieces, " ", " ", "-"], k=chance.randint(1, 14)))
        for _ in range(3000)
    ]
    for doc in nlp.pipe(texts):
        for token in doc:
            assert set(token._.phonemes) <= set(PHONEMES), doc.text
            assert bool(token._.phonemes) == any(map(str.isalnum, token.text)), doc.text
            assert all(token._.syllables), doc.text
            assert bool(token._.syllables) == bool(token._.phonemes), doc.text


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.text("aaeeiioouăâîbcdfghjlmnprsștțvxz", min_size=1, max_size=14).filter(has_vowel))
def test_any_word_keeps_its_letters_and_has_a_vowel_in_each_syllable(nlp, word):
    token = read(nlp, word)[0]
    (phonemes,) = token._.pronunciation
    assert "".join(token._.syllables) == token._.stressed.replace(ACUTE, "") == word
    assert sum(phoneme in VOWELS for phoneme in token._.phonemes) == len(token._.syllables)
    assert sum(STRESS in phoneme for phoneme in phonemes) == token._.stressed.count(ACUTE) == 1
    for typed in (unicodedata.normalize("NFD", word), "\xad".join(word)):
        assert read(nlp, typed)[0]._.pronunciation == [phonemes]


def test_results_are_not_shared_between_docs(nlp):
    nlp("casă")[0]._.syllables.clear()
    assert nlp("casă")[0]._.syllables == ["ca", "să"]
