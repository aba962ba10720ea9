"""ro-tts translate."""

from itertools import chain
from math import inf
from pathlib import Path
from typing import Annotated

import typer

from ro_tts_engine.audio_file import AudioFileError
from ro_tts_engine.catalogue import voice_files
from ro_tts_engine.speech import SpeechError
from ro_tts_engine.subtitles import SubtitleFormat
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.jobs.options import QuietOption
from spacy_ro_components.files import files_in


def translate(
    given: Annotated[
        str | None,
        typer.Argument(
            metavar="[INPUT]",
            help="A text, or a recording's path. Without it or --file, standard input.",
            show_default=False,
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", "-f", help="A recording or a text file.")
    ] = None,
    microphone: Annotated[
        bool, typer.Option("--microphone", "--mic", help="Listen until Ctrl-C.")
    ] = False,
    source: Annotated[
        str | None, typer.Option("--from", help="ro or en. Found from the input if not given.")
    ] = None,
    target: Annotated[str | None, typer.Option("--to", help="ro or en.")] = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            help="The translation: spoken (.wav, .flac, .ogg, .mp3), as subtitles (.srt, .vtt), "
            "or written (.txt, .json). May be repeated.",
            readable=False,
        ),
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Speak the translation aloud.")] = False,
    subtitles: Annotated[
        SubtitleFormat | None, typer.Option(help="Print these, or write them beside -o.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a sentence to a line.")] = False,
    model: Annotated[
        list[str] | None,
        typer.Option(
            help="A Hugging Face model, a folder, or whisper for its own translation. "
            "en=NAME or ro=NAME is for translating into that language only."
        ),
    ] = None,
    whisper: Annotated[
        str, typer.Option(help="A size (tiny to large-v3), a Hugging Face model or a folder.")
    ] = "small",
    voice: Annotated[
        list[str] | None,
        typer.Option(help="As for speak; for English, Piper's. Also as ro=NAME or en=NAME."),
    ] = None,
    post_edit: Annotated[bool, typer.Option(help="Mend spelling, diacritics and capitals.")] = True,
    cascade: Annotated[
        bool, typer.Option("--cascade", help="Into Romanian, use t5-small and its second stage.")
    ] = False,
    cascade_file: Annotated[Path | None, typer.Option(help="A second stage of your own.")] = None,
    beam: Annotated[int, typer.Option(help="Translations to weigh at each step.")] = 1,
    device: Annotated[str | None, typer.Option(help="The microphone's name or number.")] = None,
    seconds: Annotated[float | None, typer.Option(help="Listen for only so long.")] = None,
    threads: Annotated[int | None, typer.Option(help="By default, one a core, up to 8.")] = None,
    quiet: QuietOption = False,
) -> None:
    """Translate speech or text between Romanian and English."""
    from ro_tts_engine.translation import Microphone, TranslationError, Translator

    # After the import above, which says so if the extra is missing.
    from ro_tts_engine.cli.translate_session import Outputs, read_input, run_session  # isort: skip

    if microphone + (given is not None) + (file is not None) > 1:
        raise UserError("give only one of a text, --file and --microphone")
    if not microphone and (device or seconds is not None):
        raise UserError("--device and --seconds go with --microphone")
    models, voices = _by_target(model), _by_target(voice)
    try:
        translator = Translator(
            source,
            target,
            model=models,
            whisper=whisper,
            voice=voices,
            post_edit=post_edit,
            cascade=cascade_file or cascade,
            beam=beam,
            threads=threads,
        )
        wanted = Outputs.plan(outputs or [], subtitles, as_json=as_json, play=play)
        original: str | Path | Microphone
        if microphone:
            named = int(device) if device and device.isdecimal() else device
            original = Microphone(named, seconds=inf if seconds is None else seconds)
        else:
            original, file = read_input(given, file)
        used = [*map(files_in, [whisper, *models.values()]), *map(voice_files, voices.values())]
        inputs = [file, cascade_file, *chain.from_iterable(used)]
        run_session(translator, original, inputs, wanted, quiet=quiet)
    except (AudioFileError, SpeechError, TranslationError) as error:
        raise UserError(str(error)) from error


def _by_target(values: list[str] | None) -> dict[str, str]:
    names = {}
    for value in values or []:
        if value.startswith(("ro=", "en=")):
            names[value[:2]] = value[3:]
        else:
            names = {"ro": value, "en": value} | names
    return names
