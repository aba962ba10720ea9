"""The endpoints that take text and give JSON: diacritics, annotation and normalising."""

from collections.abc import Callable, Iterator
from typing import Any

from fastapi import APIRouter
from spacy.tokens import Doc, Span

from ro_tts_engine.passages import passages
from ro_tts_engine.server import schemas
from ro_tts_engine.server.engine import Engine
from ro_tts_engine.server.workers import Workers
from ro_tts_engine.text_limits import check_runs
from ro_tts_engine.transcript import spoken_lines
from spacy_ro_components.linguistics.markup import Format


def text_routes(engine: Engine, workers: Workers, checked: Callable[[str], str]) -> APIRouter:
    router = APIRouter()
    # Beside the pipeline and not in it, since speech needs no parse.
    parse = engine.pipeline().create_pipe("ro_parser")
    diacritics_pipe: Any = engine.pipeline().get_pipe("ro_diacritics")

    @router.post("/diacritics")
    async def diacritics(request: schemas.DiacriticsRequest) -> schemas.Text:
        """Restore ă, â, î, ș and ț, and change nothing else."""
        text, restorer = checked(request.text), diacritics_pipe.runtime
        if request.format is Format.TEXT:
            restored = await workers.run(lambda: restorer.restore([text]))
        else:
            restored = await workers.run(lambda: restorer.restore_marked_up(text, request.format))
        return schemas.Text(text=restored[0])

    @router.post("/annotate")
    async def annotate(request: schemas.TextRequest) -> schemas.Annotation:
        """Sentences and tokens, with tags, lemmas, the parse and the pronunciation."""
        docs = (parse(engine.pipeline()(part)) for _, part in passages(checked(request.text)))
        parts = [part async for part in workers.iterate(_annotations(docs))]
        return schemas.Annotation(
            text="".join(part.text for part in parts),
            sentences=[sentence for part in parts for sentence in part.sentences],
        )

    @router.post("/normalize")
    async def normalize(request: schemas.TextRequest) -> schemas.Text:
        """The text in words, as it is read: one line out for each line in."""
        check_runs(text := checked(request.text))
        lines = spoken_lines(engine.pipeline(), text)
        return schemas.Text(text="\n".join([line async for line in workers.iterate(lines)]))

    return router


def _annotations(docs: Iterator[Doc]) -> Iterator[schemas.Annotation]:
    offset = 0
    for doc in docs:
        sentences = [_sentence(span, offset) for span in doc.sents if not span.text.isspace()]
        yield schemas.Annotation(text=doc.text, sentences=sentences)
        offset += len(doc.text)


def _sentence(span: Span, offset: int) -> schemas.Sentence:
    words = [token for token in span if not token.is_space]
    places = {token.i: place for place, token in enumerate(words)}
    tokens = [
        schemas.Token(
            text=token.text,
            start=offset + token.idx,
            end=offset + token.idx + len(token),
            lemma=token.lemma_,
            tag=token.tag_,
            pos=token.pos_,
            morph=str(token.morph),
            dep=token.dep_,
            head=None if token.head == token else places[token.head.i],
            spoken=token._.spoken,
            stressed=token._.stressed,
            syllables=token._.syllables,
            phonemes=token._.phonemes,
        )
        for token in words
    ]
    return schemas.Sentence(domain=span._.domain, tokens=tokens)
