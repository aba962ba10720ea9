"""The text in a file as people save it."""

import math

from charset_normalizer import from_bytes


def decode(data: bytes, source: str, max_bytes: int, *, error: type[Exception]) -> str:
    """Raise `error`, naming `source`, if the data is too long or is not text."""
    if len(data) > max_bytes:
        raise error(f"{source} is over the limit of {max_bytes / 1e6:g} MB")
    # ISO-8859-2 has the Romanian letters where Windows-1250 has them. With no threshold,
    # a text is not refused for being full of symbols.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1250"], threshold=math.inf).best()
    if match is None or "\0" in str(match):
        raise error(f"{source} is not plain text; save it as UTF-8")
    return str(match)
