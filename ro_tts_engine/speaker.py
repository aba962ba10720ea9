"""The engine's public face."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ro_tts_engine.speech import Speech
from ro_tts_engine.synthesis.pieces import breaths
from ro_tts_engine.utterance import Sentence, Utterance
from ro_tts_engine.voice import EMBEDDED, Voice

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from ro_tts_engine.frontend import Frontend

MAX_CHARACTERS = 5_000_000
SPEEDS = (0.5, 3.0)
PITCHES = (-12.0, 12.0)

_THREADS = 2
_PIECES_AHEAD = 6


class SpeechError(ValueError):
    """The input or an option cannot be spoken."""


class Speaker:
    """`Speaker().speak("Bună ziua!").save("salut.wav")`

    `voice` is a voice's folder, and `nlp` a pipeline to use in place of `ro_pipeline`.
    """

    def __init__(
        self,
        voice: str | PathLike[str] | None = None,
        *,
        nlp: "Language | None" = None,
        postfilter: bool = True,
    ) -> None:
        self._voice = Voice.load(EMBEDDED if voice is None else Path(voice))
        self._nlp = nlp
        self._postfilter = postfilter

    @property
    def sample_rate(self) -> int:
        return self._voice.sample_rate

    def speak(
        self, source: "str | Doc | Utterance", *, speed: float = 1, pitch: float = 0
    ) -> Speech:
        """`speed` multiplies the pace, and `pitch` shifts the voice by semitones."""
        return Speech.join(self.stream(source, speed=speed, pitch=pitch))

    def stream(
        self, source: "str | Doc | Utterance", *, speed: float = 1, pitch: float = 0
    ) -> Iterator[Speech]:
        """Yield the same speech a sentence or less at a time, each timed from its own start."""
        _check_range("speed", speed, SPEEDS)
        _check_range("pitch", pitch, PITCHES)
        if isinstance(source, str) and not source.strip():
            raise SpeechError("the text is empty")
        if isinstance(source, str) and len(source) > MAX_CHARACTERS:
            raise SpeechError(f"the text is over the limit of {MAX_CHARACTERS:,} characters")
        sentences = (
            iter(source.sentences) if isinstance(source, Utterance) else self._frontend.read(source)
        )
        return self._say_all(sentences, speed, pitch)

    def _say_all(
        self, sentences: Iterator[Sentence], speed: float, pitch: float
    ) -> Iterator[Speech]:
        say = partial(self._voice.say, speed=speed, pitch=pitch, postfilter=self._postfilter)
        pieces = (piece for sentence in sentences for piece in breaths(sentence))
        if (first := next(pieces, None)) is None:
            raise SpeechError("the text has nothing to say")
        yield say(first)  # Alone, so that the listener waits for nothing else.
        with ThreadPoolExecutor(_THREADS) as pool:
            pending: deque[Future[Speech]] = deque()
            for piece in pieces:
                pending.append(pool.submit(say, piece))
                if len(pending) > _PIECES_AHEAD:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    @cached_property
    def _frontend(self) -> "Frontend":
        from ro_tts_engine.frontend import Frontend  # An Utterance is spoken without spaCy.

        return Frontend(self._nlp)


def _check_range(name: str, value: float, limits: tuple[float, float]) -> None:
    if not limits[0] <= value <= limits[1]:
        raise SpeechError(f"{name} must be from {limits[0]:g} to {limits[1]:g}, not {value:g}")
