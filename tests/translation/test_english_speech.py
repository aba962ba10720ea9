import pytest

from ro_tts_engine import Speaker, SpeechError
from ro_tts_engine.english.numbers import number_in_words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("0", "zero"),
        ("1,205,040", "one million two hundred five thousand forty"),
        ("-3.14", "minus three point one four"),
        ("1905", "nineteen oh five"),
        ("2005", "two thousand five"),
        ("1990s", "nineteen nineties"),
        ("22nd", "twenty second"),
        ("20th", "twentieth"),
        ("09:30", "nine thirty"),
        ("$1", "one dollar"),
        ("€3.50", "three euros fifty"),
        ("$2.25 million", "two point two five million dollars"),
        ("0721", "zero seven two one"),
    ],
)
def test_numbers(written, words):
    assert number_in_words(written) == words


def test_the_speaker_reads_english(english_voice):
    text = "The apple, Mr. Zorblat, costs $3. Is it in the EU?"
    speech = Speaker(language="en", threads=1).speak(text)
    first, second = english_voice
    assert first.startswith("ðɪ ˈæpəl, mˈɪstɚ z")
    assert first.endswith("θɹˈiː dˈɑːlɚz.")
    assert second.endswith("ˈiːjˈuː?")
    assert [text[word.start : word.end] for word in speech.words][3:6] == ["Zorblat", "costs", "$3"]


def test_wrapped_lines_and_invisible_characters_are_not_heard(english_voice):
    text = "The government has decided to give the farmers of the north $3 million for their land."
    typed = text.replace("vern", "\xadvern").replace("3 ", "3\xa0").replace("of ", "of\r\n")
    speaker = Speaker(language="en", threads=1)
    speaker.speak(text)
    clean, english_voice[:] = list(english_voice), []
    assert speaker.speak(typed).words[1].text == "go\xadvernment"
    assert english_voice == clean


@pytest.mark.parametrize("options", [{"language": "fr"}, {"language": "en", "lexicon": "a.txt"}])
def test_refusals(options):
    with pytest.raises(SpeechError):
        Speaker(**options)
