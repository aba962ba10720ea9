import os
import textwrap
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from ro_tts_engine import Speech
from ro_tts_engine.sentences import sentence_spans
from ro_tts_engine.translation import NoSpeechError, TranslationError, Translator
from ro_tts_engine.translation.languages import language_of
from ro_tts_engine.translation.pauses import detect_speech, passages

TWO_SENTENCES = [0, "Maine plec la munte.", 2.3, 2.3, "Vii și tu?", 4.8]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["Hello", "I am a cat", "Where is Brașov?", "THANK YOU"]),
        ("ro", ["Da", "Am o casa mare", "unde e gara", "Şi ţara", "Am un meeting pe Zoom"]),
    ],
)
def test_the_language_of_a_text(language, texts):
    assert [text for text in texts if language_of(text) != language] == []


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dl. Pop stă la nr. 5.", "Vii?", "„Da!”", "Bine."],
        ["Mr. Smith met J. Doe in the U.S. Senate at 3.5 km.", "He left."],
        ["ana are mere.", "ion nu are."],
        ["„Vii?” a întrebat ea."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


@pytest.mark.parametrize("text", ["unu doi, " * 300, "a" * 1000, "a" + " " * 900 + "b"])
def test_a_long_sentence_is_cut_and_loses_nothing(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert max(map(len, pieces)) <= 400
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_romanian_is_post_edited_and_keeps_its_lines(shouting):
    result = Translator().translate("maine plec intro excursie. vin si eu.\n\nunde e scoala?")
    assert result.transcript == "Mâine plec într-o excursie. Vin și eu.\n\nUnde e școala?"
    assert result.text == result.transcript.upper()
    assert (result.source, result.target, shouting) == ("ro", "en", [("default", "ro")])
    assert Translator(post_edit=False).translate("maine plec").text == "MAINE PLEC"


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: "\ufeff" + unicodedata.normalize("NFD", text).replace("\n", "\r"),
        lambda text: text.replace("ș", "ş").replace(" ", "\xa0"),
        lambda text: text.replace("eu", "e\xadu").replace("ie", "i\u200be"),
        lambda text: "\r\n".join(textwrap.fill(line, 40) for line in text.split("\n")),
    ],
)
def test_text_as_people_type_it(shouting, typed):
    text = "Mâine pleacă împreună cu prietenii săi la Brașov, unde vor sta până seara.\n\nȘi tu?"
    assert Translator().translate(typed(text)).text == text.upper()


def test_the_model_reads_old_spelling_as_the_new(shouting):
    result = Translator(post_edit=False).translate("Cînd sînt acasă")
    assert (result.transcript, result.text) == ("Cînd sînt acasă", "CÂND SUNT ACASĂ")


def test_english_is_spell_checked(shouting):
    result = Translator(model={"ro": "mine"}).translate("The goverment has decided.")
    assert (result.transcript, shouting) == ("The government has decided.", [("mine", "en")])


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [
        ({}, " \n", "empty"),
        ({}, "Привет, как дела?", "neither"),
        ({}, "a" * 5_000_001, "limit"),
        ({}, "a" * 10_001, "a word is over the limit"),
        ({"source": "fr"}, "Salut", "ro or en"),
        ({"source": "Română", "target": "ro-RO"}, "Salut", "the same"),
        ({"beam": 0}, "Salut", "beam"),
        ({"model": "whisper"}, "Salut", "only Romanian speech"),
        ({"model": "mine", "cascade": True}, "Thank you", "the cascade corrects"),
    ],
    ids=range(9),
)
def test_refusals(shouting, options, text, message):
    with pytest.raises(TranslationError, match=message):
        Translator(**options).translate(text)


