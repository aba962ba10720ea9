"""Find what is not an ordinary word."""

import re
from collections.abc import Iterator

from spacy_ro_components.linguistics.normalizing.text import Found, Text, Words
from spacy_ro_components.linguistics.numerals import decimals, whole

_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{3})+(?!\d)|\d+)(?:[,.](\d+))?")


def scan(text: Text) -> Iterator[Found]:
    for match in _NUMBER.finditer(text.chars):
        words = whole(match[1].replace(".", ""))
        if match[2]:
            words += f" virgulă {decimals(match[2])}"
        yield Found(*match.span(), Words(words))
