"""Every `._.` name that the components set. Importing this module declares them."""

from spacy.tokens import Doc, Token

from spacy_ro_components.linguistics.inventory import STRESS


def _phonemes(token: Token) -> list[str]:
    words = token._.pronunciation or ()
    return [phoneme.removeprefix(STRESS) for word in words for phoneme in word]


Doc.set_extension("original_text", default=None, force=True)

Token.set_extension("ctag", default=None, force=True)
Token.set_extension("rpos", default=None, force=True)

Token.set_extension("spoken", default=None, force=True)

Token.set_extension("syllables", default=None, force=True)
Token.set_extension("stressed", default=None, force=True)
# One list of phonemes for each spoken word, with the stress mark on accented vowels.
Token.set_extension("pronunciation", default=None, force=True)
Token.set_extension("phonemes", getter=_phonemes, force=True)
