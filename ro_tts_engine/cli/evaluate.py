"""ro-tts evaluate: measures of speech, and listening tests."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from ro_tts_engine.audio_file import AudioFileError
from ro_tts_engine.evaluation.kinds import Kind
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.reading import read_text
from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.linguistics.letters import plain

if TYPE_CHECKING:
    from ro_tts_engine.evaluation.study import Study

_JSON_VERSION = 1
_MAX_TEXT_BYTES = 10_000_000
_LONGEST_LINE = 100_000


class _ScoringByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_named = not args or args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if is_named else ["score", *args])


evaluate = typer.Typer(
    cls=_ScoringByDefault,
    help="Measure speech, or have people judge it. With no command, score.",
    no_args_is_help=True,
)

Sources = Annotated[
    list[Path] | None,
    typer.Argument(
        help="The natural recordings, then each system: folders of clips, paired by name, or "
        "single audio files. The texts are in a folder's metadata.csv, as id|text.",
        metavar="[REFERENCE] [SYSTEM]...",
        show_default=False,
    ),
]
Voices = Annotated[
    list[str] | None,
    typer.Option("--voice", help="One more system: this voice says the texts. May be repeated."),
]
Text = Annotated[str | None, typer.Option(help="What the single audio files or the voices say.")]
TextFile = Annotated[Path | None, typer.Option("--file", "-f", help="The same, a sentence a line.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]


@evaluate.command()
def score(
    sources: Sources = None,
    voices: Voices = None,
    text: Text = None,
    file: TextFile = None,
    report: Annotated[
        Path | None, typer.Option("--report", "--html", "-o", help="Write an HTML report here.")
    ] = None,
    examples: Annotated[
        int, typer.Option(min=0, help="Sentences that get players and pictures in the report.")
    ] = 20,
    limit: Annotated[int | None, typer.Option(min=1, help="Only so many sentences.")] = None,
    transcribe: Annotated[bool, typer.Option(help="Measure WER and CER, with Whisper.")] = True,
    whisper: Annotated[
        str, typer.Option(help="A Hugging Face name, downloaded once, or a CTranslate2 folder.")
    ] = "openai/whisper-small",
    as_json: Json = False,
) -> None:
    """Measure MCD, MSD, F0 and voicing error, WER and CER."""
    # A link named so may lead to a clip or a list.
    if report and not {report.suffix.lower(), report.resolve().suffix.lower()} <= {".html", ".htm"}:
        raise UserError(f"the report is HTML: end the name of {report} in .html")
    output = text_output(report, source=[*(sources or []), file]) if report else nullcontext()
    with _refusals(), output as write_report:
        study = _gather(sources, voices, text, file, limit)
        # These take seconds to import, and a refusal should not wait for them.
        from ro_tts_engine.evaluation.report import Example, report_page
        from ro_tts_engine.evaluation.scoring import MEASURES, score_study, summarize

        transcriber = None
        if transcribe and any(study.texts.values()):
            from ro_tts_engine.evaluation.transcription import Transcriber

            study.check_recordings()  # Before the minutes that Whisper takes, not after.
            _tell([f"Listening with {whisper}; --no-transcribe leaves out WER and CER"])
            transcriber = Transcriber(whisper)
        scores, shown = [], dict[str, Example]()
        scored = score_study(study, transcriber)
        is_hidden = not sys.stderr.isatty()
        with typer.progressbar(scored, len(study.texts), file=sys.stderr, hidden=is_hidden) as bar:
            for clips in bar:
                scores += [clip.score for clip in clips]
                if report and len(shown) < examples:
                    shown[clips[0].score.sentence] = Example.of(clips)
        if write_report:
            write_report(report_page(study, scores, shown))
    summary = summarize(scores)
    if as_json:
        _print_json(reference=study.reference, systems=summary, clips=scores, notes=study.notes)
        return
    rows = {
        title: {system: found.get(name, "") for system, found in summary.items()}
        for name, title in MEASURES.items()
        if any(name in found for found in summary.values())
    }
    _print_table(f"sentences: {len(study.texts)}", rows)


@evaluate.command()
def wer(
    said: Annotated[Path, typer.Argument(help="The sentences, one to a line.")],
    heard: Annotated[Path, typer.Argument(help="What a recogniser or a person heard in each.")],
    as_json: Json = False,
) -> None:
    """Measure WER and CER between two text files, line for line."""
    from ro_tts_engine.evaluation.error_rates import error_rates

    wanted, found = _lines(None, said), _lines(None, heard)
    while len(wanted) != len(found) and not (longer := max(wanted, found, key=len))[-1].strip():
        longer.pop()
    if len(wanted) != len(found):
        raise UserError(f"{said} has {len(wanted)} lines, but {heard} has {len(found)}")
    if not (errors := error_rates(wanted, found)).words:
        raise UserError(f"{said} has no words")
    if as_json:
        _print_json(wer=errors.wer, cer=errors.cer, **asdict(errors))
    else:
        print(f"WER {errors.wer:.2f}% ({errors.word_edits} in {errors.words} words)")
        print(f"CER {errors.cer:.2f}% ({errors.character_edits} in {errors.characters} characters)")


@evaluate.command()
def listen(
    kind: Annotated[Kind, typer.Argument(help=f"{', '.join(Kind)}.", metavar="KIND")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A new folder for the test.")],
    sources: Sources = None,
    voices: Voices = None,
    text: Text = None,
    file: TextFile = None,
    limit: Annotated[int, typer.Option(min=1, help="How many sentences to take.")] = 10,
) -> None:
    """Make a blind listening test, as a static page."""
    from ro_tts_engine.evaluation.listening import KEY_FILE, SITE, make_test

    with _refusals():
        study = _gather(sources, voices, text, file, limit)
        pages = make_test(kind, study, output)
    print(f"Sentences: {len(study.texts)}. Pages for each listener: {pages}.")
    print(f"Give listeners {output / SITE}, where they open index.html.")
    print(f"Keep {output / KEY_FILE} from them: it names the systems.")
    print(f"Then run: ro-tts evaluate answers {output} ANSWER_FILES")


@evaluate.command()
def answers(
    test: Annotated[Path, typer.Argument(help="The test's folder, or its key.json.")],
    files: Annotated[list[Path], typer.Argument(help="Answer files, or folders of them.")],
    keep_all: Annotated[
        bool, typer.Option("--keep-all", help="In MUSHRA, keep those who miss the reference.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Turn answer files into means with confidence intervals."""
    from ro_tts_engine.evaluation.answers import analyse_answers

    with _refusals():
        results = analyse_answers(test, files, screen=not keep_all)
    _tell(results.notes)
    if as_json:
        _print_json(**vars(results))
    else:
        _print_table(f"{results.kind}, listeners: {results.listeners}", results.rows)


