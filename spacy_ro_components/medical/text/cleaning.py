"""A note as its writer meant it, however it was saved: no markup, wrapping or hidden characters."""

import re
from collections.abc import Iterator

from spacy_ro_components.linguistics.edited import Edit
from spacy_ro_components.linguistics.letters import modernize, standardize
from spacy_ro_components.linguistics.prose import tidy
from spacy_ro_components.linguistics.wrapping import joints

# Exports from record systems often keep their HTML.
_BREAKING_TAG = re.compile(r"(?i)</?(?:br|p|div|li|tr|td) ?/?>")
_TAG = re.compile(r"(?i)</?[a-z]{1,10}(?: [a-z-]{1,20}=[^<>]{0,200})?>")
_FIELD = re.compile(r"[^\W\d_]{1,20}(?: [^\W\d_]{1,20})?:")
_CALLS_FOR_MORE = re.compile(
    r"\n(?:(?<=,\n)|(?<=\bor\n)|(?<=\bsau\n)|(?<=\bf[aă]r[aă]\n)|(?<=\bwithout\n))"
)


def clean_note(text: str) -> str:
    """In today's spelling, with single spaces, and a line end only where a statement ends."""
    if "<" in text:
        text = _TAG.sub("", _BREAKING_TAG.sub("\n\n", text))
    lines = modernize(unwrap(text)).splitlines()
    text = "\n".join(" ".join(words) for words in map(str.split, lines) if words)
    return _CALLS_FOR_MORE.sub(" ", text)


def unwrap(text: str) -> str:
    return tidy(standardize(text), find_wraps=_wraps).text


def _wraps(text: str) -> Iterator[Edit]:
    """A line that opens a field, such as "Febră: nu", does not continue the one above it."""
    for start, end, joint in joints(text):
        if not joint or not _FIELD.match(text, end):
            yield start, end, joint
