"""ro-tts voice."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ro_tts_engine.cli.options import LexiconOption
from ro_tts_engine.recordings import Entry, RecordingsError, read_recordings
from ro_tts_engine.voice import Voice, voice_folder
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.linguistics.pronouncing.user_lexicon import LexiconError

if TYPE_CHECKING:
    from ro_tts_engine.training.own.corpus import Corpus

_ADVISED_MINUTES = 5


class Material(StrEnum):
    ALL = "all"
    FLAT = "flat"
    AUGMENTED = "augmented"


def voice(
    recordings: Annotated[
        list[Path],
        typer.Argument(help="Folders of one speaker's clips, each with a metadata.csv of id|text."),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The folder of the new voice.", show_default=False),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Only name the faulty clips; exit 1 if there are any.")
    ] = False,
    keep_suspect: Annotated[
        bool, typer.Option("--keep-suspect", help="Use clips that seem clipped or misread, too.")
    ] = False,
    start: Annotated[
        str | None,
        typer.Option("--from", help="The voice to adapt. By default, the nearest in pitch."),
    ] = None,
    scratch: Annotated[bool, typer.Option("--scratch", help="Adapt no voice.")] = False,
    steps: Annotated[
        int | None, typer.Option(min=1, help="By default, 30 for each minute of speech.")
    ] = None,
    postfilter: Annotated[
        str, typer.Option(help="ours, or tanh or relu with -4x256, -bottleneck or -6x1024.")
    ] = "ours",
    doubled: Annotated[bool, typer.Option("--doubled", help="Take each clip twice.")] = False,
    speech: Annotated[
        Material,
        typer.Option(help="Train on all, on the flat half, or on it and synthetic lively speech."),
    ] = Material.ALL,
    lexicon: LexiconOption = None,
) -> None:
    """Build a voice from your own recordings. Run it again to resume."""
    if check == (output is not None):
        raise UserError("give either -o FOLDER, for the new voice, or --check")
    if scratch and start:
        raise UserError("give either --from or --scratch, not both")
    if start:
        Voice.load(voice_folder(start))  # Refused before the long work, not after it.
    if output and output.exists() and not output.is_dir():
        raise UserError(f"{output} is a file, and a voice is a folder")
    if start and output and output.exists() and output.samefile(voice_folder(start)):
        raise UserError(f"{output} is the voice to adapt; choose another output")
    entries = _read_lists(recordings)

    # Only now, since these take seconds to import.
    with needs_extra("train"):
        from ro_tts_engine.training import network  # noqa: F401  The rest would name "evaluate".
        from ro_tts_engine.training.analysis import VoicelessError
        from ro_tts_engine.training.book_postfilter import SHAPES
        from ro_tts_engine.training.own import build
        from ro_tts_engine.training.own.corpus import Corpus
    if postfilter not in ("ours", *SHAPES):
        raise UserError(f"the postfilter must be one of ours, {', '.join(SHAPES)}")

    print(f"Checking {len(entries)} clips", flush=True)
    try:
        corpus = Corpus(entries, lexicon=lexicon, trusting=keep_suspect)
    except LexiconError as error:
        raise UserError(str(error)) from error
    base = voice_folder(start)
    if corpus.takes:
        base = base if start else build.nearest_voice(corpus.usual_pitch())
        print(f"Aligning {len(corpus.takes)} clips with the voice {base.name}", flush=True)
        corpus.align(Voice.load(base))
    _report(corpus)
    if output is None:
        raise typer.Exit(bool(corpus.faults))
    if sum(len(take.sentences) for take in corpus.takes) < 2:
        raise UserError("a voice needs two usable clips or sentences, and ten minutes to be good")

    recipe = build.Recipe(
        start=None if scratch else base,
        steps=steps,
        postfilter=postfilter,
        speech=speech,
        doubled=doubled,
    )
    try:
        build.build_voice(corpus, recipe, output)
    except VoicelessError as error:
        raise UserError(str(error)) from error
    print(f'Done. Try: ro-tts speak --voice {shlex.quote(str(output.resolve()))} "Bună ziua!"')


def _read_lists(folders: list[Path]) -> list[Entry]:
    try:
        return [
            entry._replace(name=str(folder / entry.name)) if len(folders) > 1 else entry
            for folder in folders
            for entry in read_recordings(folder)
        ]
    except RecordingsError as error:
        raise UserError(str(error)) from error


def _report(corpus: "Corpus") -> None:
    for name, fault in sorted(corpus.faults):
        print(f"{name}: {fault}")
    minutes = sum(take.seconds for take in corpus.takes) / 60
    advice = "; ten minutes make a better voice" if minutes < _ADVISED_MINUTES else ""
    print(f"{len(corpus.takes)} clips are usable, {minutes:.1f} minutes{advice}", flush=True)
