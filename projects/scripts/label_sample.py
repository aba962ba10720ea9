"""Label the sentences of corpus/ again with the shipped pipeline."""

from collections.abc import Iterator

import spacy
from spacy.tokens import Doc

from scripts.layout import SAMPLE, run_step
from spacy_ro_components.cli.writing import text_output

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
                write(f"# sent_id = {path.stem}-{number}\n{_TEXT}{doc.text}\n")
                write("".join(_rows(doc)) + "\n")


def _rows(doc: Doc) -> Iterator[str]:
    for token in doc:
        head = "" if not token.dep else 0 if token.head == token else token.head.i + 1
        is_joined = not token.whitespace_ and token.i + 1 < len(doc)
        cells = [token.i + 1, token.text, token.lemma_, token.pos_, token.tag_, token.morph, head]
        cells += [token.dep_.lower(), "", "SpaceAfter=No" if is_joined else ""]
        yield "\t".join(str(cell) or "_" for cell in cells) + "\n"


if __name__ == "__main__":
    run_step(label_sample)
