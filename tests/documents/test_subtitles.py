import re

from ro_tts_engine import SpokenWord
from ro_tts_engine.subtitles import (
    SubtitleFormat,
    TimedText,
    format_subtitles,
    group_into_cues,
    with_punctuation,
)


def cues(text, pauses_after=()):
    words, time = [], 0.0
    for found in re.finditer(r"\w+", text):
        words.append(SpokenWord(found[0], *found.span(), time, time + 0.3))
        time += 0.3 + 0.4 * (found[0] in pauses_after)
    return list(group_into_cues(with_punctuation(words, text)))


def test_the_two_formats():
    given = [TimedText("a <b> &\n\nc --> d", 0.25, 3599.9996), TimedText(" ", 4000, 4001)]
    assert format_subtitles(given, SubtitleFormat.SRT) == (
        "1\n00:00:00,250 --> 01:00:00,000\na ‹b> & c → d\n\n"
    )
    assert format_subtitles(given, SubtitleFormat.VTT) == (
        "WEBVTT\n\n1\n00:00:00.250 --> 01:00:00.000\na &lt;b&gt; &amp; c --&gt; d\n\n"
    )
    assert "{\\" not in format_subtitles([TimedText("{\\an8}Sus", 0, 1)], SubtitleFormat.SRT)


def test_a_cue_is_a_sentence_with_its_own_punctuation():
    found = cues("Titlu\n\n— Vine dl. Pop? „Da.” (Poate.) — Bine.", ["Titlu", "Pop", "Da", "Poate"])
    assert [cue.text for cue in found] == [
        *("Titlu", "— Vine dl. Pop?", "„Da.”", "(Poate.)", "— Bine.")
    ]
    assert found[0][1:] == (0, 0.3)


def test_a_long_sentence_is_cut_at_punctuation_into_cues_of_two_lines():
    text = "Un cuvânt după altul se înșiră aici fără grabă, " * 6 + "gata."
    found = cues(text)
    assert " ".join(cue.text for cue in found) == text
    assert all(cue.text[-1] in ",." for cue in found)
    for block in format_subtitles(found, SubtitleFormat.SRT).strip().split("\n\n"):
        lines = block.splitlines()[2:]
        assert len(lines) <= 2 and max(map(len, lines)) <= 42
