"""Text as people type, save and paste it is read as clean text is, and the rest is named."""

import re
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ro_tts_engine import Speaker, SpeechError, UnspokenWarning
from ro_tts_engine.text_limits import MAX_DIGITS, MAX_SENTENCE, MAX_WORD
from ro_tts_engine.transcript import NOTATIONS, spoken_lines, written_lines
from ro_tts_engine.unspoken import describe

CLEAN = (
    "Potrivit art. 12, dl. Pop a cumpărat 2 case frumoase cu 150 000 de lei, la 21 km de orașul "
    "în care și-a făcut două copii după acte. De ce nu le-a spus nimic părinților săi?"
)
RETYPINGS = {
    "soft hyphens": lambda text: re.sub(r"(?<=\w[aeiouă])(?=[^\W\d]{2})", "\xad", text),
    "zero-width spaces": lambda text: re.sub(r"(?<=[a2])", "\u200b", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "narrow spaces": lambda text: re.sub(r"(?<=\d) ", "\u202f", text),
    "double spaces": lambda text: text.replace(" ", "  "),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "cedillas": lambda text: text.translate(str.maketrans("șț", "şţ")),
    "wrapped": lambda text: "\r\n".join(textwrap.wrap(text, 39, break_on_hyphens=False)),
    "split word": lambda text: textwrap.fill(text, 54).replace("frumoase\n", "frumoa-\nse "),
    "byte order mark": lambda text: f"\ufeff{text}\r\n",
}
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
PIECES = [
    *("casă", "s-a", "Ion", "12", "3,5", "dl.", "km", "ţară", "a\u0306", "cînd", "fru-\n", "㎡"),
    *("👨\u200d👧", "🇷🇴", "1\ufe0f\u20e3", "你好", "\u0958", "\u1112\u1161", "\x1b[1m", "\r\n"),
    *"-'.,?(%\n\t \xa0\xad\u200b\u0301\0ﬁ",
    *[" "] * 8,
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=20).map("".join)


def sounds(sentences):
    return [([(w.phonemes, w.break_level, w.asks) for w in s.words], s.ending) for s in sentences]


def phonemes(sentences):
    return " ".join("".join(word.phonemes) for sentence in sentences for word in sentence.words)


@pytest.fixture(params=RETYPINGS)
def retyped(request):
    text = RETYPINGS[request.param](CLEAN)
    assert text != CLEAN
    return text


def test_text_and_its_doc_sound_as_the_clean_text(speaker, nlp, retyped):
    expected = list(speaker.read(CLEAN))
    for source in (retyped, nlp(retyped)):
        sentences = list(speaker.read(source))
        assert sounds(sentences) == sounds(expected)
        words = [word for sentence in sentences for word in sentence.words]
        assert all(word.text == retyped[word.start : word.end] for word in words)
        assert unicodedata.normalize("NFC", words[-1].text).strip("\u200b") == "săi"


@pytest.mark.parametrize("notation", [None, *NOTATIONS])
def test_a_transcript_has_the_clean_words_on_their_own_lines(nlp, retyped, notation):
    def lines(text):
        found = (
            written_lines(nlp, text, NOTATIONS[notation]) if notation else spoken_lines(nlp, text)
        )
        return list(found)

    assert " ".join(lines(retyped)).split() == lines(CLEAN)[0].split()
    assert len(lines(retyped)) == len(retyped.splitlines())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\x1b[1;31mEroare\x1b[0m: 2 ore", "Eroare: două ore"),
        ("5 ㎡ și ２ ℓ", "cinci metri pătrați și doi litri"),
        ("2\ufe0f\u20e3 ore", "două ore"),
        ("12\t150", "doisprezece o sută cincizeci"),
        ("12    150", "doisprezece o sută cincizeci"),
    ],
)
def test_what_is_pasted_from_elsewhere(nlp, text, expected):
    assert list(spoken_lines(nlp, text)) == [expected]


@pytest.mark.parametrize("case", [str, str.upper])
def test_the_old_spelling_is_kept_and_read_as_the_new(speaker, nlp, case):
    old = "Cînd sîntem în Romînia, sînteți atîția romîni și mîine pîinea e a cîinelui."
    new = "Când suntem în România, sunteți atâția români și mâine pâinea e a câinelui."
    assert list(spoken_lines(nlp, case(old))) == [case(old)]
    expected = phonemes(speaker.read(case(new))).replace("sunt", "sɨnt")
    assert phonemes(speaker.read(case(old))) == expected


def test_the_old_spelling_typed_bare_is_read_as_with_its_diacritics(speaker):
    bare, marked = "Cind sint aici, rominii au piine.", "Cînd sînt aici, romînii au pîine."
    assert phonemes(speaker.read(bare)) == phonemes(speaker.read(marked))


@seeded
@given(texts)
def test_words_come_in_order_and_stand_where_they_say(speaker, nlp, text):
    for source in filter(str.strip, [text]), [nlp(text)]:
        words = [word for each in source for s in speaker.read(each) for word in s.words]
        assert all(word.text and word.text == text[word.start : word.end] for word in words)
        assert [word.start for word in words] == sorted(word.start for word in words)
        for name in re.finditer(r"(?<= )(?:casă|Ion)(?= )", text):
            assert any(word.start <= name.start() < name.end() <= word.end for word in words)


@seeded
@given(texts)
def test_a_transcript_has_a_line_for_each_line(nlp, text):
    lines = list(written_lines(nlp, text, NOTATIONS["ipa"]))
    assert len(lines) == len(re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    assert not any("\n" in line for line in lines)


def test_what_cannot_be_spoken_is_named_where_it_stands(speaker):
    unspoken = ["👨\u200d👩\u200d👧", "🇷🇴", "🇲🇩", "👍🏽", "❤\ufe0f", "你好", "नमस्ते", "©", "\ue000"]
    text = f"Пушкин, α, 5 ㎡, 3 → 4, 2\ufe0f\u20e3, ₽, • „da”\xad {' '.join(unspoken)}"
    for source in (text, f'<speak>{text}<sub alias="da">😀</sub></speak>'):
        found = speaker.unspoken(source)
        assert [source[each.start : each.end] for each in found] == unspoken
    assert describe(found[1:2] + found[-4:]) == (
        "cannot speak 🇷🇴 (flag RO), 你好, नमस्ते, © (copyright sign), U+E000"
    )


def test_speak_warns_unless_the_lexicon_has_a_reading(speaker, tmp_path):
    with pytest.warns(UnspokenWarning, match="grinning face"):
        assert len(speaker.speak("Salut 😀").words) == 1
    (lexicon := tmp_path / "words.txt").write_text("😀 = zâmbet", encoding="utf-8")
    assert Speaker(lexicon=lexicon).unspoken("Salut 😀") == []


@pytest.mark.parametrize("command", [["normalize"], ["phonemize"], ["speak", "-o", "a.wav"]])
def test_each_command_names_it_once(ro_tts, command):
    done = ro_tts(*command, "Salut 😀\nPa 😀")
    assert (done.status, done.err) == (0, "ro-tts: cannot speak 😀 (grinning face)\n")


@pytest.mark.parametrize(
    ("unit", "limit", "name"),
    [("7", MAX_DIGITS, "number"), ("a", MAX_WORD, "word"), ("a ", MAX_SENTENCE, "sentence")],
)
def test_a_run_without_end_is_refused(speaker, ro_tts, tmp_path, unit, limit, name):
    text = "Da.\n" + unit * (limit // len(unit))
    assert next(speaker.read(text)).words[0].text == "Da"
    with pytest.raises(SpeechError, match=f"a {name} is over the limit"):
        speaker.read(text + unit)
    (tmp_path / "in.txt").write_text(text + unit)
    done = ro_tts("normalize", "-f", "in.txt")
    assert (done.status, done.out) == (1, b"") and f"a {name} is over the limit" in done.err
