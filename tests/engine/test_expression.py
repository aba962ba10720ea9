from dataclasses import replace

import numpy as np
import pytest

from ro_tts_engine import Speaker, SpeechError, Utterance
from ro_tts_engine.expression import STYLES
from ro_tts_engine.frontend import Frontend


def during(speech, word, first=0, last=1):
    start, length = word.start_time, word.end_time - word.start_time
    rate = speech.sample_rate
    return speech.samples[
        int((start + first * length) * rate) : int((start + last * length) * rate)
    ]


def pitch(samples):
    windows = np.lib.stride_tricks.sliding_window_view(samples, 900)[::100]
    loud = windows[windows.std(1) >= np.median(windows.std(1))]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 1800)) ** 2)
    return 24000 / np.median(90 + likeness[:, 90:380].argmax(1))


def gap(speech, place):
    before, after = speech.words[place : place + 2]
    between = speech.samples[int(before.start_time * 24000) : int(after.end_time * 24000)]
    loud = np.flatnonzero(np.abs(between) > 0.003)
    return np.diff(loud).max() / 24000


def length(word):
    return word.end_time - word.start_time


@pytest.mark.parametrize(
    ("question", "rises"),
    [
        ("Vii mâine la noi?", True),
        ("Ai văzut luna?", True),
        ("Stii cine vine la noi?", True),
        ("Când pleci, ne iei și pe noi?", True),
        ("Cand vii la noi?", False),
        ("Și de ce nu vii la noi?", False),
        ("Ana, unde e luna?", False),
    ],
)
def test_only_a_yes_no_question_ends_high(speaker, question, rises):
    asked, stated = speaker.speak(question), speaker.speak(question[:-1] + ".")
    ratio = pitch(during(asked, asked.words[-1], 0.5)) / pitch(
        during(stated, stated.words[-1], 0.5)
    )
    assert ratio > 1.3 if rises else ratio < 1.15


def test_an_exclamation_is_higher_and_louder(speaker):
    stated, exclaimed = (speaker.speak(f"Vine iarna la noi{mark}").samples for mark in ".!")
    assert pitch(exclaimed) > 1.05 * pitch(stated) and exclaimed.std() > 1.1 * stated.std()


def test_a_heading_is_slower_and_set_apart(speaker):
    heading, prose = (speaker.speak(f"Marea neagră{end}Vara e cald.") for end in ("\n\n", ". "))
    assert length(heading.words[1]) > 1.05 * length(prose.words[1])
    assert gap(heading, 1) > 1.5 * gap(prose, 1)


def test_the_voice_follows_the_breaks(speaker, nlp):
    (sentence,) = Frontend(nlp).read("Mama mea lucrează mereu.")

    def spoken(level):
        words = [replace(word, break_level=1) for word in sentence.words]
        words[1] = replace(words[1], break_level=level)
        return speaker.speak(Utterance((replace(sentence, words=tuple(words)),)))

    plain, lengthened, paused = map(spoken, (1, 2, 3))
    assert length(lengthened.words[1]) > 1.03 * length(plain.words[1])
    assert gap(plain, 1) < 0.05 and gap(lengthened, 1) < 0.05 and gap(paused, 1) > 0.15


def test_each_style_has_its_own_pace_and_pauses(speaker):
    spoken = {name: speaker.speak("Mama lucrează mereu. Eu nu.", style=name) for name in STYLES}
    by_pace = sorted(spoken, key=lambda name: spoken[name].words[2].start_time)
    assert (by_pace[0], by_pace[-1]) == ("news", "medical")
    assert sorted(spoken, key=lambda name: gap(spoken[name], 2)) == sorted(
        STYLES, key=lambda name: STYLES[name].pauses
    )


def test_a_sentence_takes_its_style_unless_one_is_given(speaker, nlp):
    (sentence,) = Frontend(nlp).read("Mama lucrează mereu.")
    legal, unknown = (Utterance((replace(sentence, style=name),)) for name in ("legal", "sport"))
    assert np.array_equal(
        speaker.speak(legal).samples, speaker.speak(unknown, style="legal").samples
    )
    assert np.array_equal(
        speaker.speak(unknown).samples, speaker.speak(legal, style="neutral").samples
    )
    with pytest.raises(SpeechError, match="one of neutral, news"):
        speaker.speak(legal, style="sport")


def test_a_lexicon_changes_what_is_said(speaker, tmp_path):
    (lexicon := tmp_path / "lexicon.tsv").write_text("Xyz\tmasă\n", encoding="utf-8")
    found = Speaker(lexicon=lexicon).speak("Xyz.", style="neutral")
    assert np.array_equal(found.samples, speaker.speak("Másă.", style="neutral").samples)


def ssml(speaker, body):
    return speaker.speak(f"<speak>{body}</speak>", style="neutral")


@pytest.mark.parametrize("seconds", [0.1, 0.5, 3])
def test_a_break_is_as_long_as_it_says(speaker, seconds):
    pause = f'<break time="{seconds}s"/>'
    speech = ssml(speaker, f"{pause}Mama{pause}mea. {pause} Nu.")
    assert speech.words[0].start_time == pytest.approx(seconds, abs=0.12)
    assert [gap(speech, 0), gap(speech, 1)] == pytest.approx([seconds] * 2, abs=0.09)


def test_prosody_and_emphasis_change_only_their_words(speaker):
    def middle(tag, attribute):
        speech = ssml(speaker, f"Mama mea <{tag} {attribute}>lămâia</{tag}> mare.")
        assert length(speech.words[0]) == length(plain.words[0])
        word, usual = during(speech, speech.words[2]), during(plain, plain.words[2])
        return len(word) / len(usual), pitch(word) / pitch(usual), word.std() / usual.std()

    plain = ssml(speaker, "Mama mea lămâia mare.")
    assert middle("prosody", 'rate="50%"')[:2] == pytest.approx((2, 1), rel=0.06)
    assert middle("prosody", 'pitch="+20%"')[:2] == pytest.approx((1, 1.2), rel=0.06)
    assert middle("prosody", 'volume="-6dB"') == pytest.approx((1, 1, 0.5), rel=0.1)
    assert min(middle("emphasis", 'level="strong"')) > 1.1


def test_paragraphs_pause_longer_than_sentences(speaker):
    speech = ssml(speaker, "<p><s>Mama</s><s>mea</s></p><p>Nu</p>")
    assert 0.3 < gap(speech, 0) < 0.6 < gap(speech, 1)
