"""The text of a PDF, with its paragraphs and headings told from where its lines stand."""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ro_tts_engine.documents.chapters import names_chapter
from ro_tts_engine.documents.document import Builder, Document, DocumentError, Entry
from ro_tts_engine.text_limits import MAX_CHARACTERS
from spacy_ro_components.linguistics.wrapping import rejoin, stands_apart

MAX_PAGES = 10_000
MAX_MEMORY = 500_000_000

_EXTRACTOR = Path(__file__).with_name("pdf_extractor.py")
_PAGE_NUMBER = re.compile(
    r"[\W_]*(?i:pag(?:ina|e|\.)? ?)?(?:\d{1,5}|[ivxl]{1,7})(?: ?(?:/|din|of) ?\d{1,5})?[\W_]*"
)
_ENDS_SENTENCE = re.compile(r"[.?!…:][”»\")]?\Z")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_ACCENTED = {
    **{"˘a": "ă", "ˆa": "â", "ˆı": "î", "ˆi": "î", "¸s": "ş", "¸t": "ţ"},
    **{"˘A": "Ă", "ˆA": "Â", "ˆI": "Î", "¸S": "Ş", "¸T": "Ţ"},
}
_EDGE_LINES, _FEWEST_REPEATS = 2, 3
_HEADING_SIZE, _LONGEST_HEADING = 1.14, 200
_PARAGRAPH_GAP = 1.25  # Times the usual step from line to line.


class _Line(NamedTuple):
    """In points, from the bottom left of the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float


class _Bookmark(NamedTuple):
    page: int
    level: int
    title: str


def read_pdf(data: bytes) -> Document:
    pages, bookmarks = _extract(data)
    if not any(pages):
        raise DocumentError("has no text; if its pages are scans, run OCR on it first")
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    heading_size = _HEADING_SIZE * sizes.most_common(1)[0][0]

    builder = Builder()
    openings: dict[int, list[tuple[int, str]]] = defaultdict(list)
    marked = {bookmark.page for bookmark in bookmarks}
    for lines in _paragraphs(_without_margins(pages, heading_size), heading_size, marked):
        text, size = _joined(lines), lines[0].size
        openings[lines[0].page].append((builder.length, _letters(text[:_LONGEST_HEADING])))
        is_heading = size >= heading_size and len(text) <= _LONGEST_HEADING
        builder.add(text, heading=-round(size) if is_heading else None)
    for page, level, title in bookmarks:
        if found := openings[page] or openings[page + 1]:
            wanted = _letters(title)
            titled = (
                at for at, text in found if text and wanted[: len(text)] == text[: len(wanted)]
            )
            builder.contents.append(Entry(next(titled, found[0][0]), level, title))
    return builder.build()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _extract(data: bytes) -> tuple[list[list[_Line]], list[_Bookmark]]:
    limits = MAX_PAGES, MAX_CHARACTERS, MAX_MEMORY + 2 * len(data)
    # With -P, the html.py beside the program does not hide Python's own.
    command = [sys.executable, "-P", str(_EXTRACTOR), *map(str, limits)]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    if done.returncode:
        raise DocumentError(f"is damaged, or unpacks to over the limit of {MAX_MEMORY / 1e6:g} MB")
    # A damaged page may put its text at infinity.
    if isinstance(result := json.loads(done.stdout, parse_constant=lambda _: 0.0), str):
        raise DocumentError(result)
    pages = [[_Line(*line) for line in page] for page in result["pages"]]
    return _with_whole_letters(pages), [_Bookmark(*bookmark) for bookmark in result["bookmarks"]]


def _with_whole_letters(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Part ligatures, and join the accents that TeX draws apart: "ˆınt¸eles" -> "înţeles"."""
    text = "\n".join(line.text for page in pages for line in page)
    # A document puts each letter's accent always before it or always after.
    letters = _LIGATURES | {
        max(pair, pair[::-1], key=text.count): letter for pair, letter in _ACCENTED.items()
    }
    mend = partial(re.compile("|".join(letters)).sub, lambda found: letters[found[0]])
    return [[line._replace(text=mend(line.text)) for line in page] for page in pages]


