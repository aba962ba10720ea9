"""Every `._.` name that the components set. Importing this module declares them."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_ro_components.linguistics.inventory import STRESS
from spacy_ro_components.linguistics.tagsets import corpus_tag, root_pos
from spacy_ro_components.models.domains.detector import prevailing


def set_token_values(doc: Doc, name: str, values: Iterable[Any], *, overwrite: bool) -> None:
    """Set `token._.NAME` on every token, at a fraction of what `token._` costs."""
    keys = [*zip(repeat("._."), repeat(name), doc.to_array("IDX").tolist(), repeat(None))]
    stored: dict[Any, Any] = doc.user_data
    pairs: Iterable[tuple[Any, Any]] = zip(keys, values, strict=True)
    if not overwrite and not stored.keys().isdisjoint(keys):
        pairs = (pair for pair in pairs if stored.get(pair[0]) is None)
    stored.update(pairs)


def token_value(token: Token, name: str) -> Any:
    """Read a stored `token._.NAME`, as cheaply."""
    stored: dict[Any, Any] = token.doc.user_data
    return stored.get(("._.", name, token.idx, None))


def _domain(text: Doc | Span) -> str | None:
    stored: dict[Any, Any] = text.doc.user_data
    found = [stored.get(("._.", "domain", token.idx, None)) for token in text]
    return None if found and not any(found) else prevailing(filter(None, found))


def _set_domain(text: Doc | Span, domain: str | None) -> None:
    for token in text:
        token._.domain = domain


def _ctag(token: Token) -> str | None:
    return corpus_tag(token.tag_)


def _rpos(token: Token) -> str | None:
    return root_pos(token.tag_)


def _phonemes(token: Token) -> list[str]:
    words = token._.pronunciation or ()
    return [phoneme.removeprefix(STRESS) for word in words for phoneme in word]


Doc.set_extension("original_text", default=None, force=True)

Doc.set_extension("misspellings", default=None, force=True)
Token.set_extension("suggestions", default=None, force=True)

Token.set_extension("ctag", getter=_ctag, force=True)
Token.set_extension("rpos", getter=_rpos, force=True)

Token.set_extension("domain", default=None, force=True)
Span.set_extension("domain", getter=_domain, setter=_set_domain, force=True)
Doc.set_extension("domain", getter=_domain, setter=_set_domain, force=True)

Doc.set_extension("medical_topics", default=None, force=True)

Token.set_extension("spoken", default=None, force=True)

Token.set_extension("syllables", default=None, force=True)
Token.set_extension("stressed", default=None, force=True)
# One list of phonemes for each spoken word, with the stress mark on accented vowels.
Token.set_extension("pronunciation", default=None, force=True)
Token.set_extension("phonemes", getter=_phonemes, force=True)

Token.set_extension("break_level", default=None, force=True)
