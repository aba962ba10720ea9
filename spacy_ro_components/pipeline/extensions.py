"""Every `._.` name that the components set. Importing this module declares them."""

from spacy.tokens import Doc, Token

from spacy_ro_components.linguistics.inventory import STRESS
from spacy_ro_components.linguistics.tagsets import corpus_tag, root_pos


def _ctag(token: Token) -> str | None:
    return corpus_tag(token.tag_)


def _rpos(token: Token) -> str | None:
    return root_pos(token.tag_)


def _phonemes(token: Token) -> list[str]:
    words = token._.pronunciation or ()
    return [phoneme.removeprefix(STRESS) for word in words for phoneme in word]


Doc.set_extension("original_text", default=None, force=True)

Token.set_extension("ctag", getter=_ctag, force=True)
Token.set_extension("rpos", getter=_rpos, force=True)

Token.set_extension("spoken", default=None, force=True)

Token.set_extension("syllables", default=None, force=True)
Token.set_extension("stressed", default=None, force=True)
# One list of phonemes for each spoken word, with the stress mark on accented vowels.
Token.set_extension("pronunciation", default=None, force=True)
Token.set_extension("phonemes", getter=_phonemes, force=True)
