"""A text with some stretches replaced, and the way between its offsets and the original's."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator

# Where a stretch starts and ends, and what takes its place.
Edit = tuple[int, int, str]


def substitutions(
    pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str
) -> Iterator[Edit]:
    """What `pattern.sub` would change."""
    for found in pattern.finditer(text):
        if (replacement := replace(found)) != found[0]:
            yield found.start(), found.end(), replacement


class Edited:
    """`edits` come in order and do not overlap."""

    def __init__(self, given: str, edits: Iterable[Edit]) -> None:
        # Where each piece starts, here and in `given`. Kept and replaced pieces take turns.
        self._ours, self._theirs = [0], [0]
        pieces = []
        for start, end, replacement in edits:
            pieces += [kept := given[self._theirs[-1] : start], replacement]
            here = self._ours[-1] + len(kept)
            self._ours += [here, here + len(replacement)]
            self._theirs += [start, end]
        self.text = "".join([*pieces, given[self._theirs[-1] :]])

    def given_span(self, start: int, end: int) -> tuple[int, int]:
        """What `text[start:end]` stands for. A part of a replacement stands for all of it."""
        ours, theirs = self._ours, self._theirs
        first, last = bisect_right(ours, start) - 1, max(bisect_left(ours, end) - 1, 0)
        return (
            theirs[first] if first % 2 else theirs[first] + start - ours[first],
            theirs[last + 1] if last % 2 else theirs[last] + end - ours[last],
        )

    def place(self, given_offset: int) -> int:
        """An offset inside a replaced stretch comes after its replacement."""
        piece = bisect_right(self._theirs, given_offset) - 1
        inside = given_offset - self._theirs[piece]
        return self._ours[piece + 1] if piece % 2 and inside else self._ours[piece] + inside
