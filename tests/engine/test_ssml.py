import random

import pytest

from ro_tts_engine import Speaker, SpeechError
from ro_tts_engine.frontend import Frontend
from ro_tts_engine.ssml.parser import MAX_SAY_AS, MAX_TAGS, parse_ssml


@pytest.fixture
def words(nlp):
    def read(source):
        script = parse_ssml(source)
        return [w for s in script.direct(Frontend(nlp).read(script.text)) for w in s.words]

    return read


def sounds(words):
    return " ".join("".join(word.phonemes).replace("ˈ", "") for word in words)


@pytest.mark.parametrize(
    ("body", "plain"),
    [
        ('<sub alias="apă grea">D2O</sub>', "apă grea"),
        ('<phoneme alphabet="ipa" ph="ˈɡu.ɡəl tʃe">Google Chat</phoneme>', "gugăl ce"),
        ('<say-as interpret-as="characters">ap2</say-as>', "a pe doi"),
        ('<say-as interpret-as="digits">120</say-as>', "unu doi zero"),
        ('<say-as interpret-as="cardinal">XII</say-as>', "doisprezece"),
        ('<say-as interpret-as="ordinal">3</say-as>', "al treilea"),
        ('<say-as interpret-as="ordinal" format="feminine">3</say-as>', "a treia"),
        ('<say-as interpret-as="telephone">+40 112</say-as>', "plus patru zero unu unu doi"),
        ('<say-as interpret-as="date" format="mdy">05/03/2000</say-as>', "trei mai două mii"),
        ('<say-as interpret-as="unknown">12 lei</say-as>', "doisprezece lei"),
        ("<emphasis>2</emphasis> <emphasis>ore</emphasis>", "două ore"),
        ('<audio src="a.wav">un sunet<desc>nimic</desc></audio><mark name="m"/>', "un sunet"),
        ("ca<!-- notă -->s&#259; <![CDATA[mare]]>", "casă mare"),
        ('<say-as interpret-as="cardinal">2</say-as> ore', "două ore"),
        ('clasa a <say-as interpret-as="ordinal">3</say-as>', "clasa a treia"),
        ('<say-as interpret-as="digits">1.5</say-as>', "unu punct cinci"),
        ('<say-as interpret-as="characters">2#?</say-as>', "doi diez semnul întrebării"),
        ('<say-as interpret-as="telephone">(+4) 1 FLORI</say-as>', "plus patru unu flori"),
        ('<say-as interpret-as="date" format="yyyymmdd">20000503</say-as>', "trei mai două mii"),
        ('<phoneme ph="ˈɡuɡəl">Google</phoneme>-ul', "gugălul"),
        ('<voice name="a">Unu</voice><voice name="b">doi</voice><mark name="m"/>trei', "1, 2, 3"),
        ("<w>ne<emphasis>bun</emphasis></w> s-<emphasis>a</emphasis> dus", "nebun s-a dus"),
        ("10 <break/> 100", "zece, o sută"),
        ("10\n    000 de lei", "zece mii de lei"),
        ('<amazon:effect name="drc">Ana</amazon:effect><bookmark mark="m"/>', "Ana"),
        ('<say-as interpret-as="cardinal">102</say-as> ore', "o sută două ore"),
        ('codul <say-as interpret-as="cardinal">+1.234</say-as>', "codul plus o mie două sute 34"),
        ('<say-as interpret-as="cardinal" format="." detail=",">1,200.5</say-as>', "1200,5"),
        ('<say-as interpret-as="cardinal" format=".">1.250</say-as>', "1,250"),
        ('<say-as interpret-as="ordinal" detail=",">1,002</say-as>', "al 1002-lea"),
        ('<say-as interpret-as="characters" format="glyphs">Aa</say-as>', "a mare a"),
        ('<say-as interpret-as="date" format="md">pe 5/3.</say-as>', "pe trei mai"),
        ('<say-as interpret-as="date">3-5-99</say-as>', "3 mai 99"),
        ('<say-as interpret-as="date" format="y">1.2.2000</say-as>', "1.2.2000"),
        ('<say-as interpret-as="time">0230</say-as>', "două și treizeci"),
        ('<say-as interpret-as="time" format="hms12">2P</say-as>', "două pe em"),
        ('<say-as interpret-as="time">12.01.02</say-as>', "douăsprezece, un minut și 2 secunde"),
        ('<phoneme ph="θɪŋkɚ">thinker</phoneme> <phoneme ph="ʃː"/>', 'tincăr <phoneme ph="ʃ"/>'),
        ('Da <lang xml:lang="en" onlangfailure="ignoretext">no <s>no</s></lang>', "Da"),
        ('<lang xml:lang="ro-RO" onlangfailure="ignoretext">Da</lang>', "Da"),
        ("10\n    500 de lei", "10500 de lei"),
        ('<prosody rate="Slow" amazon:max-duration="2s">Ana</prosody>', "Ana"),
    ],
)
def test_markup_decides_the_reading(words, body, plain):
    assert sounds(words(f"<speak>{body}</speak>")) == sounds(words(f"<speak>{plain}</speak>"))


