import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_ro_components.decoding import decode, read_file

WORDS = ["ţară", "Îşi", "ÎŞI", "Ştiu", "în", "„da”", "–", "…", "€", "°", "«", "\xad", "\xa0", "a"]


def text_of(data):
    return decode(data, "a.txt", 1000, error=ValueError)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1250"]),
)
def test_even_a_short_text_comes_back(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        "în mâine ".encode() + b"\xe3",
        "și ".encode() + "ţară".encode("cp1250"),
        b"\xef\xbb\xbfcas\xe3",
        "casa".encode("utf-16")[:-1],
    ],
)
def test_damaged_unicode_is_not_read_as_a_code_page(data):
    with pytest.raises(ValueError, match=r"a\.txt .* mixes two encodings"):
        text_of(data)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(10**12)
    with pytest.raises(ValueError, match=r"huge\.txt is over the limit"):
        read_file(path, 10**11, error=ValueError)
