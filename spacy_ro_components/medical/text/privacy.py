"""Hiding what identifies a person: "Dl. Pop, tel. 0722 123 456" -> "Dl. […], tel. […]"."""

import re
from collections.abc import Container

from spacy_ro_components.linguistics.letters import modernize, strip_diacritics
from spacy_ro_components.medical.text.cleaning import unwrap
from spacy_ro_components.medical.text.known_names import CLINICAL

HIDDEN = "[…]"

_WORD = re.compile(r"[^\W\d_]+")
# Hiding a cue of negation would affirm its finding.
_NO_CUE = r"(?!(?i:nu|f[aă]r[aă]|neag[aă]|no|not|without|denie[sd])\b)"
_NAME = _NO_CUE + r"[A-ZĂÂÎȘȚ][^\W\d_]{0,30}(?:-[^\W\d_]{1,30})?"
_BESIDE_HIDDEN = re.compile(rf"(?<=…\] ){_NAME}|\b{_NAME}(?= \[…)")
_SURNAME = r"[A-ZĂÂÎȘȚ][^\W\d_]{1,20}(?:escu|eanu|ESCU|EANU)\b"
_ADDRESS = re.compile(
    r"(?<![\w.+%'-])[\w.+%'-]+ ?(?:@|[(\[]at[)\]]) ?[\w-]+(?:\.[\w-]+)*|\b(?:https?://|www\.)\S+"
)
_SIGNS_OF_AN_ADDRESS = ("@", "(at", "[at", "://", "www.")
# Seven digits or more: a personal number, a phone or a whole date.
_NUMBER = re.compile(r"[+(]{0,2}\d(?:[ ./()-]{0,2}\d){6,30}")
_AFTER_TITLE = re.compile(
    rf"""\b(?=[bdmnpsBDMNPS]) ((?i:d-?l|d-?na|d-?ra|dr|prof|mrs?|str|bd)\b\.?|Ms\.
    | (?i:domnul|doamna|doctorul|strada|miss)\b | (?i:numele|nume|prenume|name)[ ]?:
    | [Pp]a(?:cient(?:ul|a)?|tient)\b(?![ ][A-Z]{{2,4}}\b))
    [ ]{{1,3}}{_NAME}(?:[ ]{_NAME}){{0,2}}""",
    re.VERBOSE,
)
_FULL_NAME = re.compile(
    rf"""\b(?=[A-ZĂÂÎȘȚ])(?={_NAME})(?:
      (?:{_NAME}[ ])?{_SURNAME}(?:[ ]{_NAME}){{0,2}}
    | {_NAME}(?:[ ]{_NAME}){{1,2}}
      (?=,?[ ]\(?(?:CNP\b|\d{{13}})|,[ ]\d\d?[ ](?:de[ ])?(?:ani|years)\b)
    )""",
    re.VERBOSE,
)


def hide_identifiers(text: str) -> str:
    """Hide e-mail and web addresses, long numbers, and the names that their setting gives away."""
    if any(sign in text for sign in _SIGNS_OF_AN_ADDRESS):
        text = _ADDRESS.sub(HIDDEN, text)
    return _NUMBER.sub(HIDDEN, _AFTER_TITLE.sub(_hide_name, _FULL_NAME.sub(HIDDEN, text)))


def _hide_name(found: re.Match[str]) -> str:
    # In a note typed in capitals, a capital does not mark a name.
    return found[0] if found[0].isupper() and found[1].isalpha() else f"{found[1]} {HIDDEN}"


def excerpt(text: str, length: int, names: Container[str] = ()) -> str:
    """The opening of a note on one line, with its identifiers and these bare words hidden."""
    line = "".join(filter(str.isprintable, " ".join(unwrap(text[: 20 * length]).split())))
    hidden = _hide(_BESIDE_HIDDEN, CLINICAL, _hide(_WORD, names, hide_identifiers(line)))
    return hidden if len(hidden) <= length else hidden[:length].rsplit(" ", 1)[0] + " …"


def _hide(places: re.Pattern[str], names: Container[str], text: str) -> str:
    """A name that is also a clinical word stays if it is in lower case: "scaun negru"."""

    def shown(word: re.Match[str]) -> str:
        bare = strip_diacritics(modernize(word[0]))
        return HIDDEN if bare.lower() in names and bare not in CLINICAL else word[0]

    return places.sub(shown, text)
