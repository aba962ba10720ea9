"""A program that takes a PDF on standard input, and writes its lines and bookmarks as JSON.

PDFium has no limit on what a page unpacks to, so it runs in a process that has one. It imports
nothing of ours, to start quickly and leave that limit to PDFium.
"""

import json
import random
import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from ctypes import c_double

import pypdfium2
from pypdfium2 import raw

_CPU_SECONDS = 300
_MANY_PAGES, _SAMPLED_PAGES = 800, 40
# PDFium joins the lines of a hyphenated word, and leaves this mark for the hyphen.
_HYPHEN = "\ufffe"
_LINE = re.compile(rf"\S[^\r\n{_HYPHEN}]*{_HYPHEN}?")


def main(max_pages: int, max_characters: int, max_memory: int) -> None:
    """A refusal is written as a string."""
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: max_memory, resource.RLIMIT_CPU: _CPU_SECONDS}
        for kind, limit in {**limits, resource.RLIMIT_CORE: 0}.items():
            with suppress(ValueError, OSError):  # A lower limit stays.
                resource.setrlimit(kind, (limit, limit))
    try:
        result = _extract(pypdfium2.PdfDocument(sys.stdin.buffer.read()), max_pages, max_characters)
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        result = "is protected by a password" if is_locked else "is damaged"
    json.dump(result, sys.stdout)


def _extract(pdf: pypdfium2.PdfDocument, max_pages: int, max_characters: int) -> object:
    if len(pdf) > max_pages:
        return f"is over the limit of {max_pages:,} pages"
    too_long = f"is over the limit of {max_characters:,} characters"
    if len(pdf) > _MANY_PAGES and _low_estimate(pdf) > max_characters:
        return too_long
    pages, characters = [], 0
    for number in range(len(pdf)):
        with _letters_of(pdf, number) as letters:
            if (characters := characters + letters.count_chars()) > max_characters:
                return too_long
            pages.append(list(_lines(letters, number)))
    return {"pages": pages, "bookmarks": list(_bookmarks(pdf))}


def _low_estimate(pdf: pypdfium2.PdfDocument) -> float:
    """The characters of the fullest nine pages in ten, if each had no more than their emptiest."""
    counts = []
    for number in random.Random(0).sample(range(len(pdf)), _SAMPLED_PAGES):
        with _letters_of(pdf, number) as letters:
            counts.append(letters.count_chars())
    return 0.9 * len(pdf) * sorted(counts)[_SAMPLED_PAGES // 10]


@contextmanager
def _letters_of(pdf: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfTextPage]:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as letters:
        yield letters


def _lines(letters: pypdfium2.PdfTextPage, page: int) -> Iterator[tuple[object, ...]]:
    text = letters.get_text_range()
    if len(text) != letters.count_chars():  # Some were left out, so the offsets would not match.
        codes = (raw.FPDFText_GetUnicode(letters, at) for at in range(letters.count_chars()))
        text = "".join(chr(code) if 0 < code < 0xD800 else "\u200b" for code in codes)
        text = text.replace("\x02", _HYPHEN)

    def size_and_baseline(at: int) -> tuple[float, float]:
        matrix, x, y = raw.FS_MATRIX(), c_double(), c_double()
        raw.FPDFText_GetMatrix(letters, at, matrix)
        raw.FPDFText_GetCharOrigin(letters, at, x, y)
        scale = abs(complex(matrix.c, matrix.d))
        return round(raw.FPDFText_GetFontSize(letters, at) * scale, 1), y.value

    for found in _LINE.finditer(text):
        line, first = found[0].rstrip(), found.start()
        # Of several letters, since one may be a drop capital and another a note's mark.
        places = [first + at for at, letter in enumerate(line) if not letter.isspace()]
        samples = sorted(size_and_baseline(places[len(places) * n // 4]) for n in (1, 2, 3))
        size, baseline = samples[1]
        left, right = letters.get_charbox(first, True)[0], letters.get_charbox(places[-1], True)[2]
        yield line.replace(_HYPHEN, "-"), page, left, right, baseline, size


def _bookmarks(pdf: pypdfium2.PdfDocument) -> Iterator[tuple[int, int, str]]:
    for bookmark in pdf.get_toc():
        place = bookmark.get_dest()
        if place is not None and (page := place.get_index()) is not None:
            yield page, bookmark.level, bookmark.get_title()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