def test_offsets_are_in_the_markup_as_given(words):
    source = (
        '\ufeff<?xml version="1.0" encoding="windows-1250"?>\r\n'
        '<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="ro">\r\n'
        'Țara &#238;n\r\nzi &amp; <sub alias="aur">Au</sub>, <emphasis>și</emphasis> fata.</speak>'
    )
    found = words(source)
    assert [word.text for word in found] == ["Țara", "&#238;n", "zi", "&amp;", "Au", "și", "fata"]
    assert all(source[word.start : word.end] == word.text for word in found)


def test_nested_prosody_adds_up_and_a_name_resets_it(words):
    outer, inner, named, outside = words(
        '<speak><prosody rate="200%" pitch="+2st">unu <prosody rate="-25%" pitch="+1st">doi'
        '</prosody> <prosody rate="medium">trei</prosody></prosody> patru</speak>'
    )
    assert [word.prosody.rate for word in (outer, inner, named, outside)] == [2, 1.5, 1, 1]
    assert (inner.prosody.pitch, named.prosody.pitch) == pytest.approx((3, 2))


def test_a_rate_with_no_sign_is_a_share_of_the_usual_one(words):
    source = '<speak><prosody rate="200%"><prosody rate="50%">Da</prosody></prosody></speak>'
    assert words(source)[0].prosody.rate == 0.5


def test_a_value_out_of_reach_is_met_as_nearly_as_it_can_be(words):
    (word,) = words('<speak><prosody rate="0" pitch="1000000Hz">Da</prosody></speak>')
    assert (word.prosody.rate, word.prosody.pitch) == (0.2, 24)


def test_hertz_are_measured_from_the_voice(nlp):
    source = '<speak><prosody pitch="135Hz">Da</prosody></speak>'
    man, woman = (next(Speaker(voice, nlp=nlp).read(source)) for voice in ("male", "female"))
    assert man.words[0].prosody.pitch > 0 > woman.words[0].prosody.pitch


def test_a_contour_overrules_the_pitch(words):
    found = words(
        '<speak><prosody pitch="high" contour="(100%,+6st) (0%,-6st)">unu doi opt</prosody> da'
        "</speak>"
    )
    assert [round(word.prosody.pitch) for word in found] == [-4, 0, 4, 0]


@pytest.mark.parametrize("seconds", [2, 6])
def test_a_duration_overrules_the_rate(speaker, seconds):
    said = speaker.speak(
        f'<speak><prosody rate="fast" duration="{seconds}s">Trenul de Brașov pleacă peste 25 de '
        "minute</prosody></speak>"
    ).words
    assert said[-1].end_time - said[0].start_time == pytest.approx(seconds, rel=0.2)


def test_characters_are_grouped_as_the_detail_says(words):
    found = words('<speak><say-as interpret-as="characters" detail="2 1">123</say-as></speak>')
    assert [word.ends_phrase for word in found] == [False, True, True]


@pytest.mark.parametrize(
    "source",
    [
        '<s:speak xmlns:s="http://www.w3.org/2001/10/synthesis"><s:sub alias="Da"/></s:speak>',
        '<speak xmlns:s="http://www.w3.org/2001/10/synthesis"><s:sub alias="Da"/></speak>',
        '<speak startmark="a" endmark="b">Nu <mark name="a"/>Da<mark name="b"/> nu</speak>',
    ],
)
def test_prefixes_and_trimming(speaker, source):
    assert [sounds(sentence.words) for sentence in speaker.read(source)] == ["da"]


