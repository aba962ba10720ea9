"""How long a text to be read may be, and a number, a word or a sentence in it."""

import re

from ro_tts_engine.speech import SpeechError

MAX_CHARACTERS = 5_000_000
MAX_DIGITS, MAX_WORD, MAX_SENTENCE = 1000, 10_000, 1_000_000

# Each pattern reaches to the last character that ends such a run.
_RUNS = (
    ("a number", MAX_DIGITS, "digits", re.compile(r"(?s).*\D")),
    ("a word", MAX_WORD, "characters", re.compile(r"(?s).*[\s，。]")),
    ("a sentence", MAX_SENTENCE, "characters", re.compile(r"(?s).*[.?!…。\r\n]")),
)
_SHOWN = 20


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise SpeechError(f"the text is over the limit of {MAX_CHARACTERS:,} characters")


def check_runs(text: str) -> None:
    """Refuse a number, a word or a sentence without end."""
    for name, limit, unit, up_to_end in _RUNS:
        start = 0
        while start + limit < len(text):
            if (ended := up_to_end.match(text, start, start + limit + 1)) is None:
                opening = text[start : start + _SHOWN] + "…"
                raise SpeechError(f"{name} is over the limit of {limit:,} {unit}: {opening!r}")
            start = ended.end()
