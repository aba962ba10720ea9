"""The text in a file as people save it."""

import math
import os
import re
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

# Romanian letters, quotes and the byte order marks, as Windows-1250 shows them by mistake.
_MISREAD = re.compile("Č[™›š]|Ă[®˘Ž]|Ĺ[źŁž˘]|â€|ď»ż|^˙ţ|^ţ˙")
# "Îşi" in Windows-1250, which happens to be valid UTF-8 too, for "κi".
_ISI = re.compile(rb"(?<![A-Za-z])\xce(?:\xbai|\xaaI)\b")


def read_file(path: Path, max_bytes: int, *, error: type[Exception]) -> str:
    """Raise `error`, naming the file, if it is too long or is not text."""
    with path.open("rb") as stream:
        data = read_limited(stream, str(path), max_bytes, error=error)
    return decode(data, str(path), max_bytes, error=error)


def read_limited(stream: BinaryIO, source: str, max_bytes: int, *, error: type[Exception]) -> bytes:
    """Raise `error` for a file past the limit without reading it, and for a pipe once it is."""
    if stream.seekable():
        start = stream.tell()
        check_size(stream.seek(0, os.SEEK_END) - start, source, max_bytes, error=error)
        stream.seek(start)
    data = stream.read(max_bytes + 1)
    check_size(len(data), source, max_bytes, error=error)
    return data


def check_size(size: int, source: str, max_bytes: int, *, error: type[Exception]) -> None:
    if size > max_bytes:
        raise error(f"{source} is over the limit of {max_bytes / 1e6:g} MB")


def decode(data: bytes, source: str, max_bytes: int, *, error: type[Exception]) -> str:
    """Raise `error`, naming `source`, if the data is too long or is not text."""
    check_size(len(data), source, max_bytes, error=error)
    # ISO-8859-2 has the Romanian letters where Windows-1250 has them.
    is_isi = b"\xce" in data and _ISI.sub(b"", data).isascii()
    encodings = ["cp1250"] if is_isi else ["utf_8", "utf_16", "cp1250"]
    # With no threshold, a text is not refused for being full of symbols.
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    # `matches.best()` may take a short UTF-8 text for Windows-1250, in which most bytes are valid.
    match = min(matches, key=lambda match: match.encoding == "cp1250", default=None)
    if match is None or (match.encoding == "cp1250" and _MISREAD.search(str(match))):
        raise error(f"{source} is not plain text, or mixes two encodings; save it as UTF-8")
    if "\0" in (text := str(match)):
        raise error(f"{source} is not plain text; save it as UTF-8")
    return text
