"""Characters as a reader takes them: "ca\\xadsă" -> "casă", "5\\xa0㎡" -> "5 m2"."""

import re
import unicodedata
from collections.abc import Iterator

from spacy_ro_components.linguistics.edited import Edit, Edited, substitutions
from spacy_ro_components.linguistics.letters import UNSEEN, compose, replace_cedillas
from spacy_ro_components.linguistics.normalizing.text import pattern
from spacy_ro_components.linguistics.prose import TYPESET

_UNUSUAL = pattern("[^\t-\r -~ăâîșțĂÂÎȘȚşţŞŢ„”“’«»–—…]")
_DROPPED = "|".join(
    (
        rf"(?!\xad[ \t]*+[\r\n])(?:{UNSEEN.pattern})",  # A soft hyphen is seen at a line's end.
        r"[\0-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f]",
        r"(?<=\d)\ufe0f?\u20e3",  # a keycap
        r"(?<=[\u0300-\u036f]{8})[\u0300-\u036f]+",
    )
)
# With hyphens, circled letters, squared units, wide forms, an equation's letters and other digits.
_VARIANT = (
    rf"[{TYPESET}\u2010\u2011\u02bcℓ\u2215\u24b6-\u24e9\u3371-\u33df"
    r"\uff01-\uff5e\uffe0-\uffe5\U0001d400-\U0001d7cb]|[^\D0-9]"
)
_ODD = pattern(rf"(?![ -~])(?:{_DROPPED}|(?P<variant>{_VARIANT}))")
_WRAPPED = pattern(r"(-?)(?<!\s)\s+")  # A word split between lines may be one token.
_AS_TYPED = str.maketrans("\u2010\u2215\u02bc", "-/’")


def is_usual(text: str) -> bool:
    """Whether there is surely nothing to replace or compose."""
    return _UNUSUAL.search(text) is None


def odd_characters(text: str) -> Iterator[Edit]:
    return substitutions(_ODD, _usual_form, text)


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
