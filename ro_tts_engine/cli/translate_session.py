"""One run of ro-tts translate: its input, and each output as the translation comes."""

import json
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tqdm import tqdm

from ro_tts_engine import audio_file, audio_reading
from ro_tts_engine.cli.playback import loudspeaker
from ro_tts_engine.speech import Speech
from ro_tts_engine.subtitles import SubtitleFormat
from ro_tts_engine.text_limits import MAX_CHARACTERS
from ro_tts_engine.translation import Microphone, Translation, Translator
from ro_tts_engine.translation.sound import RECORDING_SUFFIXES
from ro_tts_engine.translation.translator import SAMPLE_RATE
from ro_tts_engine.unspoken import UnspokenWarning
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import read_text
from spacy_ro_components.cli.writing import text_output

_WRITTEN: dict[str, Callable[[Translation], str]] = {
    ".txt": lambda whole: f"{whole.text}\n",
    ".json": lambda whole: json.dumps(whole.to_dict(), ensure_ascii=False, indent=2) + "\n",
    ".srt": lambda whole: whole.subtitles("srt"),
    ".vtt": lambda whole: whole.subtitles("vtt"),
}
_SUBTITLES = ".srt", ".vtt"
_BAR = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


@dataclass(frozen=True)
class Outputs:
    spoken: list[Path]
    written: list[tuple[Path | None, str]]  # each with its suffix; None is standard output
    as_json: bool
    play: bool

    @classmethod
    def plan(
        cls, paths: list[Path], subtitles: SubtitleFormat | None, *, as_json: bool, play: bool
    ) -> Self:
        if subtitles and as_json and not paths:
            raise UserError("--subtitles and --json would both be printed; give -o")
        spoken: list[Path] = []
        written: list[tuple[Path | None, str]] = []
        beside = [
            path.with_suffix(f".{subtitles}") for path in paths[:1] if subtitles and path.name
        ]
        for path in dict.fromkeys([*paths, *beside]):
            if (suffix := path.suffix.lower()) in audio_file.AUDIO_SUFFIXES:
                spoken.append(path)
            elif suffix in _WRITTEN:
                written.append((path, suffix))
            else:
                known = ", ".join([*audio_file.AUDIO_SUFFIXES, *_WRITTEN])
                raise UserError(f"cannot write {path}: end its name in one of {known}")
        if subtitles and not paths:
            written.append((None, f".{subtitles}"))
        return cls(spoken, written, as_json, play)


def read_input(given: str | None, file: Path | None) -> tuple[str | Path, Path | None]:
    """The text or the recording, and the file that it is from."""
    if given is not None and _names_file(given):
        file, given = Path(given), None
    if file is not None and _is_recording(file):
        return file, file
    return read_text(given, file, max_bytes=4 * MAX_CHARACTERS), file


def _names_file(given: str) -> bool:
    """A word that happens to be a file's name is still a word."""
    suffix = Path(given).suffix.lower()
    if os.path.isfile(given):  # noqa: PTH113  Path's would raise on a long text.
        return bool(suffix) or os.sep in given
    is_path = len(given.split()) == 1 or given.startswith((os.sep, "./", "../"))
    return is_path and suffix in {*RECORDING_SUFFIXES, ".txt"}


def _is_recording(file: Path) -> bool:
    if file.suffix.lower() in RECORDING_SUFFIXES:
        return True
    if file.suffix.lower() == ".txt" or not file.is_file():
        return False
    try:
        audio_reading.stated_seconds(file)
    except audio_file.AudioFileError:
        return False
    return True


def run_session(
    translator: Translator,
    source: str | Path | Microphone,
    inputs: list[Path | None],
    outputs: Outputs,
    *,
    quiet: bool,
) -> None:
    """Files are opened first, so that one that cannot be written costs no wait."""
    if isinstance(source, str) and any(suffix in _SUBTITLES for _, suffix in outputs.written):
        raise UserError("subtitles take their times from a recording, not from text")
    is_live = isinstance(source, Microphone)
    with ExitStack() as stack:
        enter = stack.enter_context
        sinks = [
            enter(audio_file.audio_writer(path, SAMPLE_RATE, source=inputs))
            for path in outputs.spoken
        ]
        texts = [(enter(text_output(path, source=inputs)), kind) for path, kind in outputs.written]
        play = enter(loudspeaker(SAMPLE_RATE)) if outputs.play else None
        is_shown = all(path for path, _ in outputs.written)
        show = enter(text_output(None, source=inputs)) if is_shown else None
        hidden = True if quiet or is_live else None  # None shows it on a terminal only.
        bar = enter(tqdm(total=1, bar_format=_BAR, leave=False, disable=hidden))
        if isinstance(source, Microphone):
            enter(_until_interrupted(source))

        def report(done: float, total: float | None) -> None:
            if total:
                bar.update(min(done / total, 1) - bar.n)
            elif is_live and not done and not quiet:
                print("Listening. Stop with Ctrl-C.", file=sys.stderr)

        pieces = []
        for piece in translator.stream(source, report):
            pieces.append(piece)
            if show:
                bar.clear()
                show(_shown(piece, as_json=outputs.as_json))
            if sinks or play:
                samples = _spoken(translator, piece).samples
                for sink in sinks:
                    sink(samples)
            if play:
                with source.muted() if isinstance(source, Microphone) else nullcontext():
                    play(samples)
        for write, kind in texts:
            write(_WRITTEN[kind](Translation.join(pieces)))


def _spoken(translator: Translator, piece: Translation) -> Speech:
    """What cannot be spoken is named in a line, and not as a Python warning."""
    with warnings.catch_warnings(record=True, action="always", category=UnspokenWarning) as remarks:
        speech = translator.speak(piece)
    for remark in remarks:
        tqdm.write(f"ro-tts: {remark.message}", sys.stderr)
    return speech


def _shown(piece: Translation, *, as_json: bool) -> str:
    segments = piece.segments
    if as_json:
        return "".join(json.dumps(each.to_dict(), ensure_ascii=False) + "\n" for each in segments)
    if segments[0].start is None:
        return "".join(each.translation + each.space_after for each in segments)
    return "".join(f"{s.source}: {s.transcript}\n{s.target}: {s.translation}\n" for s in segments)


@contextmanager
def _until_interrupted(microphone: Microphone) -> Iterator[None]:
    """The first Ctrl-C ends the recording, and the outputs are finished. A second gives up."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        microphone.stop()

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
