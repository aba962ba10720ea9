"""ro-nlp annotate."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from spacy_ro_components.cli.conllu import Sentence, looks_like_conllu, read_sentences
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.cli.jobs.folders import Folder
from spacy_ro_components.cli.jobs.job import Job, Task, contents_of
from spacy_ro_components.cli.jobs.options import (
    FileOrFolderOption,
    JobsOption,
    QuietOption,
    RayOption,
    names_folder,
    refuse_ray,
)
from spacy_ro_components.cli.jobs.runner import run_job
from spacy_ro_components.cli.paragraphs import (
    numbered_paragraphs,
    short_paragraphs,
    whole_paragraphs,
)
from spacy_ro_components.cli.pipelines import SHIPPED, SPEECH_COMPONENTS, load_pipeline
from spacy_ro_components.cli.reading import TextArgument, read_blocks
from spacy_ro_components.cli.startup import keep_torch_from_spacy
from spacy_ro_components.cli.writing import OutputOption
from spacy_ro_components.cores import USEFUL_THREADS
from spacy_ro_components.files import files_in, open_output
from spacy_ro_components.linguistics.letters import compose
from spacy_ro_components.linguistics.prose import tidy

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH_DOCS = 16

_Result = tuple["Doc", Sentence | None]  # With the sentence that it was read from.


class Source(StrEnum):
    TEXT = "text"
    CONLLU = "conllu"


class Target(StrEnum):
    CONLLU = "conllu"
    JSONL = "jsonl"
    DOCBIN = "docbin"


_TARGETS = {".jsonl": Target.JSONL, ".json": Target.JSONL, ".spacy": Target.DOCBIN}
_SUFFIXES = {Target.CONLLU: ".conllu", Target.JSONL: ".jsonl", Target.DOCBIN: ".spacy"}
_READ_SUFFIXES = ("", ".txt", ".text", ".md", ".conllu")


def annotate(
    text: TextArgument = None,
    file: FileOrFolderOption = None,
    output: OutputOption = None,
    source: Annotated[
        Source | None, typer.Option("--from", help="Told from the input if not given.")
    ] = None,
    target: Annotated[
        Target | None,
        typer.Option("--to", "--format", help="By default CoNLL-U, unless -o is .jsonl or .spacy."),
    ] = None,
    model: Annotated[str, typer.Option(help="A spaCy pipeline: package or folder.")] = SHIPPED,
    jobs: JobsOption = None,
    ray: RayOption = None,
    quiet: QuietOption = False,
) -> None:
    """Add sentences, tags, lemmas and the parse to text or CoNLL-U."""
    if names_folder(text, file):
        folder = Folder(cast(Path, file), output, _READ_SUFFIXES)
        job = _Annotation(source, target or Target.CONLLU, model)
        tasks = folder.tasks(_SUFFIXES[job.target])
        run_job(job, tasks, folder.output, jobs, ray, quiet=quiet, left_out=folder.left_out)
        return
    refuse_ray(ray)
    target = target or _TARGETS.get(output.suffix.lower() if output else "", Target.CONLLU)
    if target is Target.DOCBIN and output is None:
        raise UserError("a DocBin is not text: give a file with -o, or -o - for a pipe")
    # Others' components may not bear threads.
    threads = USEFUL_THREADS if model == SHIPPED else 1
    _Annotation(source, target, model).write(text, file, output, threads)


@dataclass(frozen=True)
class _Annotation(Job):
    source: Source | None
    target: Target
    model: str

    @cached_property
    def _nlp(self) -> "Language":
        if self.model == SHIPPED:
            keep_torch_from_spacy()
        return load_pipeline(self.model, SPEECH_COMPONENTS)

    def settings(self) -> object:
        return self.source, self.target, contents_of(self.model)

    def prepare(self) -> None:
        _ = self._nlp

    def run(self, task: Task, workspace: Path | None) -> None:
        self.write(None, task.source, task.target)

    def write(
        self, text: str | None, file: Path | None, output: Path | None, threads: int = 1
    ) -> None:
        with open_output(output or Path("-"), source=[file, *files_in(self.model)]) as stream:
            blocks = read_blocks(text, file)
            first = next(blocks, "")
            by_name = file is not None and file.suffix.lower() == ".conllu"
            told = Source.CONLLU if by_name or looks_like_conllu(first) else Source.TEXT
            batches = whole_paragraphs(chain([first], blocks))
            if (self.source or told) is Source.CONLLU:
                docs = _from_conllu(self._nlp, batches, str(file or "the input"), threads)
            elif self.target is Target.CONLLU:  # It has no offsets into the text as given.
                docs = _from_text(self._nlp, (tidy(text).text for _, text in batches), threads)
            else:
                docs = _from_text(self._nlp, (text for _, text in batches), threads)
            writers = {Target.CONLLU: _conllu, Target.JSONL: _jsonl, Target.DOCBIN: _docbin}
            for data in writers[self.target](docs):
                stream.write(data)
                stream.flush()


def _from_text(nlp: "Language", texts: Iterable[str], threads: int) -> Iterator[_Result]:
    from spacy_ro_components.pipeline.threaded import pipe

    for text in texts:
        for doc in pipe(nlp, short_paragraphs(text), batch_size=_BATCH_DOCS, threads=threads):
            yield doc, None


def _from_conllu(
    nlp: "Language", batches: Iterable[tuple[int, str]], name: str, threads: int
) -> Iterator[_Result]:
    from spacy.tokens import Doc

    from spacy_ro_components.pipeline.threaded import pipe

    def doc_of(sentence: Sentence) -> Doc:
        words = sentence.words
        starts = [index == 0 for index in range(len(words))]
        return Doc(nlp.vocab, words, [*sentence.spaces[:-1], False], sent_starts=list(starts))

    for line, text in batches:
        sentences = read_sentences(numbered_paragraphs(compose(text), line), name)
        pairs = ((doc_of(sentence), sentence) for sentence in sentences)
        yield from pipe(nlp, pairs, as_tuples=True, batch_size=8 * _BATCH_DOCS, threads=threads)


def _conllu(docs: Iterable[_Result]) -> Iterator[bytes]:
    numbers = count(1)
    for doc, given in docs:
        if given is not None:
            if len(doc) != len(given.words):
                raise UserError("this pipeline merges or splits the words of CoNLL-U input")
            given.annotate(list(doc))
            yield str(given).encode()
            continue
        opening, written = ["# newpar"], []
        for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
            if tokens := [token for token in span if not token.is_space]:
                sentence = Sentence.from_tokens(tokens, [*opening, f"# sent_id = {next(numbers)}"])
                sentence.annotate(tokens)
                written.append(str(sentence))
                opening = []
        yield "".join(written).encode()


def _jsonl(docs: Iterable[_Result]) -> Iterator[bytes]:
    for doc, _ in docs:
        record = doc.to_json()
        for fields, token in zip(record["tokens"], doc, strict=True):
            fields["text"] = token.text
        if doc.has_extension("original_text") and doc._.original_text is not None:
            record["_"] = {"original_text": doc._.original_text}
        yield json.dumps(record, ensure_ascii=False).encode() + b"\n"


def _docbin(docs: Iterable[_Result]) -> Iterator[bytes]:
    from spacy.tokens import DocBin

    yield DocBin(docs=(doc for doc, _ in docs), store_user_data=True).to_bytes()
