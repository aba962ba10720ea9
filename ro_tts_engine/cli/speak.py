"""ro-tts speak."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, cast

import typer

from ro_tts_engine.alignment.reference_audio import read_reference
from ro_tts_engine.audio_file import AUDIO_SUFFIXES, AudioFileError, AudioFormat
from ro_tts_engine.cli.chapters import book_tasks, chapter_tasks
from ro_tts_engine.cli.options import LexiconOption
from ro_tts_engine.cli.recording import Recording
from ro_tts_engine.documents.document import DocumentError
from ro_tts_engine.documents.reading import SUFFIXES, Markup
from ro_tts_engine.expression import STYLES
from ro_tts_engine.speech import SpeechError
from ro_tts_engine.subtitles import SubtitleFormat
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.jobs.folders import Folder
from spacy_ro_components.cli.jobs.options import (
    FileOrFolderOption,
    JobsOption,
    QuietOption,
    RayOption,
    names_folder,
    refuse_ray,
)
from spacy_ro_components.cli.jobs.runner import run_job
from spacy_ro_components.cli.reading import TextArgument
from spacy_ro_components.files import is_stream, workspace
from spacy_ro_components.linguistics.pronouncing.user_lexicon import LexiconError


def speak(
    text: TextArgument = None,
    file: FileOrFolderOption = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .wav, .flac, .ogg or .mp3 file, a folder, or - for WAV on standard output.",
            readable=False,
            show_default=False,
        ),
    ] = None,
    speed: Annotated[float, typer.Option(help="Times the usual pace, 0.25 to 4.")] = 1,
    pitch: Annotated[float, typer.Option(help="Semitones up or down, -12 to 12.")] = 0,
    style: Annotated[
        str | None, typer.Option(help=f"{', '.join(STYLES)}. By default, that of the text.")
    ] = None,
    ssml: Annotated[
        bool | None, typer.Option(help="Read SSML. By default, if the text opens with <speak>.")
    ] = None,
    lexicon: LexiconOption = None,
    voice: Annotated[
        str | None, typer.Option(help="male, female, or another voice.", show_default=False)
    ] = None,
    postfilter: Annotated[bool, typer.Option(help="Sharpen the speech.")] = True,
    reference: Annotated[
        Path | None, typer.Option(help="A recording of the text: copy its timing and melody.")
    ] = None,
    markup: Annotated[
        Markup | None, typer.Option("--from", help="Told from the input if not given.")
    ] = None,
    chapters: Annotated[
        bool, typer.Option("--chapters", help="Write a file for each chapter, in the folder -o.")
    ] = False,
    audio_format: Annotated[
        AudioFormat | None, typer.Option("--format", help="Of the files in a folder; else WAV.")
    ] = None,
    subtitles: Annotated[
        SubtitleFormat | None, typer.Option(help="Write these beside the audio.")
    ] = None,
    jobs: JobsOption = None,
    ray: RayOption = None,
    quiet: QuietOption = False,
) -> None:
    """Speak a text, a document (TXT, Markdown, HTML, EPUB, DOCX, PDF) or a folder of them."""
    job = Recording(
        voice, lexicon, postfilter, speed, pitch, style, ssml, markup, subtitles, reference
    )
    if reference and (chapters or names_folder(text, file)):
        raise UserError("--reference is a recording of one text, not of chapters or a folder")
    if str(output) == "-" and sys.stdout and sys.stdout.isatty():
        raise UserError("-o - writes WAV; send it to a file or a program, not to the terminal")
    if (chapters or subtitles) and (output is None or (is_stream(output) and not output.is_dir())):
        raise UserError(f"{'--chapters' if chapters else '--subtitles'} writes files; give -o")
    named = AUDIO_SUFFIXES.get(output.suffix.lower()) if output and not output.is_dir() else None
    if audio_format and named and audio_format is not named:
        raise UserError(f"--format {audio_format} does not agree with {output}")
    suffix = f".{audio_format or named or AudioFormat.WAV}"
    # With several files to write, "-o carte.mp3" means MP3 files in the folder "carte".
    destination = output.with_suffix("") if output and named else output
    try:
        if reference and reference.is_file():
            read_reference(reference)  # A bad one is refused before the models load.
        if names_folder(text, file):
            folder = Folder(cast(Path, file), destination, SUFFIXES)
            tasks = book_tasks(job, folder, suffix) if chapters else folder.tasks(suffix)
            run_job(job, tasks, folder.output, jobs, ray, quiet=quiet, left_out=folder.left_out)
        elif chapters and destination:
            tasks = chapter_tasks(job.read(text, file), file, destination, suffix)
            # A book takes no more memory than one process does, unless more are asked for.
            run_job(job, tasks, destination, jobs if ray else jobs or 1, ray, quiet=quiet)
        else:
            refuse_ray(ray)
            if audio_format and not named:
                raise UserError(f"--format is for a folder; for one file, end -o in {suffix}")
            if output and output.is_dir():
                raise UserError(f"{output} is a folder; give a file's name, or --chapters")
            document = job.read(text, file)
            with workspace(output) if output else nullcontext() as unfinished:
                job.record(document, output, unfinished, source=file, quiet=quiet)
    except (AudioFileError, DocumentError, LexiconError, SpeechError) as error:
        raise UserError(str(error)) from error
