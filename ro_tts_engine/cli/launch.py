"""The entry point of ro-tts. It imports nothing slow before it can be interrupted."""

from spacy_ro_components.cli.startup import starting


def launch() -> None:
    with starting("ro-tts"):
        from ro_tts_engine.cli.main import main

        main()
