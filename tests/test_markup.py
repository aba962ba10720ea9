"""Finding the prose in subtitles, HTML and Markdown."""

import re

import pytest

from spacy_ro_components.linguistics.markup import Format, detect_format, extract_prose

# Each has the prose "o tara mare", and the word "cod" wherever there is no prose.
SOURCES = {
    Format.TEXT: "o tara\nmare",
    Format.SRT: "1\r\n00:00:01,000 --> 00:00:02,000\r\n<font cod>o tara</font>\r\nmare\r\n",
    Format.VTT: "WEBVTT\n\nNOTE cod\n\ncod\n00:01.000 --> 00:02.000 cod\n<v cod>o tara mare\n",
    Format.HTML: '<style>cod</style><p id="a>cod">o&nbsp;<b>tara</b><!-- cod --> mare<code>cod',
    Format.MARKDOWN: "---\ncod\n---\n# o [tara](cod) `cod`\n\n```\ncod\n```\n- **mare**\n",
}


@pytest.mark.parametrize(("text_format", "source"), SOURCES.items())
def test_only_the_prose_is_kept_and_leads_back_to_its_source(text_format, source):
    prose = extract_prose(source, text_format)
    words = list(re.finditer("[a-z]+", prose.text))
    assert [word[0] for word in words] == ["o", "tara", "mare"]
    for word in words:
        assert source.startswith(word[0], prose.source_offset(word.start()))


@pytest.mark.parametrize(
    ("suffix", "opening", "expected"),
    [
        (".MD", "<p>", Format.MARKDOWN),
        ("", SOURCES[Format.SRT], Format.SRT),
        ("", SOURCES[Format.VTT], Format.VTT),
        (".txt", "<!DOCTYPE html>", Format.HTML),
        ("", "3 < 5", Format.TEXT),
    ],
)
def test_the_format_is_told_by_suffix_or_opening(suffix, opening, expected):
    assert detect_format(suffix, opening) is expected
