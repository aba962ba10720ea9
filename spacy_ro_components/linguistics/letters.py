"""Romanian letters: their standard forms, and their forms without diacritics."""

import unicodedata

_COMMA_FOR_CEDILLA = str.maketrans("şţŞŢ", "șțȘȚ")
_BARE = str.maketrans("ăâîșțĂÂÎȘȚ", "aaistAAIST")


def standardize(text: str) -> str:
    """Compose decomposed letters and turn cedillas into commas: "ţară" -> "țară"."""
    return unicodedata.normalize("NFC", text).translate(_COMMA_FOR_CEDILLA)


def strip_diacritics(text: str) -> str:
    """Return standard text as it is typed without diacritics: "țară" -> "tara"."""
    return text.translate(_BARE)
