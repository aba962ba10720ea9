"""Gathering the plain text of SSML, and the breaks in it, as the markup is read."""

from dataclasses import replace

from ro_tts_engine.expression import PARAGRAPH_PAUSE
from ro_tts_engine.ssml.manner import Manner
from ro_tts_engine.ssml.script import Break, Script, Stretch
from ro_tts_engine.text_limits import check_length, check_runs
from ro_tts_engine.utterance import MAX_PAUSE
from spacy_ro_components.linguistics.pronouncing.phrases import JOINERS

# Short breaks are part of speech, and grow with the text. Long ones make hours out of a page.
SHORT_BREAK, MAX_SILENCE = 3, 3600
_CONTEXT = 20


class ScriptBuilder:
    """Its methods raise ValueError past a limit. `place` is always an offset in the markup."""

    def __init__(self) -> None:
        self.length = 0
        self.before = ""  # The end of the text so far.
        self.is_after_tag = False
        self._is_after_digit = self._is_after_break = False
        self._stretches: list[Stretch] = []
        self._breaks: list[Break] = []
        self._pause = self._silence = 0.0

    def add(self, stretch: Stretch) -> None:
        """As the standard asks, a tag parts two words even where no space does."""
        if stretch.verbatim and self.before.endswith(" "):  # Indentation is no gap between columns.
            text = stretch.text.lstrip(" ")
            stretch = replace(stretch, text=text, start=stretch.end - len(text))
        if not stretch.text:
            return
        bare = stretch.text.strip()
        if self._is_after_digit and self._is_after_break and bare[:1].isdigit():
            self._separate(", ", stretch.start)  # Or "10 <break/> 100" would be one number.
        elif self._stretches and _must_part(self._stretches[-1], stretch, self.is_after_tag):
            self._separate(" ", stretch.start)
        self._append(stretch)
        self.is_after_tag = False
        if bare:
            self._is_after_digit, self._is_after_break = bare[-1].isdigit(), False
            self._end_pause()

    def add_break(self, seconds: float, place: int) -> None:
        self._separate(" ", place)
        self._breaks.append(Break(self.length, seconds))
        self._is_after_break = True
        self._pause += seconds
        if self._pause > MAX_PAUSE:
            raise ValueError(f"breaks in a row may last {MAX_PAUSE:g} seconds together")
        if self._pause > SHORT_BREAK and self._silence + self._pause > MAX_SILENCE:
            raise ValueError(
                f"pauses of over {SHORT_BREAK} seconds may last {MAX_SILENCE // 60} minutes in all"
            )

    def end_sentence(self, place: int, *, ends_paragraph: bool) -> None:
        self._separate("\n\n", place)
        if ends_paragraph:
            self._breaks.append(Break(self.length, PARAGRAPH_PAUSE, implied=True))

    def script(self, source: str) -> Script:
        script = Script(source, self._stretches, self._breaks)
        check_runs(script.text)
        return script

    def _end_pause(self) -> None:
        self._silence += self._pause if self._pause > SHORT_BREAK else 0
        self._pause = 0

    def _separate(self, space: str, place: int) -> None:
        self._append(Stretch(space, place, place, Manner()))

    def _append(self, stretch: Stretch) -> None:
        self._stretches.append(stretch)
        self.length += len(stretch.text)
        self.before = (self.before + stretch.text[-_CONTEXT:])[-_CONTEXT:]
        check_length(self.length)


def _must_part(left: Stretch, right: Stretch, at_tag: bool) -> bool:
    last, first = left.text[-1], right.text[0]
    if right.phonemes or (left.phonemes and first not in JOINERS):
        return True  # The placeholder must stay a word of its own.
    return at_tag and first.isalnum() and (last.isalnum() or last in ".?!")
