"""Label the sentences of corpus/ again with the shipped pipeline."""

import spacy

from scripts.layout import SAMPLE
from spacy_ro_components.cli.conllu import Sentence
from spacy_ro_components.cli.writing import text_output
from spacy_ro_components.training.commands import run_commands

_TEXT = "# text = "


def label_sample() -> None:
    """Rewrite each file from its `# text` lines."""
    nlp = spacy.load("ro_pipeline", exclude=["ro_diacritics"])
    for path in sorted(SAMPLE.glob("*.conllu")):
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        docs = [nlp.make_doc(line.removeprefix(_TEXT)) for line in lines if line.startswith(_TEXT)]
        for token in (token for doc in docs for token in doc):
            token.is_sent_start = token.i == 0
        with text_output(path) as write:
            for number, doc in enumerate(nlp.pipe(docs), start=1):
                sentence = Sentence.from_tokens(list(doc), [f"# sent_id = {path.stem}-{number}"])
                sentence.annotate(list(doc))
                write(str(sentence))


if __name__ == "__main__":
    run_commands(label_sample)
