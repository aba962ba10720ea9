"""Text that arrives a few letters at a time, as from a language model, cut into sentences."""

import re

from ro_tts_engine.sentences import FINAL_MARKS, ends_sentence

_ENDING = re.compile(rf"(?:{FINAL_MARKS}\s|\n)(?=\s{{0,9}}(\S?))")
_SEARCHED_AGAIN, _CONTEXT = 8, 50


class ArrivingText:
    def __init__(self) -> None:
        # Only the tail is joined to each chunk, or a sentence without end would be quadratic.
        self._earlier: list[str] = []
        self._tail = ""

    def add(self, chunk: str) -> str:
        """Return the sentences that are now complete, if any."""
        text, complete = self._tail + chunk, ""
        endings = list(_ENDING.finditer(text, max(len(self._tail) - _SEARCHED_AGAIN, 0)))
        for ending in reversed(endings):
            # Until the next word comes, a digit stands for it, since "nr." goes on before one.
            if ends_sentence(text, ending.start(), ending[1] or "1"):
                complete = "".join(self._earlier) + text[: ending.end()]
                self._earlier, text = [], text[ending.end() :]
                break
        if earlier := text[:-_CONTEXT]:
            self._earlier.append(earlier)
        self._tail = text[-_CONTEXT:]
        return complete

    def rest(self) -> str:
        return "".join(self._earlier) + self._tail
