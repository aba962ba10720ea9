"""Building a voice: `python -m ro_tts_engine.training record|train|rhythm|export`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from ro_tts_engine.synthesis.frames import ENVELOPE_POINTS, NEPERS
from ro_tts_engine.training.acoustic import AcousticSettings, train_acoustic
from ro_tts_engine.training.checkpoint import SUFFIX, load_checkpoint
from ro_tts_engine.training.dataset import load_examples, measure_scale
from ro_tts_engine.training.export import export_voice
from ro_tts_engine.training.postfilter import fit_postfilter
from ro_tts_engine.training.restore import read_weights, restore_network
from ro_tts_engine.training.rhythm import RhythmSettings, read_timed_sentences, train_rhythm
from ro_tts_engine.training.teacher.prompts import choose_prompts
from ro_tts_engine.training.teacher.record import TeacherSettings, load_teacher, record_corpus
from ro_tts_engine.voice import EMBEDDED
from spacy_ro_components.cli.app import make_app
from spacy_ro_components.cli.errors import UserError, run
from spacy_ro_components.files import atomic_output
from spacy_ro_components.training.configs import read_config
from spacy_ro_components.training.phrasing.alignments import Split
from spacy_ro_components.training.reading import text_files

T = TypeVar("T")

_CHECKPOINT = f"acoustic{SUFFIX}"
_BOOKS = Split.TRAIN, Split.DEV

app = make_app("voice", "Build a voice from a synthetic teacher.")

ConfigArgument = Annotated[Path, typer.Argument(help="A file like configs/voice.cfg.")]
WorkArgument = Annotated[Path, typer.Argument(help="The folder for clips and checkpoints.")]


@app.command()
def record(
    config: ConfigArgument,
    work: WorkArgument,
    text: Annotated[Path, typer.Option(help="A folder of correct Romanian, .txt or .txt.xz.")],
    teacher: Annotated[Path, typer.Option(help="Kokoro: onnx/, voices/ and tokenizer.json.")],
    jobs: Annotated[int, typer.Option(min=1, help="Sentences to record at once.")] = 2,
) -> None:
    """Have the teacher read sentences in our phonemes."""
    settings = _section(config, "teacher", TeacherSettings)
    prompts = choose_prompts(text_files(text).values(), settings.prompts)
    reader = load_teacher(teacher, settings.styles)
    record_corpus(reader, prompts, work, hours=settings.hours, jobs=jobs)


@app.command()
def train(
    config: ConfigArgument,
    work: WorkArgument,
    start: Annotated[Path | None, typer.Option(help="A voice's folder, to train further.")] = None,
) -> None:
    """Train the acoustic model on the recorded clips."""
    settings = _section(config, "acoustic", AcousticSettings)
    training, held_out = load_examples(work)
    scale, network = measure_scale(training), restore_network(start) if start else None
    train_acoustic(training, held_out, scale, settings, work / _CHECKPOINT, start=network)


@app.command()
def rhythm(
    config: ConfigArgument,
    output: Annotated[Path, typer.Argument(help="The .onnx file to write.")],
    alignments: Annotated[Path, typer.Option(help="The folder of the MaSS alignments.")],
) -> None:
    """Learn a native reader's rhythm, or with no alignments copy the embedded voice's."""
    output.parent.mkdir(parents=True, exist_ok=True)
    if alignments.is_dir():
        settings = _section(config, "rhythm", RhythmSettings)
        training, held_out = (list(read_timed_sentences(alignments, split)) for split in _BOOKS)
        graph = train_rhythm(training, held_out, settings, output.with_suffix(SUFFIX))
    else:
        print(f"{alignments} is missing, so the rhythm is copied from the embedded voice.")
        graph = read_weights(EMBEDDED).graphs["rhythm"]
    with atomic_output(output, source=config) as draft:
        draft.write_bytes(graph)


@app.command()
def export(
    config: ConfigArgument,
    work: WorkArgument,
    output: Annotated[Path, typer.Argument(help="The folder of the new voice.")],
    rhythm: Annotated[Path | None, typer.Option(help="What the step `rhythm` wrote.")] = None,
) -> None:
    """Fit the postfilter, and write the voice as ONNX."""
    sections = read_config(config, "postfilter", "delivery")
    settings = _section(config, "acoustic", AcousticSettings)
    network = settings.build().eval()
    if (step := load_checkpoint(network, work / _CHECKPOINT)) < settings.steps:
        raise UserError(f"training stopped at step {step} of {settings.steps}; run it again first")
    training, _ = load_examples(work)
    scale = measure_scale(training)
    postfilter = fit_postfilter(network, training, scale, **sections["postfilter"])
    scale.spectrum_mean[:ENVELOPE_POINTS] += sections["delivery"]["volume"] * NEPERS
    graph, share = rhythm.read_bytes() if rhythm else None, sections["delivery"]["rhythm_share"]
    export_voice(network, postfilter, scale, training, output, rhythm=graph, rhythm_share=share)


def _section(config: Path, name: str, settings: Callable[..., T]) -> T:
    try:
        return settings(**read_config(config, name)[name])
    except TypeError as error:
        raise UserError(f"[{name}] of {config} has a wrong setting: {error}") from error


if __name__ == "__main__":
    run(app, "voice")
