"""ro-nlp: Romanian text tools."""

from spacy_ro_components.cli import domains
from spacy_ro_components.cli.annotate import annotate
from spacy_ro_components.cli.app import make_app
from spacy_ro_components.cli.diacritics import diacritics
from spacy_ro_components.cli.errors import run
from spacy_ro_components.cli.evaluate import evaluate
from spacy_ro_components.cli.medical import questionnaire, topics
from spacy_ro_components.cli.spell import spell
from spacy_ro_components.cli.startup import lighten_process
from spacy_ro_components.cli.truecase import truecase

app = make_app("ro-nlp", "Romanian text tools.")
app.command()(diacritics)
app.command()(spell)
app.command()(truecase)
app.command()(annotate)
app.command()(evaluate)
app.add_typer(domains.app)
app.add_typer(topics.app)
app.add_typer(questionnaire.app)


def main() -> None:
    lighten_process()
    run(app, "ro-nlp")
