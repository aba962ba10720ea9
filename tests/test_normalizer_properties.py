"""What the normalizer owes to any text, on seeded random input."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.alignment import join_spoken, read_tokens
from spacy_ro_components.linguistics.normalizing.text import Analysis
from spacy_ro_components.linguistics.tokens import split_tokens


def table(text, separator=" "):
    return [cell for line in text.strip().splitlines() for cell in line.strip().split(separator)]


SEEDS = range(4)
# Many of these are also abbreviations, units or Roman numerals.
WORDS = table("""
    casă merge frumoase copii sau între până din pentru cap par cam sec loc sos gen col lic alin art
    vii mi li ci cal mol pic trim bit dar ora ziua mai mare sale file game dă-mi s-au într-o n-am
    v-a le-a vr-o
""")
# Each 9 stands for any digit.
SHAPES = table(
    """
    9|99|999|9999|99999999|9999999999999999999|9,9|9.99|99,999|9.999|9.999,99|9,999.99|9 999|-9
    +99|−9,9|9-9|99–99|9 - 9|9999-9999|9/9|99/9999|9 9/9|9½|9:99|99:99:99|ora 99.99|9h99|99.99.9999
    9999-99-99|9/99/99|9 mai|99 ian. 9999|'99|al 9-lea|a 99-a|9%|9‰|9 °C|99°99'99"|$9|9,99 lei|€9.99
    9 mil. euro|9k €|9 mg/dl|9 m²|9x9|9 x/zi|x 9/zi|9^9|9²|9 + 9 = 9|<9|≥ 9|9...9|art. 9^9|alin. (9)
    pct. 9.9.9|(9,9,99)|[9,9]|9.|9)|0799 999 999|+40 999 999 999|tel. 999/99.99|A9|9B|COVID-99|9_9
    ana99@exemplu.ro|exemplu.ro/9?p=9|#9|v9.9|.9|9,-
    """,
    "|",
)
OTHERS = [
    *table("dl. dr. str. nr. etc. p. ș.a.m.d. î.Hr. lit. a) XIV I V-a PSD-ul S.A. NATO site-ul pt"),
    *table("km kg % € www. .ro http:// @ ß α Ⅻ ⅞ ⑤ ₂ ٣ ９ ﬁ İ ǅ ţ 汉 😀 𝛼"),
    *"-–—−_/\\.,:;!?()[]\"'’„”<>=+*^~#&|°\n\t\r\xa0\u0301\u0326\u200b\u00ad\ufeff\x00",
]
TAGS = ["", "Np", "Ncfp-n", "Ncmp-n", "Ncms-n", "Ncfsry", "Afpfp-n", "Vmp--pf", "Spsg", "X", "Yn"]


def say(text, analyze=lambda index: Analysis(), tokenize=split_tokens):
    words, spaces = tokenize(text)
    spoken = read_tokens(words, spaces, analyze)
    assert len(spoken) == len(words)
    return join_spoken(words, spaces, spoken)


def filled(shape, rng):
    return re.sub("9", lambda _: rng.choice("0112234567899"), shape)


def noise(rng):
    pieces = [rng.choice(rng.choice([WORDS, SHAPES, OTHERS, OTHERS])) for _ in range(12)]
    return "".join(filled(piece, rng) + rng.choice(["", " "]) for piece in pieces)


def letters(text):
    return re.sub(r"[\W_]", "", text)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_text_with_any_tags_is_read_and_leaves_no_digit(seed):
    rng = random.Random(seed)
    for _ in range(400):
        text = noise(rng)
        spoken = say(text, lambda index: Analysis(rng.choice(TAGS), rng.choice(WORDS)))
        assert not re.search(r"[\d%‰€≥≤±½²]", spoken), text


@pytest.mark.parametrize("seed", SEEDS)
def test_ordinary_words_stay_as_they_are(seed):
    rng = random.Random(seed)
    for _ in range(200):
        text = " ".join(rng.choices(WORDS, k=8)).capitalize() + rng.choice("?!")
        assert say(text) == text


@pytest.mark.parametrize("seed", SEEDS)
def test_no_word_is_lost_among_numbers_and_signs(seed):
    rng = random.Random(seed)
    for _ in range(200):
        words = rng.choices(["casă", "merge", "frumoase", "copii", "pentru", "ani", "căni"], k=5)
        between = [filled(rng.choice(SHAPES + OTHERS), rng) for _ in words]
        text = " ".join(f"{other} {word}" for other, word in zip(between, words, strict=True))
        # After "1½", a noun is put in the singular.
        stems = {"ani": "an", "căni": "c[aă]n", "copii": "copi"}
        assert re.search(".*".join(stems.get(word, word) for word in words), say(text)), text


@pytest.mark.parametrize("shape", SHAPES)
def test_every_digit_is_heard(shape):
    """Whichever digit is changed, the reading changes."""
    rng = random.Random(shape)
    for _ in range(12):
        text = f"{rng.choice(WORDS)} {filled(shape, rng)} {rng.choice(WORDS)}"
        spoken = letters(say(text))
        for digit in re.finditer(r"\d", text):
            other = rng.choice("0123456789".replace(digit[0], ""))
            changed = text[: digit.start()] + other + text[digit.end() :]
            assert letters(say(changed)) != spoken, (text, changed)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_sign_and_separator_is_heard(seed):
    rng = random.Random(seed)
    forms = """
        {a}{b}|{a},{b}|{a}/{b}|{a}+{b}|{a}×{b}|{a}={b}|{a}<{b}|{a}>{b}|{a}^{b}|{a} : {b} = 1
        {a} {b} = 1|{a} - {b} = 1|{a}|-{a}|+{a}|±{a}|~{a}|≤{a}|{a}%|{a}‰|{a}°|{a} €|${a}|{a}²|{a}½
    """
    for _ in range(25):
        a, b = rng.randint(3, 999), rng.randint(3, 99)
        texts = [f"Este {form.format(a=a, b=b)} acum" for form in table(forms, "|")]
        assert len({letters(say(text)) for text in texts}) == len(texts), (a, b)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS + SHAPES), min_size=1, max_size=6), st.data())
def test_invisible_characters_and_kinds_of_space_change_nothing(pieces, data):
    text = " ".join(pieces)
    space = data.draw(st.sampled_from([" ", "  ", "\xa0", "\u202f", "\u2009"]))
    hidden = data.draw(st.sampled_from(["\xad", "\u200b", "\u2060", "\ufeff", "\x1b[0m"]))
    at = data.draw(st.integers(0, len(text)))
    retyped = text[:at].replace(" ", space) + hidden + text[at:].replace(" ", space)
    assert letters(say(retyped)) == letters(say(text))


def value_of(words):
    """Read a cardinal back, by a route that shares nothing with the code under test."""
    units = table("zero un do trei pa cinci șa[si] șapte opt nouă")
    scales = {"mi[ei]$": 10**3, "milio": 10**6, "miliard": 10**9, "trilio": 10**12}
    total = group = 0
    for word in re.sub(r"\bo\b", "unu", words).split():
        if scale := next((size for name, size in scales.items() if re.match(name, word)), 0):
            total, group = total + group * scale, 0
        elif word.startswith("sut"):
            group *= 100
        elif word == "zece":
            group += 10
        elif word not in ("și", "de"):
            unit = next(number for number, name in enumerate(units) if re.match(name, word))
            group += unit * 10 if word.endswith("zeci") else unit + 10 * word.endswith("sprezece")
    return total + group


@pytest.mark.parametrize("seed", SEEDS)
def test_a_number_is_read_back_whatever_its_separators(seed):
    rng = random.Random(seed)
    for _ in range(150):
        value = rng.randrange(10 ** rng.randint(1, numerals.MAX_DIGITS))
        assert value_of(numerals.cardinal(value, rng.choice(list(numerals.Gender)))) == value
        for separator in ("", ".", " ", "\xa0", "\u202f", *"," * (value >= 10**6)):
            spoken = say(f"{value:,} de lei".replace(",", separator))
            assert value_of(spoken.removesuffix("lei")) == value, (value, separator)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_reading_does_not_depend_on_the_tokenizer(seed):
    def by_character(text):
        return list(text), [False] * len(text)

    rng = random.Random(seed)
    for _ in range(100):
        text = " ".join(filled(rng.choice(rng.choice([WORDS, SHAPES])), rng) for _ in range(6))
        assert letters(say(text, tokenize=by_character)) == letters(say(text)), text
