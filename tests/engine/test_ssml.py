import random

import pytest

from ro_tts_engine import SpeechError
from ro_tts_engine.frontend import Frontend
from ro_tts_engine.ssml.parser import parse_ssml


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
        ('<speak><break time="61s"/></speak>', "from 0 to 60 seconds"),
        ('<speak><prosody rate="0">a</prosody></speak>', "keep rate within"),
        ("<speak><sub>a</sub></speak>", "needs the attribute alias"),
        ('<speak><sub alias="b"><s>a</s></sub></speak>', "may hold only text"),
        ('<speak><phoneme ph="θa">a</phoneme></speak>', "column 8: “θ” is not a Romanian sound"),
        ("<speak>" + "<s>" * 200, "nested more than 100 deep"),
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
