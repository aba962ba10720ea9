"""Characters as a reader takes them: "ca\\xadsă" -> "casă", "5\\xa0㎡" -> "5 m2"."""

import re
import unicodedata
from collections.abc import Iterator

from spacy_ro_components.linguistics.edited import Edit, Edited, substitutions
from spacy_ro_components.linguistics.letters import compose, replace_cedillas
from spacy_ro_components.linguistics.normalizing.text import pattern

_UNUSUAL = pattern("[^\t-\r -~ăâîșțĂÂÎȘȚşţŞŢ„”“’«»–—…]")
_DROPPED = "|".join(
    (
        r"\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\a\x1b\n]{0,2000}(?:\a|\x1b\\)|\(B)",  # a terminal's
        r"[\0-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f]",
        r"[\u061c\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]",
        r"\xad(?![ \t]*+[\r\n])",  # At the end of a line it is seen, and joins the next.
        r"\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])",  # It holds an emoji together.
        r"(?<=\d)\ufe0f?\u20e3",  # a keycap
        r"(?<=[\u0300-\u036f]{8})[\u0300-\u036f]+",
    )
)
# Spaces, hyphens, ligatures, circled letters, squared units, wide forms, and an equation's letters.
_VARIANT = (
    r"[\xa0\u2000-\u200a\u202f\u205f\u3000\u2010\u2011\u02bcℓ\u2215\u24b6-\u24e9\u3371-\u33df"
    r"\ufb00-\ufb06\uff01-\uff5e\uffe0-\uffe5\U0001d400-\U0001d7cb]|[^\D0-9]"
)
_ODD = pattern(rf"(?![ -~])(?:{_DROPPED}|(?P<variant>{_VARIANT}))")
_WRAPPED = pattern(r"(-?)(?<!\s)\s+")  # A word split between lines may be one token.
_AS_TYPED = str.maketrans("\u2010\u2215\u02bc", "-/’")
_COMPOSABLE = pattern(
    r"(?:.(?=[\u0300-\u036f]))?[\u0300-\u1fff\u2126-\u212b\u3040-\ud7ff\uf900-\ufb4f]+"
)


def is_usual(text: str) -> bool:
    """Whether there is surely nothing to replace or compose."""
    return _UNUSUAL.search(text) is None


def odd_characters(text: str) -> Iterator[Edit]:
    return substitutions(_ODD, _usual_form, text)


def decomposed_letters(text: str) -> Iterator[Edit]:
    return substitutions(_COMPOSABLE, lambda found: compose(found[0]), text)


def clean_word(word: str) -> str:
    if not is_usual(word):
        word = compose(Edited(word, odd_characters(word)).text.replace("\xad", ""))
    return replace_cedillas(word)


def is_reading(written: str, spoken: str) -> bool:
    """Whether `token._.spoken` is something other than the token's own characters."""
    if spoken == written or spoken == (clean := clean_word(written)):
        return False
    return spoken not in (_WRAPPED.sub("", clean), _WRAPPED.sub(r"\1", clean))


def _usual_form(found: re.Match[str]) -> str:
    if not found["variant"]:
        return ""
    if found[0].isdecimal():
        return str(int(found[0]))
    return unicodedata.normalize("NFKC", found[0]).translate(_AS_TYPED)