@contextmanager
def _refusals() -> Iterator[None]:
    from ro_tts_engine.evaluation.study import EvaluationError
    from ro_tts_engine.recordings import RecordingsError

    try:
        yield
    except (AudioFileError, EvaluationError, RecordingsError) as error:
        raise UserError(str(error)) from error


def _gather(
    sources: list[Path] | None,
    voices: list[str] | None,
    text: str | None,
    file: Path | None,
    limit: int | None,
) -> "Study":
    from ro_tts_engine.evaluation.study import gather

    sentences = [line for line in _lines(text, file) if line.strip()] if text or file else []
    study = gather(sources or [], voices or [], sentences=sentences, limit=limit)
    _tell(study.notes)
    return study


def _lines(text: str | None, file: Path | None) -> list[str]:
    lines = plain(read_text(text, file, max_bytes=_MAX_TEXT_BYTES)).splitlines()
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise UserError(f"{file or 'the text'} has a line of over {_LONGEST_LINE:,} characters")
    return lines


def _tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def _print_table(corner: str, rows: Mapping[str, Mapping[str, object]]) -> None:
    from wasabi import table

    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    cells = [[name, *(str(row.get(each, "")) for each in columns)] for name, row in rows.items()]
    print(table(cells, header=[corner, *columns], divider=True, max_col=200).strip("\n"))


def _print_json(**content: object) -> None:
    print(json.dumps({"version": _JSON_VERSION, **content}, indent=2, default=asdict))
