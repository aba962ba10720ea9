"""ro-tts: Romanian speech."""

from ro_tts_engine.cli.evaluate import evaluate
from ro_tts_engine.cli.serve import serve, speech_dispatcher, wyoming
from ro_tts_engine.cli.speak import speak
from ro_tts_engine.cli.transcribe import normalize, phonemize
from ro_tts_engine.cli.translate import translate
from ro_tts_engine.cli.voice import voice
from ro_tts_engine.cli.voices import voices
from spacy_ro_components.cli.app import make_app
from spacy_ro_components.cli.errors import run
from spacy_ro_components.cli.startup import keep_torch_from_spacy, lighten_process

app = make_app("ro-tts", "Romanian speech.")
for command in speak, normalize, phonemize, translate, voice, voices:
    app.command()(command)
for resident in serve, wyoming, speech_dispatcher:
    app.command()(resident)
app.add_typer(evaluate, name="evaluate")


def main() -> None:
    lighten_process()
    keep_torch_from_spacy()
    run(app, "ro-tts")
