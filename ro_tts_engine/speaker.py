"""The engine's public face."""

import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from os import PathLike, fspath
from threading import Lock
from typing import TYPE_CHECKING, TypedDict, Unpack

from ro_tts_engine.catalogue import load_voice
from ro_tts_engine.english.voice import load_english_voice
from ro_tts_engine.expression import STYLES, pace, perform
from ro_tts_engine.speech import NothingToSayError, Speech, SpeechError
from ro_tts_engine.ssml.parser import USUAL_HERTZ, is_ssml, parse_ssml
from ro_tts_engine.ssml.script import Script
from ro_tts_engine.synthesis.pieces import breaths
from ro_tts_engine.text_limits import check_length, check_runs
from ro_tts_engine.unspoken import Unspoken, UnspokenWarning, describe, find_unspoken
from ro_tts_engine.utterance import Sentence, Utterance
from ro_tts_engine.voice import Voice
from spacy_ro_components.cores import USEFUL_THREADS, map_ahead
from spacy_ro_components.linguistics.pronouncing.user_lexicon import read_lexicon

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

    from ro_tts_engine.english.frontend import EnglishFrontend
    from ro_tts_engine.frontend import Frontend

    Source = str | Doc | Span | Utterance | Iterator[Sentence]

MAX_HOURS_IN_MEMORY = 24  # 8 GB of samples
SPEEDS = (0.25, 4.0)
PITCHES = (-12.0, 12.0)

_BRISK_LETTERS_PER_SECOND = 13
_TOO_LONG_FOR_MEMORY = (
    f"the speech is over the limit of {MAX_HOURS_IN_MEMORY} hours that `speak` holds in memory; "
    "use `stream`"
)


class Options(TypedDict, total=False):
    speed: float
    pitch: float
    style: str | None
    ssml: bool | None
    reference: str | PathLike[str] | Speech | None
    continues: bool


