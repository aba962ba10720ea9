"""Recognise, post-edit, translate, speak."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import groupby, islice
from math import inf
from os import PathLike, fspath
from pathlib import Path

import numpy as np

from ro_tts_engine.audio_reading import resample
from ro_tts_engine.sentences import sentence_spans
from ro_tts_engine.speaker import Speaker
from ro_tts_engine.speech import NothingToSayError, Speech, SpeechError
from ro_tts_engine.subtitles import TimedText
from ro_tts_engine.text_limits import check_length, check_runs
from ro_tts_engine.translation.cascade import Cascade
from ro_tts_engine.translation.editing import edit_source, edit_translation
from ro_tts_engine.translation.errors import NoSpeechError, TranslationError
from ro_tts_engine.translation.languages import Language, language_of
from ro_tts_engine.translation.microphone import Microphone
from ro_tts_engine.translation.pauses import detect_speech, passages
from ro_tts_engine.translation.recognition import DEFAULT_WHISPER, Hearing, Recognizer
from ro_tts_engine.translation.results import Segment, Translation
from ro_tts_engine.translation.sound import RECORDING_SUFFIXES, Progress, Sound, open_sound
from ro_tts_engine.translation.text_model import TextModel, default_model
from ro_tts_engine.translation.timing import spread
from spacy_ro_components.cores import usable_cores
from spacy_ro_components.linguistics.letters import modernize, standardize
from spacy_ro_components.linguistics.normalizing.clean_text import CleanText

SAMPLE_RATE = 24_000
WHISPER = "whisper"

Name = str | PathLike[str]

_SENTENCES_AT_ONCE = 32
_TURN_SECONDS = 0.8  # At the microphone, this much silence ends what is being said.
_MOST_THREADS, _MOST_BEAM = 8, 16
_SPACE = re.compile(r"\s*")


class Translator:
    """`Translator().translate(Path("interviu.mp3")).text`

    With neither `source` nor `target`, the language is found. `model` and `voice` are each one
    name, or a mapping such as `{"en": ...}` from the language that they write or speak.
    Each model is loaded when it is first needed. docs/translation.md has the options.
    """

    def __init__(
        self,
        source: str | None = None,
        target: str | None = None,
        *,
        model: Name | Mapping[str, Name] | None = None,
        whisper: Name = DEFAULT_WHISPER,
        voice: Name | Mapping[str, Name] | None = None,
        post_edit: bool = True,
        cascade: bool | Name = False,
        beam: int = 1,
        threads: int | None = None,
    ) -> None:
        self._source = Language.named(source) if source else None
        if target:
            if self._source is Language.named(target):
                raise TranslationError("the two languages are the same; one is ro, the other en")
            self._source = Language.named(target).other
        if not 1 <= beam <= _MOST_BEAM:
            raise TranslationError(f"the beam must be from 1 to {_MOST_BEAM}, not {beam}")
        if threads is not None and threads < 1:
            raise TranslationError(f"the threads must be 1 or more, not {threads}")
        self._models, self._voices = _by_language(model), _by_language(voice)
        self._whisper, self._post_edit, self._beam = fspath(whisper), post_edit, beam
        self._threads = threads or min(usable_cores(), _MOST_THREADS)
        self._cascade = None
        if cascade:
            self._cascade = Cascade.load() if cascade is True else Cascade.load(Path(cascade))
        self._text_model, self._speaker = cache(self._load_model), cache(self._load_speaker)

    def translate(self, source: str | Sound, progress: Progress | None = None) -> Translation:
        """A string is text. A recording is a `Path`, a `Speech` or a `Microphone`."""
        return Translation.join(self.stream(source, progress))

    def stream(
        self, source: str | Sound, progress: Progress | None = None
    ) -> Iterator[Translation]:
        """Yield a passage at a time, calling `progress(done, total)` in seconds or characters."""
        if isinstance(source, str):
            return self._read(source, progress or _ignore)
        return self._listen(source, progress or _ignore)

    def speak(self, translation: Translation) -> Speech:
        """The translation at 24 kHz, in whichever language each segment is."""
        pieces = [Speech(np.zeros(0, np.float32), SAMPLE_RATE)]
        for target, segments in groupby(translation.segments, lambda segment: segment.target):
            try:
                speech = self._speaker(target).speak(Translation(tuple(segments)).text, ssml=False)
            except NothingToSayError:
                continue
            samples = resample(speech.samples, speech.sample_rate, SAMPLE_RATE).clip(-1, 1)
            pieces.append(Speech(samples, SAMPLE_RATE, speech.words))
        return Speech.join(pieces)

    def _read(self, given: str, progress: Progress) -> Iterator[Translation]:
        try:
            check_length(len(given))
            check_runs(given)
        except SpeechError as error:
            raise TranslationError(str(error)) from error
        if len(given) < 200 and Path(given).suffix in RECORDING_SUFFIXES and Path(given).is_file():
            raise TranslationError(f'a string is text: give the recording as Path("{given}")')
        given = given.encode(errors="ignore").decode()  # Tokenizers fail on half a surrogate pair.
        if not (text := CleanText(given).text.strip()):
            raise TranslationError("the text is empty")
        text += "\n"
        language, spans = self._source or language_of(text), sentence_spans(text)
        while batch := list(islice(spans, _SENTENCES_AT_ONCE)):
            pairs = self._translate([text[start:end] for start, end in batch], language)
            yield Translation(
                tuple(
                    Segment(language, *pair, space_after=_space_at(text, end))
                    for pair, (_, end) in zip(pairs, batch, strict=True)
                )
            )
            progress(batch[-1][1], len(text))

    def _listen(self, sound: Sound, progress: Progress) -> Iterator[Translation]:
        blocks, seconds = open_sound(sound)
        patience, language, has_heard = inf, self._source, False
        if isinstance(sound, Microphone):
            patience = _TURN_SECONDS
            self._recognizer  # noqa: B018  Before anyone speaks, since it may be a download.
        progress(0, seconds)
        for passage in passages(detect_speech(blocks), patience=patience):
            hearing = self._recognizer.listen(passage)
            heard_in = self._source or hearing.language(so_far=language)
            if words := hearing.words(heard_in):
                language, has_heard = heard_in, True
                yield Translation(tuple(self._segments(hearing, words, language)))
            progress(passage.end, seconds)
        if not has_heard:
            raise NoSpeechError("no speech was heard")

    def _segments(
        self, hearing: Hearing, words: list[TimedText], language: Language
    ) -> Iterator[Segment]:
        sentences = list(_sentences(words))
        texts = ["".join(word.text for word in sentence).strip() for sentence in sentences]
        if language is Language.ROMANIAN and self._models.get(language.other) == WHISPER:
            english = hearing.words(language, in_english=True)
            pair = " ".join(self._edit(texts, language)), "".join(w.text for w in english).strip()
            yield Segment(language, *pair, words[0].start, words[-1].end, words=tuple(english))
            return
        for sentence, pair in zip(sentences, self._translate(texts, language), strict=True):
            timed = tuple(spread(pair[1], sentence))
            yield Segment(language, *pair, sentence[0].start, sentence[-1].end, words=timed)

    def _edit(self, sentences: Sequence[str], language: Language) -> list[str]:
        standard = list(map(standardize, sentences))
        return edit_source(standard, language) if self._post_edit else standard

    def _translate(self, sentences: Sequence[str], language: Language) -> list[tuple[str, str]]:
        """Each sentence as it was edited, and its translation."""
        model, edited = self._text_model(language), self._edit(sentences, language)
        is_romanian = language is Language.ROMANIAN  # The models have seldom seen "sînt" or "cînd".
        translations = model.translate(list(map(modernize, edited)) if is_romanian else edited)
        if self._post_edit:
            translations = edit_translation(translations, language.other)
        if self._cascade and language is Language.ENGLISH:
            translations = self._cascade.correct(translations)
        return list(zip(edited, translations, strict=True))

    @cached_property
    def _recognizer(self) -> Recognizer:
        return Recognizer(self._whisper, threads=self._threads)

    def _load_model(self, source: Language) -> TextModel:
        name = self._models.get(source.other)
        if self._cascade and source is Language.ENGLISH:
            if name not in (None, self._cascade.model):
                raise TranslationError(f"the cascade corrects {self._cascade.model}, not {name}")
            name = self._cascade.model
        if name == WHISPER:
            raise TranslationError("Whisper translates only Romanian speech; choose another model")
        name = name or default_model(source)
        return TextModel(name, source, threads=self._threads, beam=self._beam)

    def _load_speaker(self, language: Language) -> Speaker:
        return Speaker(self._voices.get(language), language=language, threads=self._threads)


def _by_language(names: Name | Mapping[str, Name] | None) -> dict[Language, str]:
    if isinstance(names, Mapping):
        return {Language.named(language): fspath(name) for language, name in names.items()}
    return dict.fromkeys(Language, fspath(names)) if names else {}


def _sentences(words: list[TimedText]) -> Iterator[list[TimedText]]:
    starts = np.cumsum([0, *(len(word.text) for word in words)])
    for span in sentence_spans("".join(word.text for word in words)):
        if sentence := words[slice(*starts.searchsorted(span))]:
            yield sentence


def _space_at(text: str, place: int) -> str:
    space = _SPACE.match(text, place)
    assert space is not None
    return "\n" * space[0].count("\n") or space[0][:1]


def _ignore(done: float, total: float | None) -> None:
    pass
