"""A note as its writer meant it, however it was saved: no markup, wrapping or hidden characters."""

import re

from spacy_ro_components.linguistics.letters import plain, standardize
from spacy_ro_components.linguistics.wrapping import joints

# Exports from record systems often keep their HTML, or a terminal's colours.
_BREAKING_TAG = re.compile(r"(?i)</?(?:br|p|div|li|tr|td) ?/?>")
_TAG = re.compile(r"(?i)</?[a-z]{1,10}(?: [a-z-]{1,20}=[^<>]{0,200})?>|\x1b\[[\d;]{0,20}m")
_FIELD = re.compile(r"[^\W\d_]{1,20}(?: [^\W\d_]{1,20})?:")
_CALLS_FOR_MORE = re.compile(
    r"\n(?:(?<=,\n)|(?<=\bor\n)|(?<=\bsau\n)|(?<=\bf[aă]r[aă]\n)|(?<=\bwithout\n))"
)


def clean_note(text: str) -> str:
    """With single spaces, and a line end only where a statement ends."""
    if "<" in text or "\x1b" in text:
        text = _TAG.sub("", _BREAKING_TAG.sub("\n\n", text))
    lines = plain(unwrap(text)).replace("ﬁ", "fi").replace("ﬂ", "fl").splitlines()
    text = "\n".join(" ".join(words) for words in map(str.split, lines) if words)
    return _CALLS_FOR_MORE.sub(" ", text)


def unwrap(text: str) -> str:
    """Join the lines that end only because the column does, unless the next one opens a field."""
    pieces: list[str] = []
    text, done = standardize(text), 0
    for start, end, joint in joints(text):
        if not joint or not _FIELD.match(text, end):
            pieces += text[done:start], joint
            done = end
    return "".join(pieces) + text[done:]
