"""Building a voice: `python -m ro_tts_engine.training record|train|export`."""

from pathlib import Path
from typing import Annotated

import typer
from thinc.api import Config

from ro_tts_engine.training.acoustic import AcousticSettings, load_acoustic, train_acoustic
from ro_tts_engine.training.dataset import load_examples, measure_scale
from ro_tts_engine.training.export import export_voice
from ro_tts_engine.training.postfilter import fit_postfilter
from ro_tts_engine.training.teacher.prompts import choose_prompts
from ro_tts_engine.training.teacher.record import TeacherSettings, load_teacher, record_corpus
from spacy_ro_components.cli.errors import run

_CHECKPOINT = "acoustic.pt"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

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
    settings = TeacherSettings(**Config().from_disk(config)["teacher"])
    prompts = choose_prompts([*text.glob("*.txt"), *text.glob("*.txt.xz")], settings.prompts)
    reader = load_teacher(teacher, settings.styles)
    record_corpus(reader, prompts, work, hours=settings.hours, jobs=jobs)


@app.command()
def train(config: ConfigArgument, work: WorkArgument) -> None:
    """Train the acoustic model on the recorded clips."""
    settings = AcousticSettings(**Config().from_disk(config)["acoustic"])
    training, held_out = load_examples(work)
    train_acoustic(training, held_out, measure_scale(training), settings, work / _CHECKPOINT)


@app.command()
def export(
    config: ConfigArgument,
    work: WorkArgument,
    output: Annotated[Path, typer.Argument(help="The folder of the new voice.")],
) -> None:
    """Fit the postfilter, and write the voice as ONNX."""
    sections = Config().from_disk(config)
    network = load_acoustic(AcousticSettings(**sections["acoustic"]), work / _CHECKPOINT)
    training, _ = load_examples(work)
    scale = measure_scale(training)
    postfilter = fit_postfilter(network, training, scale, **sections["postfilter"])
    export_voice(network, postfilter, scale, training, output)


if __name__ == "__main__":
    run(app, "voice")