def test_a_long_recording_is_cut_at_pauses_as_it_comes(spoken):
    saying, given = np.pad(spoken, (0, 8000)), []

    def blocks():
        for _ in range(30):
            given.append(saying)
            yield saying

    found = passages(detect_speech(blocks()))
    first = next(found)
    assert len(given) < 20
    all_found = [first, *found]
    assert all(len(each.samples) < 30 * 16_000 for each in all_found)
    assert all(np.abs(each.samples[-800:]).max() < 0.02 for each in all_found)
    energy = sum(np.square(each.samples).sum() for each in all_found)
    assert energy == pytest.approx(30 * np.square(spoken).sum(), rel=0.01)


def test_sentences_are_timed_in_the_recording(whisper, shouting, recording):
    whisper.say(TWO_SENTENCES)
    seen = []
    result = Translator().translate(recording, lambda *progress: seen.append(progress))
    assert result.transcript == "Mâine plec la munte. Vii și tu?"
    first, second = result.segments
    assert (first.start, second.start) == pytest.approx((1, 10), abs=0.3)
    assert first.end < 3.5
    assert seen == [(0, 13), (pytest.approx(12, abs=0.8), 13)]
    assert "\n2\n00:00:" in result.subtitles()
    assert result.subtitles("vtt").endswith("VII ȘI TU?\n\n")


@pytest.mark.parametrize("cut_short", [[], [1.2, "Vi"]])
def test_what_whisper_left_unheard_is_given_again(whisper, shouting, recording, cut_short):
    whisper.say([0, "Plec.", 1.2, *cut_short], [0, "Vin.", 3.6])
    assert Translator().translate(recording).transcript == "Plec. Vin."


def test_a_loop_is_heard_again(whisper, shouting, recording):
    whisper.say([0, "da " * 200], [0, "Da.", 4.5])
    assert Translator().translate(recording).transcript == "Da."
    assert whisper.calls[1]["no_repeat_ngram_size"]


def test_whisper_can_translate(whisper, shouting, recording):
    whisper.say(TWO_SENTENCES, [0, "I leave tomorrow.", 4.5])
    result = Translator(model="whisper").translate(recording)
    assert (result.text, shouting) == ("I leave tomorrow.", [])
    assert "tomorrow" in result.subtitles()


def test_another_language_is_refused_unless_one_is_named(whisper, shouting, recording):
    whisper.languages = [{"fr": 0.99}]
    whisper.say(TWO_SENTENCES)
    with pytest.raises(TranslationError, match='"fr"'):
        Translator().translate(recording)
    assert Translator(target="en").translate(recording).source == "ro"


@pytest.mark.parametrize("kind", ["empty", "silence", "noise", "tone"])
def test_no_speech(whisper, shouting, kind):
    whisper.say([0, "Să vă abonați!", 2])
    samples = {
        "empty": np.zeros(0),
        "silence": np.zeros(48_000),
        "noise": np.random.default_rng(0).normal(0, 0.2, 48_000),
        "tone": 0.5 * np.sin(np.arange(48_000) / 6),
    }[kind]
    with pytest.raises(NoSpeechError):
        Translator().translate(Speech(samples, 16_000))


def test_what_whisper_takes_for_silence_is_no_speech(whisper, shouting, recording):
    whisper.say([0, "Să vă abonați!", 4.5])
    whisper.no_speech = 0.9
    with pytest.raises(NoSpeechError):
        Translator().translate(recording)


@pytest.mark.skipif("RO_PIPELINE_DATA" not in os.environ, reason="downloads 2 GB of models")
def test_there_and_back_with_published_models():
    clips = Path(os.environ["RO_PIPELINE_DATA"], "eval/speech_common_voice/wavs")
    translator = Translator(model={"en": "google/flan-t5-base", "ro": "google-t5/t5-small"})
    there = translator.translate(next(clips.glob("*21336086*")))
    assert there.source == "ro"
    assert "simple" in there.text
    back = translator.translate(translator.speak(there))
    assert back.source == "en"
    assert "simple" in back.text
    assert translator.speak(back).duration > 1
