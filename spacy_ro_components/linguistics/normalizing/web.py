"""Addresses, file names and tags: "ana@exemplu.ro" -> "ana arond exemplu punct ro"."""

import re
from dataclasses import dataclass

from spacy_ro_components.linguistics import numerals
from spacy_ro_components.linguistics.normalizing.acronyms import Letters, is_spelled
from spacy_ro_components.linguistics.normalizing.loans import LOANS
from spacy_ro_components.linguistics.normalizing.spelling import has_vowel
from spacy_ro_components.linguistics.normalizing.text import LETTER, Found, Text, pattern, rows

_CHARACTER = rf"(?:{LETTER}|[0-9_])"
_NAME = rf"{_CHARACTER}(?:{_CHARACTER}|-){{0,62}}+"
_ENDINGS = (
    "ro|md|com|org|net|eu|edu|gov|info|io|biz|uk|fr|int|dev|app|tv|pdf|docx?|xlsx?|pptx?|txt|csv"
    "|jpe?g|png|gif|svg|mp[34]|wav|zip|rar|exe|html?|php|xml|json|ya?ml|py|js|sh|conf|cfg|log|gz"
)
_PATH = r"[!-;=?-~ăâîșț]{0,2000}[A-Za-z0-9/ăâîșț]"
_ADDRESS = pattern(
    rf"""
      (?P<scheme>(?i:https?|ftp)://){_PATH}
    | (?i:www)\.{_PATH}
    | {_NAME}(?:[.+]{_NAME}){{0,5}}@{_NAME}(?:\.{_NAME}){{1,5}}
    | (?:{_NAME}\.){{1,5}}(?:{_ENDINGS}|RO|COM|PDF)(?!{_CHARACTER})(?:/(?:{_PATH})?)?
    | (?<![\w/)])(?:~?/|[A-Z]:\\){_NAME}(?:[/\\.]{_NAME}){{1,20}}
    | (?<!\w)[@\#](?={LETTER}){_NAME}
    """,
    re.VERBOSE,
)
_PIECE = pattern(rf"[0-9]+|[A-Z]+(?![a-zăâîșț])|{LETTER}(?:(?![A-Z]){LETTER})*|.")
_SIGNS = dict(
    rows("""
        . | punct; / | sleș; @ | arond; - | cratimă; _ | liniuță jos; : | două puncte; = | egal
        ? | semnul întrebării; & | și; # | diez; % | procent; + | plus; ~ | tilda; \\ | becsleș
        , | virgulă; * | steluță; $ | dolar
    """)
)


@dataclass(frozen=True)
class Address:
    written: str

    def say(self) -> str:
        if self.written.startswith("#"):
            return f"{LOANS['hashtag']} {Address(self.written[1:]).say()}"
        pieces = _PIECE.findall(self.written.removesuffix("/"))
        return " ".join(filter(None, map(_say_piece, pieces)))


def recognize(text: Text, at: int) -> list[Found] | None:
    match = _ADDRESS.match(text.chars, at)
    if match is None:
        return None
    # Nobody says "https://" aloud.
    start = match.end("scheme") if match["scheme"] else at
    end = match.end()
    return [Found(at, end, Address(text.chars[start:end]))]


def _say_piece(piece: str) -> str:
    if piece.isdecimal():
        return numerals.whole(piece) if len(piece) <= 4 else numerals.digit_by_digit(piece)
    if not piece.isalpha():
        return _SIGNS.get(piece, "")
    word = piece.lower()
    if word in LOANS:
        return LOANS[word]
    if not has_vowel(word) or len(word) == 1 or word in ("uk", "io"):
        return Letters(word).say()
    return Letters(piece).say() if piece.isupper() and word != "ro" and is_spelled(piece) else word
