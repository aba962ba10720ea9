"""The teacher's opinion on the model-labelled sentences that the small tagger is least sure of.

    python -m spacy_ro_components.training.distillation STUDENT TEACHER SILVER.spacy OUT.spacy

The two err on different words, so their mean is right more often than either.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from scipy.special import softmax
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.util import minibatch

from spacy_ro_components.cli.pipelines import load_pipeline
from spacy_ro_components.files import atomic_output
from spacy_ro_components.models.morphology.tagging import Gap
from spacy_ro_components.training.commands import run_commands
from spacy_ro_components.training.silver import STORED, is_acronym, set_analysis
from spacy_ro_components.training.treebank import TIMES, words_of

# A word is in doubt when its second tag has this share of the first one's chance.
_CLOSE = 0.08


def review(
    student: Annotated[str, typer.Argument(help="A pipeline with ro_tagger.")],
    teacher: Annotated[str, typer.Argument(help="A pipeline of configs/teacher.cfg.")],
    silver: Annotated[Path, typer.Argument(exists=True, help="Model-labelled sentences.")],
    output: Annotated[Path, typer.Argument(help="The same, for --paths.silver.")],
    words: Annotated[int, typer.Option(help="How many the teacher reads.")] = 300_000,
    times: Annotated[int, typer.Option(help="How often an epoch has each of those.")] = 4,
) -> None:
    """Tag the most doubtful sentences again, by the mean of both models' chances."""
    small, large = load_pipeline(student, ()), load_pipeline(teacher, ())
    tagger: Any = small.get_pipe("ro_tagger")
    docs = list(DocBin().from_disk(silver).get_docs(small.vocab))
    distinct = list({doc.text: doc for doc in docs}.values())
    distinct.sort(key=lambda doc: -_doubt(_student_chances(tagger, doc)))
    chosen = distinct[: np.cumsum([len(doc) for doc in distinct]).searchsorted(words)]
    chosen.sort(key=len)  # Less padding.
    best = {
        doc.text: (chances + _student_chances(tagger, doc)).argmax(axis=1)
        for doc, chances in zip(chosen, _teacher_chances(large, chosen, tagger.labels), strict=True)
    }
    analyses = tagger.weights.settings["analyses"]
    reviewed, changed = DocBin(STORED, store_user_data=True), 0
    for doc in docs:
        if (numbers := best.get(doc.text)) is not None:
            doc.user_data[TIMES] = times
            changed += _retag(doc, [analyses[number] for number in numbers])
        reviewed.add(doc)
    with atomic_output(output, source=silver) as draft:
        draft.write_bytes(reviewed.to_bytes())
    print(f"{changed:,} tags changed in {len(chosen):,} sentences, in {output}")


def _retag(doc: Doc, analyses: list[tuple[str, str, str]]) -> int:
    changed = 0
    for token, (tag, pos, features) in zip(doc, analyses, strict=True):
        if tag != token.tag_ and not (token.tag_ == "Yn" and is_acronym(token.text)):
            set_analysis(token, tag, pos, features)
            changed += 1
    return changed


def _doubt(chances: np.ndarray) -> float:
    second, first = np.partition(chances, -2, axis=1)[:, -2:].T
    return float(np.mean(second / first * (second > _CLOSE * first)))


def _student_chances(tagger: Any, doc: Doc) -> np.ndarray:
    gaps = [Gap.SPACE, *(Gap.SPACE if token.whitespace_ else Gap.NONE for token in doc[:-1])]
    windows = tagger.runtime([token.text for token in doc], gaps)
    return softmax(np.concatenate([scores for scores, _, _ in windows]), axis=1)


def _teacher_chances(nlp: Language, docs: list[Doc], tags: tuple[str, ...]) -> Iterator[np.ndarray]:
    encoder: Any = nlp.get_pipe("transformer")
    tagger: Any = nlp.get_pipe("tagger")
    # The student may have learnt a tag from labelled text that the treebank lacks.
    same_tag = np.array(tagger.labels)[:, None] == np.array(tags)
    for batch in minibatch(docs, 64):
        plain = [words_of(doc, nlp.vocab) for doc in batch]
        for scores in tagger.model.predict(list(encoder.pipe(plain))):
            yield softmax(scores, axis=1) @ same_tag


if __name__ == "__main__":
    run_commands(review)
