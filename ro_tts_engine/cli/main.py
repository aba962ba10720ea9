"""ro-tts: Romanian speech."""

from ro_tts_engine.cli.speak import speak
from ro_tts_engine.cli.transcribe import normalize, phonemize
from spacy_ro_components.cli.app import make_app
from spacy_ro_components.cli.errors import run

app = make_app("ro-tts", "Romanian speech.")
for command in speak, normalize, phonemize:
    app.command()(command)


def main() -> None:
    run(app, "ro-tts")