@pytest.mark.parametrize(
    "body",
    [
        "<s/>" * MAX_TAGS,
        f'<say-as interpret-as="characters">{"a " * MAX_SAY_AS}</say-as>',
        f'<say-as interpret-as="digits">{"7" * 1001}</say-as>',
        f'<phoneme ph="{"a" * 10_001}"/>',
        "a" * 10_001,
    ],
    ids=["tags", "say-as", "digits", "phoneme", "word"],
)
def test_markup_past_a_limit_is_refused(body):
    with pytest.raises(SpeechError, match="over the limit"):
        parse_ssml(f"<speak>{body}</speak>")


def test_breaks_in_a_row_add_up_to_minutes(speaker):
    (sentence,) = speaker.read("<speak>Respiră" + '<break time="10s"/>' * 30 + " adânc.</speak>")
    assert sentence.words[0].pause == 300


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("<speak>\nȚară <s>mea</speak>", "line 2, column 14: mismatched tag"),
        ("\r<speak>\rȚară <s>mea</speak>", "line 3, column 14: mismatched tag"),
        ("<speak>a & b</speak>", "line 1, column 11: not well-formed"),
        ("<speak>Ana", "line 1, column 11: no element found"),
        ("<p>Ana</p>", "must be <speak>"),
        ("<speak>Ță <brake/></speak>", "line 1, column 11: <brake> is not an SSML element"),
        ('<speak><break time="2 ore"/></speak>', 'column 8: cannot read time="2 ore"'),
        ('<speak><break time="601s"/></speak>', "from 0 to 600 seconds"),
        ('<speak><prosody speed="2">a</prosody></speak>', "has no speed"),
        ('<speak><prosody contour="0%,low">a</prosody></speak>', "cannot read contour"),
        ('<speak startmark="a">Da</speak>', 'startmark="a" names no <mark>'),
        ("<speak>a" + '<break time="400s"/>' * 2 + "</speak>", "in a row may last 600 seconds"),
        ("<speak>" + 'a<break time="60s"/>' * 61 + "</speak>", "60 minutes in all"),
        ("<speak><sub>a</sub></speak>", "needs the attribute alias"),
        ('<speak><sub alias="b"><s>a</s></sub></speak>', "may hold only text"),
        ('<speak><phoneme ph="5a">a</phoneme></speak>', "column 8: “5” is not a Romanian sound"),
        ("<speak>" + "<s>" * 200, "column 305: elements are nested more than 100 deep"),
        ("<speak><brake/>Ana</s>", "mismatched tag"),  # The form is checked before the meaning.
        ('<!DOCTYPE speak [<!ENTITY a "da">]><speak>&a;</speak>', "not expanded"),
        ('<!DOCTYPE speak [<!ENTITY a SYSTEM "a.txt">]><speak>&a;</speak>', "not expanded"),
        ('<!DOCTYPE speak SYSTEM "a.dtd"><speak>&a;</speak>', "not expanded"),
    ],
)
def test_malformed_markup_is_refused_with_its_position(source, message):
    with pytest.raises(SpeechError, match=message):
        parse_ssml(source)


@pytest.mark.parametrize("opening", ["<!-- anunț -->\n", '\n  <?xml version="1.0"?>'])
def test_markup_is_recognised_after_a_comment_or_a_margin(speaker, opening):
    source = f"{opening}<speak>Da</speak>"
    (word,) = speaker.speak(source).words
    assert source[word.start : word.end] == "Da"


def test_markup_is_text_when_asked(speaker):
    assert len(speaker.speak("<speak>Da</speak>").words) == 1
    assert len(speaker.speak("<speak>Da</speak>", ssml=False).words) > 1


def test_any_markup_is_spoken_or_refused(speaker):
    chance = random.Random(0)
    empty = ['<break time="0s"/>', "<break/>", '<phoneme ph="a"/>', '<sub alias=""/>', "<s/>"]
    parts = [*empty, *"-?,\n& ", "Ana", "12", "s-a", "&lt;", "\u0301", "\ud800"]
    tags = [
        "p",
        "emphasis",
        'prosody rate="5" volume="silent"',
        'prosody pitch="-24st" range="400%"',
    ]
    tags += [f'say-as interpret-as="{kind}"' for kind in ("characters", "date", "ordinal")]
    spoken = 0
    for _ in range(150):
        first, second, third = ("".join(chance.choices(parts, k=2)) for _ in range(3))
        tag = chance.choice(tags)
        source = f"<speak>{first}<{tag}>{second}</{tag.split()[0]}>{third}</speak>"
        try:
            speech = speaker.speak(source)
        except SpeechError:
            continue
        spoken += 1
        assert abs(speech.samples).max() < 1, source
    assert spoken > 30
