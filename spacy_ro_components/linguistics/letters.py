"""Romanian letters: their standard forms, and their forms without diacritics."""

import re
import unicodedata

# The soft hyphen, zero-width spaces and joiners, marks of direction, and the byte order mark.
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_BARE = tuple(zip("ăâîșțĂÂÎȘȚ", "aaistAAIST", strict=True))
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
    return text if text.isascii() else standardize(_INVISIBLE.sub("", text))


def replace_cedillas(text: str) -> str:
    """Turn ş and ţ into ș and ț, and keep every offset."""
    # Far quicker than str.translate on text that is not ASCII.
    return text.replace("ş", "ș").replace("ţ", "ț").replace("Ş", "Ș").replace("Ţ", "Ț")


def strip_diacritics(text: str) -> str:
    """Return standard text as it is typed without diacritics: "țară" -> "tara"."""
    for marked, bare in _BARE:
        if text.isascii():
            break
        text = text.replace(marked, bare)
    return text
