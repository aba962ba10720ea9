"""What ro-tts speak does with one document."""

import shutil
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from typing import cast

from ro_tts_engine.audio_file import (
    WAV_SAMPLES,
    AddSamples,
    AudioFileError,
    AudioFormat,
    TooLongForWavError,
    encoder,
    format_of,
)
from ro_tts_engine.catalogue import voice_files
from ro_tts_engine.cli.playback import loudspeaker
from ro_tts_engine.documents.document import Document
from ro_tts_engine.documents.reading import MAX_BYTES, Markup, read_document
from ro_tts_engine.narration import cues_of, narrate
from ro_tts_engine.speaker import Options, Speaker, outlasts
from ro_tts_engine.speech import Speech, SpeechError
from ro_tts_engine.subtitles import SubtitleFormat, format_subtitles
from ro_tts_engine.unspoken import describe
from spacy_ro_components.cli.jobs.job import Job, Task, contents_of, fingerprint
from spacy_ro_components.cli.reading import read_bytes
from spacy_ro_components.cli.startup import keep_torch_from_spacy
from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.files import atomic_output

# In characters: a text that gets progress, and one that is worth resuming.
_LONG_TEXT, _VERY_LONG_TEXT = 2000, 10_000

_Writers = tuple[AddSamples, Callable[[str], None] | None]


@dataclass(frozen=True)
class Recording(Job):
    """Every field counts as a setting, so a change in any makes the outputs again."""

    voice: str | None
    lexicon: Path | None
    postfilter: bool
    speed: float
    pitch: float
    style: str | None
    ssml: bool | None
    markup: Markup | None
    subtitles: SubtitleFormat | None
    reference: Path | None = None

    @cached_property
    def _speaker(self) -> Speaker:
        return Speaker(self.voice, lexicon=self.lexicon, postfilter=self.postfilter)

    def _narrate(self, document: Document, keep_in: Path | None = None) -> Generator[Speech]:
        options = Options(speed=self.speed, pitch=self.pitch, style=self.style)
        if self.reference:  # The text is laid over it as a whole, so there are no checkpoints.
            keep_in, options["reference"] = None, self.reference
        return narrate(self._speaker, document, keep_in, **options)

    def _files(self) -> list[Path]:
        """What is read besides the document."""
        return [*filter(None, [self.lexicon, self.reference]), *voice_files(self.voice)]

    def settings(self) -> object:
        return astuple(self), [contents_of(file) for file in self._files()]

    def prepare(self) -> None:
        keep_torch_from_spacy()
        deque(self._narrate(Document("Da.")), maxlen=0)

    def outputs(self, target: Path) -> list[Path]:
        return [target.with_suffix(f".{self.subtitles}"), target] if self.subtitles else [target]

    def run(self, task: Task, workspace: Path | None) -> None:
        document = cast(Document | None, task.part) or self.read(None, task.source)
        self.record(document, task.target, workspace, source=task.source, quiet=True)

    def read(self, text: str | None, file: Path | None) -> Document:
        data, name = read_bytes(text, file, MAX_BYTES)
        return read_document(data, name, markup=self.markup, ssml=self.ssml)

    def record(
        self,
        document: Document,
        target: Path | None,
        workspace: Path | None,
        *,
        source: Path | None,
        quiet: bool,
    ) -> None:
        """With no `target`, play it aloud."""
        keep_in = None
        if workspace and len(document.text) > _VERY_LONG_TEXT:
            keep_in = workspace / fingerprint(self.settings(), document)
        self._check_fit(document, target)
        if unspoken := self._speaker.unspoken(document.text, ssml=document.is_ssml):
            print(f"{source or 'ro-tts'}: {describe(unspoken)}", file=sys.stderr)
        with (
            _cleared_if_useless(keep_in) if keep_in else nullcontext(),
            self._opened(target, source) as (write, write_subtitles),
            closing(self._narrate(document, keep_in)) as spoken,
        ):
            pieces = _written(spoken, write)
            if len(document.text) > _LONG_TEXT and not quiet:
                if keep_in and keep_in.exists():
                    print("resuming where an earlier run stopped", file=sys.stderr)
                pieces = _with_progress(pieces, len(document.text))
            if write_subtitles and self.subtitles:
                write_subtitles(format_subtitles(cues_of(pieces, document), self.subtitles))
            deque(pieces, maxlen=0)

    def _check_fit(self, document: Document, target: Path | None) -> None:
        if target and format_of(target) is AudioFormat.WAV:
            seconds = WAV_SAMPLES / self._speaker.sample_rate
            if outlasts(document.text, seconds, Options(speed=self.speed, ssml=document.is_ssml)):
                raise TooLongForWavError

    @contextmanager
    def _opened(self, target: Path | None, source: Path | None) -> Iterator[_Writers]:
        """Both outputs are tried before any work, and replaced only once both are whole."""
        rate, inputs = self._speaker.sample_rate, [source, *self._files()]
        if target is None:
            with loudspeaker(rate) as play:
                yield play, None
            return
        beside = self.outputs(target)[0]
        with (
            atomic_output(target, source=inputs) as draft,
            text_output(beside, source=inputs) if self.subtitles else nullcontext() as write_text,
            encoder(draft, target, rate) as write,
        ):
            yield write, write_text


@contextmanager
def _cleared_if_useless(checkpoints: Path) -> Iterator[None]:
    try:
        yield
    except (AudioFileError, SpeechError):  # Another try would fail alike.
        shutil.rmtree(checkpoints, ignore_errors=True)
        raise
    finally:
        with suppress(OSError):
            checkpoints.rmdir()


def _written(pieces: Iterable[Speech], write: AddSamples) -> Iterator[Speech]:
    for piece in pieces:
        write(piece.samples)
        yield piece


def _with_progress(pieces: Iterable[Speech], characters: int) -> Iterator[Speech]:
    """One line that is written over on a terminal; in a log, a line for each tenth."""
    step, line_end = (1, "\r") if sys.stderr.isatty() else (10, "\n")
    shown, seconds = 0, 0.0

    def show(percent: int, end: str) -> None:
        minutes, rest = divmod(round(seconds), 60)
        print(f"{percent:3}%  {minutes}:{rest:02} of speech", end=end, file=sys.stderr, flush=True)

    for piece in pieces:
        yield piece
        seconds += piece.duration
        if shown + step <= (percent := 100 * piece.words[-1].end // characters) < 100:
            shown = percent - percent % step
            show(shown, line_end)
    show(100, "\n")
