"""The entry point of ro-nlp. It imports nothing slow before it can be interrupted."""

from spacy_ro_components.cli.startup import starting


def launch() -> None:
    with starting("ro-nlp"):
        from spacy_ro_components.cli.main import main

        main()
