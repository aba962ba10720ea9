"""Romanian letters: their standard forms, and their forms without diacritics."""

import re
import unicodedata

# The soft hyphen, zero-width spaces and joiners, marks of direction, and the byte order mark.
INVISIBLE = (
    "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufeff"
)
# One of those, or a terminal's code. A joiner stays in a Persian or Indian word, and in an emoji.
UNSEEN = re.compile(
    rf"[{INVISIBLE}](?<![\u0600-\u0dff][\u200c\u200d])"
    r"(?!(?<=\u200d)[\u2190-\u2bff\U0001f000-\U0001faff])"
    r"|\x1b(?:\[[0-?]{0,40}[ -/]?[@-~]|\][^\a\x1b\n]{0,2000}(?:\a|\x1b\\)|\(B)"
)

_BARE = tuple(zip("ăâîșțĂÂÎȘȚ", "aaistAAIST", strict=True))
# After a prefix î opens a word, and is still written so: reîncepe, subînțeles.
_OLD_SPELLING = re.compile(
    r"""î(?:
          (?<=\bsî)(?P<u>)(?=nt(?:em|e[tțţ]i)?\b)
        | (?<=[^\W\d_aeiouă]î)(?<!\b(?:sub|dez)î)(?<!\b(?:inter|super)î)(?=[^\W\d_])
        | (?<=[eu]î)(?=ndu?\b)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_STRETCH = re.compile(r".{1,1000}\S{0,100}", re.DOTALL)


def compose(text: str) -> str:
    """Return NFC, a stretch at a time, since its cost is quadratic in a pile of accents."""
    if len(text) <= 1000:
        return unicodedata.normalize("NFC", text)
    return "".join(unicodedata.normalize("NFC", stretch) for stretch in _STRETCH.findall(text))


def standardize(text: str) -> str:
    """Compose decomposed letters and turn cedillas into commas: "ţară" -> "țară"."""
    return replace_cedillas(compose(text))


def plain(text: str) -> str:
    """What a word is, however it was typed: standard letters, and nothing invisible."""
    return text if text.isascii() and "\x1b" not in text else standardize(UNSEEN.sub("", text))


def replace_cedillas(text: str) -> str:
    """Turn ş and ţ into ș and ț, and keep every offset."""
    # Far quicker than str.translate on text that is not ASCII.
    return text.replace("ş", "ș").replace("ţ", "ț").replace("Ş", "Ș").replace("Ţ", "Ț")


def modernize(text: str) -> str:
    """Spell composed text as since 1993, and keep every offset: "sînt, cînd" -> "sunt, când"."""
    return _OLD_SPELLING.sub(_modern_letter, text) if "î" in text or "Î" in text else text


def _modern_letter(old: re.Match[str]) -> str:
    letter = "u" if old.lastgroup else "â"
    return letter.upper() if old[0].isupper() else letter


def in_old_spelling(word: str, typed: str) -> str:
    """Give a modernised word back the letters that were typed: ("până", "pîna") -> "pînă"."""
    pairs = zip(word, typed, strict=True)
    return "".join(old if old in "îÎiI" and new in "âÂuU" else new for new, old in pairs)


def strip_diacritics(text: str) -> str:
    """Return standard text as it is typed without diacritics: "țară" -> "tara"."""
    for marked, bare in _BARE:
        if text.isascii():
            break
        text = text.replace(marked, bare)
    return text