def _usual_step(lines: list[_Line]) -> float:
    """From one line of a paragraph to the next, as a multiple of the letters' size."""
    pairs = [
        (above, below)
        for above, below in pairwise(lines)
        if above.page == below.page and above.baseline > below.baseline and below.size
    ]
    wrapped = [(above, below) for above, below in pairs if below.text[0].islower()]
    return median([(a.baseline - b.baseline) / b.size for a, b in wrapped] or [1.2])


def _without_margins(pages: list[list[_Line]], heading_size: float) -> list[_Line]:
    """Leave out page numbers, and lines that recur at one height, apart from the text."""
    step = _usual_step([line for page in pages for line in page])

    def outermost(page: list[_Line]) -> Iterator[_Line]:
        by_height = sorted(page, key=lambda line: line.baseline)
        for inwards in by_height, by_height[::-1]:
            for count, (line, inner) in enumerate(pairwise(inwards[: _EDGE_LINES + 1]), 1):
                if abs(line.baseline - inner.baseline) > _PARAGRAPH_GAP * step * line.size:
                    yield from inwards[:count]
        yield from page if len(page) == 1 else ()

    outer = {line for page in pages for line in outermost(page) if line.size < heading_size}
    repeats = Counter(pattern for line in outer for pattern in _patterns(line))
    fewest = max(min(_FEWEST_REPEATS, len(pages)), 2)
    # A line such as "— Da." recurs by chance.
    running = {
        line
        for line in outer
        if any(repeats[each] >= fewest for each in _patterns(line)) and not stands_apart(line.text)
    }
    margins = running | {line for line in outer if _PAGE_NUMBER.fullmatch(line.text)}
    return [line for page in pages for line in page if line not in margins]


def _patterns(line: _Line) -> set[tuple[str, int]]:
    """What a running line shares with its fellows, where a number may keep step with the pages."""
    text = line.text[:_LONGEST_HEADING]
    counting = (
        f"{text[: number.start()]}{{{int(number[0]) - line.page}}}{text[number.end() :]}"
        for number in re.finditer(r"\d{1,5}", text)
    )
    shapes = [text] if names_chapter(text) else [text, *counting]
    return {(shape, round(line.baseline)) for shape in shapes}


def _paragraphs(
    lines: list[_Line], heading_size: float, marked_pages: set[int]
) -> Iterator[list[_Line]]:
    step = _usual_step(lines)
    widths = sorted(line.right - line.left for line in lines)
    column = widths[len(widths) * 9 // 10] if widths else 0

    def is_break(above: _Line, below: _Line) -> bool:
        if max(above.size, below.size) > _HEADING_SIZE * min(above.size, below.size):
            return True
        drop = above.baseline - below.baseline
        is_below = above.page == below.page and drop > 0
        if is_below and drop > _PARAGRAPH_GAP * step * below.size:
            return True
        if above.size >= heading_size:
            return not is_below
        if above.page == below.page and abs(drop) < below.size / 2:
            return False
        if below.text[0].islower() and not stands_apart(below.text):
            return False
        word = len(below.text.split()[0]) / len(below.text) * (below.right - below.left)
        stops_short = above.right - above.left + word + 3 * below.size < column
        is_indented = is_below and below.left > above.left + below.size / 2
        is_marked = above.page != below.page and below.page in marked_pages
        opens = is_indented or is_marked or stands_apart(below.text)
        return stops_short or (opens and bool(_ENDS_SENTENCE.search(above.text)))

    paragraph: list[_Line] = []
    for line in lines:
        if paragraph and is_break(paragraph[-1], line):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _joined(lines: list[_Line]) -> str:
    pieces = ["".join(rejoin(above.text, below.text)) for above, below in pairwise(lines)]
    return "".join([*pieces, lines[-1].text])
