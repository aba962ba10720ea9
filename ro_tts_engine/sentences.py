"""Finding the sentences of Romanian or English without the pipeline."""

import re
from collections.abc import Iterator

from ro_tts_engine.passages import is_full_stop

FINAL_MARKS = r"""[.?!…][”»"')\]*]{0,4}"""

_LONGEST = 400  # characters. Translation models lose their way in more.
_LINE = re.compile(r"\S(?:.*\S)?")
_STOP = re.compile(rf"{FINAL_MARKS}\s+(?=[^\w\n]{{0,3}}(\w))")
_ENGLISH_ABBREVIATION = re.compile(
    r"(?:\b(?:mrs?|ms|dr|prof|st|mt|jr|sr|vs|gen|gov|sen|rev|lt|col|capt)|\.[a-z])\Z", re.I
)
_WEAKER_CUTS = re.compile(r".{100,}[,;:]\s+"), re.compile(r".+\s+"), re.compile(r".+")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. None goes over a line's end, and a very long one is cut."""
    for line in _LINE.finditer(text):
        start, has_case = line.start(), not line[0].islower()
        for stop in _STOP.finditer(text, *line.span()):
            if ends_sentence(text, stop.start(), stop[1] if has_case else stop[1].upper()):
                yield from _fitted(text, start, stop.start() + len(stop[0].rstrip()))
                start = stop.end()
        yield from _fitted(text, start, line.end())


def ends_sentence(text: str, mark: int, following: str) -> bool:
    """Whether the sign at offset `mark` does, if the next word opens with `following`."""
    if following.islower():
        return False
    if text[mark] != ".":
        return True
    is_short_form = _ENGLISH_ABBREVIATION.search(text, max(mark - 6, 0), mark)
    return not is_short_form and is_full_stop(text, mark, following)


def _fitted(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST:
        piece = next(
            filter(None, (cut.match(text, start, start + _LONGEST) for cut in _WEAKER_CUTS))
        )
        if piece[0].strip():
            yield start, start + len(piece[0].rstrip())
        start = piece.end()
    yield start, end
