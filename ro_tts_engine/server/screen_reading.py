"""What a screen reader's message sounds like: its settings, letters and keys, and index marks."""

import html
import re
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from ro_tts_engine.server.engine import Engine
from ro_tts_engine.speaker import PITCHES, SPEEDS, Options
from ro_tts_engine.speech import NothingToSayError, Speech, SpeechError
from ro_tts_engine.ssml.parser import parse_ssml
from ro_tts_engine.ssml.say_as import say_as
from ro_tts_engine.unspoken import find_unspoken

Settings = Mapping[str, str]

# The keys of SSIP whose names Romanian letter rules would misread.
_KEYS = {
    **{"space": "spațiu", "underscore": "linie jos", "double-quote": "ghilimele", "kp": "numeric"},
    **{"shift": "șift", "hyper": "haipăr", "enter": "entăr", "return": "entăr", "menu": "meniu"},
    **{"backspace": "ștergere înapoi", "delete": "ștergere", "insert": "inserare"},
    **{"escape": "ieșire", "break": "întrerupere", "pause": "pauză", "print": "tipărire"},
    **{"home": "început", "end": "sfârșit", "prior": "pagină sus", "next": "pagină jos"},
    **{"up": "sus", "down": "jos", "left": "stânga", "right": "dreapta", "window": "fereastră"},
    **{"num-lock": "blocare numerică", "scroll-lock": "blocare derulare"},
}
_TAG_OR_ENTITY = re.compile(r"<[^<>]*>|&#?\w+;")
_MARK = re.compile(r"""<mark\s+name\s*=\s*(["'])([^<\n]*?)\1""")
_TEXT_BETWEEN_TAGS = re.compile(r"(?<=>)[^<]+")
_DECLARATION = re.compile(r"\A\s*<\?xml[^<>]*>")
# The dispatcher's Romanian symbol rules send "3,5" as "3 ,5".
_BEFORE_DECIMAL_COMMA = re.compile(r"(?<=\d) (?=,\d)")
_CAPITAL_SEMITONES = 4
_CLOSING_SECONDS = 0.1


def sound_of(engine: Engine, kind: str, message: str, settings: Settings) -> Iterator[Speech | str]:
    """Yield stretches of speech, and between them the name of each mark that is passed."""
    rate, pitch = _share(settings, "rate"), _share(settings, "pitch") * PITCHES[1]
    if kind != "SPEAK" and message.isupper() and settings.get("cap_let_recogn") == "icon":
        pitch = min(pitch + _CAPITAL_SEMITONES, PITCHES[1])
    markup = _markup(kind, message, settings)
    marks = deque((mark.start(), html.unescape(mark[2])) for mark in _MARK.finditer(markup))
    # One style: a voice that changed its pace from menu to menu would tire its listener.
    options = Options(speed=(SPEEDS[1] if rate > 0 else 2) ** rate, pitch=pitch, style="neutral")
    try:
        parse_ssml(markup)
    except SpeechError:  # A listener would rather hear the words than nothing.
        markup, options["ssml"] = _TAG_OR_ENTITY.sub(_blank, markup), False
    gain = (1 + _share(settings, "volume", default=100)) / 2
    pieces = engine.stream(markup, _voice(engine, settings), **options)
    with suppress(NothingToSayError):
        yield from _with_marks(pieces, marks, gain)
    yield from (name for _, name in marks)


def _with_marks(
    pieces: Iterator[Speech], marks: deque[tuple[int, str]], gain: float
) -> Iterator[Speech | str]:
    """The pause after the last word is left out, since the next message is waiting."""
    pause: list[Speech] = []
    for piece in pieces:
        yield from pause
        samples, rate, sent = piece.samples * np.float32(gain), piece.sample_rate, 0
        for word in piece.words:
            while marks and marks[0][0] < word.start:
                until = max(round(word.start_time * rate), sent)
                yield Speech(samples[sent:until], rate)
                yield marks.popleft()[1]
                sent = until
        until = round((piece.words[-1].end_time + _CLOSING_SECONDS) * rate)
        yield Speech(samples[sent:until], rate)
        pause = [Speech(samples[until:], rate)]


def _markup(kind: str, message: str, settings: Settings) -> str:
    def spelled(text: str) -> str:
        letters = (_character(letter, settings) for letter in html.unescape(text).strip())
        return html.escape(f" {', '.join(letters)} ")

    if kind == "SPEAK" and settings.get("spelling_mode") == "on":
        message = _TEXT_BETWEEN_TAGS.sub(lambda text: spelled(text[0]), message)
    elif kind != "SPEAK":
        names = [message] if len(message) == 1 else message.replace("kp-", "kp_").split("_")
        said = (_character(n, settings) if len(n) == 1 else _KEYS.get(n, n) for n in names)
        message = html.escape(" ".join(said))
    message = _BEFORE_DECIMAL_COMMA.sub("", _DECLARATION.sub("", message))
    spread = round(100 * _share(settings, "pitch_range"))
    return f'<speak><prosody range="{spread:+}%">{message}</prosody></speak>'


def _character(character: str, settings: Settings) -> str:
    if character.isspace():
        return _KEYS["space"]
    if any(find_unspoken(character)):  # Silence would pass for an empty place.
        return f"caracterul {ord(character)}"
    name = say_as(character, "characters", "", "")
    is_announced = character.isupper() and settings.get("cap_let_recogn") == "spell"
    return f"{name} mare" if is_announced else name


def _blank(found: re.Match[str]) -> str:
    """Of the same length, so that marks keep their places."""
    return ("" if found[0].startswith("<") else html.unescape(found[0])).ljust(len(found[0]))


def _share(settings: Settings, name: str, default: int = 0) -> float:
    return max(-100, min(int(settings.get(name, default)), 100)) / 100


def _voice(engine: Engine, settings: Settings) -> str | None:
    """Clients ask for "male1" unless told otherwise, so that is the default voice."""
    kind = settings.get("voice", "male1").lower()
    by_kind = "female" if "female" in kind else "male" if kind != "male1" else None
    names = settings.get("synthesis_voice"), by_kind
    return next((name for name in names if name in engine.speakers), None)
