"""A copy of a Doc in which some words are spelt otherwise."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

_ANNOTATION = (
    *("NORM", "TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "SENT_START"),
    *("ENT_IOB", "ENT_TYPE", "ENT_ID", "ENT_KB_ID"),
)


def respell(doc: Doc, words: Sequence[str]) -> Doc:
    """Return a Doc of `words`, one for each token of `doc`, with everything else carried over."""
    new = Doc(doc.vocab, words=list(words), spaces=doc.to_array("SPACY").astype(bool).tolist())
    values: Any = doc.to_array(list(_ANNOTATION))  # spaCy's stubs call these floats.
    values[new.to_array("ORTH") != doc.to_array("ORTH"), 0] = 0  # The norm follows the new word.
    used = [0, *(column for column in range(1, len(_ANNOTATION)) if values[:, column].any())]
    new.from_array([_ANNOTATION[column] for column in used], values[:, used])
    for name in "cats", "tensor", "user_hooks", "user_token_hooks", "user_span_hooks":
        setattr(new, name, copy(getattr(doc, name)))
    new.sentiment, new.has_unknown_spaces = doc.sentiment, doc.has_unknown_spaces
    new._context = doc._context
    new.user_data = _moved_user_data(doc, new)
    for key, group in doc.spans.items():
        spans = [Span(new, s.start, s.end, s.label, kb_id=s.kb_id, span_id=s.id) for s in group]
        new.spans[key] = SpanGroup(new, name=group.name, attrs=group.attrs, spans=spans)
    return new


def _moved_user_data(old: Doc, new: Doc) -> dict:
    """The `._.` values of tokens and spans are stored by character offset, which may move."""
    if not old.user_data:
        return {}
    moved = {}
    for before, after in zip(old, new, strict=True):
        moved[before.idx] = after.idx
        moved[before.idx + len(before)] = after.idx + len(after)
    user_data = {}
    for key, value in old.user_data.items():
        if isinstance(key, tuple) and key[:1] == ("._.",):
            key = (*key[:2], *(moved.get(offset, offset) for offset in key[2:4]), *key[4:])
        user_data[key] = value
    return user_data