class Speaker:
    """`Speaker().speak("Bună ziua!").save("salut.wav")`

    `voice` is a name from `ro-tts voices` or a voice's path, `lexicon` a file of your own readings,
    and `nlp` a pipeline to use in place of `ro_pipeline`. With `language="en"`, a Piper voice reads
    English.
    """

    def __init__(
        self,
        voice: str | PathLike[str] | None = None,
        *,
        language: str = "ro",
        lexicon: str | PathLike[str] | None = None,
        nlp: "Language | None" = None,
        postfilter: bool = True,
        threads: int = USEFUL_THREADS,
    ) -> None:
        if language not in ("ro", "en"):
            raise SpeechError(f"the language must be ro or en, not {language}")
        if language == "en" and (lexicon or nlp):
            raise SpeechError("a lexicon or a pipeline is for Romanian only")
        if threads < 1:
            raise SpeechError(f"threads must be 1 or more, not {threads}")
        self._language = language
        self._voice = load_voice(voice) if language == "ro" else load_english_voice(voice)
        self._lexicon = None if lexicon is None else read_lexicon(fspath(lexicon))
        self._nlp = nlp
        self._postfilter = postfilter
        self._threads = threads
        self._made: Frontend | EnglishFrontend | None = None
        self._making = Lock()

    @property
    def sample_rate(self) -> int:
        return self._voice.sample_rate

    def speak(self, source: "Source", **options: Unpack[Options]) -> Speech:
        """Takes the options of `stream`, and warns of what is `unspoken`."""
        pieces, seconds = self.stream(source, **options), 3600 * MAX_HOURS_IN_MEMORY
        if isinstance(source, str) and outlasts(source, seconds, options):
            raise SpeechError(_TOO_LONG_FOR_MEMORY)
        if unspoken := self.unspoken(source, ssml=options.get("ssml")):
            warnings.warn(describe(unspoken), UnspokenWarning, stacklevel=2)
        return Speech.join(_within(pieces, seconds))

    def stream(
        self,
        source: "Source",
        *,
        speed: float = 1,
        pitch: float = 0,
        style: str | None = None,
        ssml: bool | None = None,
        reference: str | PathLike[str] | Speech | None = None,
        continues: bool = False,
    ) -> Iterator[Speech]:
        """Yield speech a sentence or less at a time, each piece timed from its own start.

        `speed` multiplies the pace, and `pitch` shifts the voice by semitones. Unless they are
        given, `style` follows the text's domain, and `ssml` holds if it opens with `<speak>`.
        `reference` is a recording of the same text, whose timing and melody are copied. A text
        that `continues` another is said as it would be after it, with no haste to be heard.
        """
        _check_range("speed", speed, SPEEDS)
        _check_range("pitch", pitch, PITCHES)
        if style is not None and style not in STYLES:
            raise SpeechError(f"the style must be one of {', '.join(STYLES)}, not {style}")
        if reference is not None:
            return self._imitate(self.read(source, ssml=ssml), reference, speed, pitch)
        direct = perform if isinstance(self._voice, Voice) else pace
        performed = (
            # A domain that the user has trained may have no style of its name.
            direct(sentence, STYLES.get(style or sentence.style, STYLES["neutral"]), speed)
            for sentence in self.read(source, ssml=ssml)
            if sentence.words
        )
        return self._say_all(performed, pitch, continues)

    def read(self, source: "Source", *, ssml: bool | None = None) -> Iterator[Sentence]:
        """Yield what is to be said. `stream` takes these sentences, changed or as they are."""
        if isinstance(source, Iterator):
            return source
        if isinstance(source, Utterance):
            return iter(source.sentences)
        if isinstance(source, str):
            if not source.strip():
                raise NothingToSayError("the text is empty")
            check_length(len(source))
            if script := self._script(source, ssml):
                return script.direct(self._frontend.read(script.text))
            check_runs(source)
        return self._frontend.read(source)

    def unspoken(self, source: "Source", *, ssml: bool | None = None) -> list[Unspoken]:
        """The emoji and signs that are left out, and the words of other scripts."""
        if isinstance(source, Iterator | Utterance):
            return []
        pronouncer = dict(self._nlp.pipeline).get("ro_pronouncer") if self._nlp else None
        lexicon = getattr(pronouncer, "lexicon", self._lexicon)
        text, entries = str(source), lexicon.readings if lexicon else ()
        if isinstance(source, str) and (script := self._script(text, ssml)):
            found = find_unspoken(script.text, entries)
            return [Unspoken(each, *script.given_span(start, end)) for each, start, end in found]
        return list(find_unspoken(text, entries))

    def _script(self, text: str, ssml: bool | None) -> Script | None:
        if not (is_ssml(text) if ssml is None else ssml):
            return None
        hertz = self._voice.hertz if isinstance(self._voice, Voice) else USUAL_HERTZ
        return parse_ssml(text, language=self._language, hertz=hertz)

    def _imitate(
        self,
        sentences: Iterable[Sentence],
        reference: str | PathLike[str] | Speech,
        speed: float,
        pitch: float,
    ) -> Iterator[Speech]:
        from ro_tts_engine.alignment.reference import imitate

        if not isinstance(self._voice, Voice):
            raise SpeechError("only an embedded voice, or one of your own, can copy a reference")
        return imitate(
            self._voice, sentences, reference, speed=speed, pitch=pitch, postfilter=self._postfilter
        )

    def _say_all(
        self, sentences: Iterable[Sentence], pitch: float, continues: bool
    ) -> Iterator[Speech]:
        say = partial(self._voice.say, pitch=pitch, postfilter=self._postfilter)
        pieces = (
            piece
            for place, sentence in enumerate(sentences)
            for piece in breaths(sentence, opens_text=place == 0 and not continues)
        )
        if (first := next(pieces, None)) is None:
            raise NothingToSayError("the text has nothing to say")
        yield say(first)  # Alone, so that the listener waits for nothing else.
        yield from map_ahead(say, pieces, self._threads)

    @property
    def _frontend(self) -> "Frontend | EnglishFrontend":
        with self._making:  # Threads that begin together must not each load a pipeline.
            self._made = self._made or self._make_frontend()
            return self._made

    def _make_frontend(self) -> "Frontend | EnglishFrontend":
        if self._language == "en":
            from ro_tts_engine.english.frontend import EnglishFrontend

            return EnglishFrontend()
        from ro_tts_engine.frontend import Frontend  # An Utterance is spoken without spaCy.

        return Frontend(self._nlp, self._lexicon)


def outlasts(text: str, seconds: float, options: Options) -> bool:
    """Whether even a brisk reading would take longer, as far as its letters tell at once."""
    speed, ssml = options.get("speed", 1), options.get("ssml")
    _check_range("speed", speed, SPEEDS)
    letters = seconds * speed * _BRISK_LETTERS_PER_SECOND
    if len(text) <= letters or ssml or (ssml is None and is_ssml(text)):
        return False
    return sum(map(str.isalnum, text)) > letters


def _within(pieces: Iterable[Speech], seconds: float) -> Iterator[Speech]:
    for piece in pieces:
        if (seconds := seconds - piece.duration) < 0:
            raise SpeechError(_TOO_LONG_FOR_MEMORY)
        yield piece


def _check_range(name: str, value: float, limits: tuple[float, float]) -> None:
    if not limits[0] <= value <= limits[1]:
        raise SpeechError(f"{name} must be from {limits[0]:g} to {limits[1]:g}, not {value:g}")
