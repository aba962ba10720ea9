"""The endpoints that speak: OpenAI's, word times, and the lists of voices and models."""

import base64
import json
import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from dataclasses import asdict, replace
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from ro_tts_engine.expression import STYLES
from ro_tts_engine.server import schemas
from ro_tts_engine.server.encoding import FORMATS, encode
from ro_tts_engine.server.engine import Engine
from ro_tts_engine.server.refusals import RequestError
from ro_tts_engine.server.workers import Workers
from ro_tts_engine.speech import Speech, SpokenWord, merge_readings
from ro_tts_engine.unspoken import Unspoken, describe

UNSPOKEN_HEADER = "X-Unspoken"

_MODELS = "ro-tts", "tts-1", "tts-1-hd", "gpt-4o-mini-tts"
_MODEL = re.compile(rf"(?:{'|'.join(_MODELS)})(?:-[\d-]+)?")  # A snapshot ends in its date.
# OpenAI's voices. None stands for our default.
_STOCK_VOICES: dict[str, str | None] = {
    "alloy": None,
    **dict.fromkeys(["ash", "ballad", "cedar", "echo", "fable", "onyx", "verse"], "male"),
    **dict.fromkeys(["coral", "marin", "nova", "sage", "shimmer"], "female"),
}
_EVENT_STREAM = "text/event-stream"


class _Timeline:
    """Times words from the start of the whole speech, as its pieces go by."""

    def __init__(self) -> None:
        self.duration = 0.0
        self._words: list[SpokenWord] = []

    def follow(self, pieces: Iterable[Speech]) -> Iterator[Speech]:
        for piece in pieces:
            self._words += [
                replace(
                    word,
                    start_time=round(self.duration + word.start_time, 3),
                    end_time=round(self.duration + word.end_time, 3),
                )
                for word in piece.words
            ]
            self.duration += piece.duration
            yield piece

    def take_words(self) -> list[SpokenWord]:
        words, self._words = self._words, []
        return list(merge_readings(words))


def speech_routes(engine: Engine, workers: Workers, checked: Callable[[str], str]) -> APIRouter:
    router = APIRouter()

    def pieces_of(text: str, delivery: schemas.Delivery) -> Iterator[Speech]:
        return engine.stream(checked(text), _voice(engine, delivery), **delivery.options())

    async def unspoken_in(text: str, delivery: schemas.Delivery) -> list[Unspoken]:
        speaker = engine.speaker(_voice(engine, delivery))
        return await workers.run(lambda: speaker.unspoken(text, ssml=delivery.ssml))

    media_types = [*(form.media_type for form in FORMATS.values()), _EVENT_STREAM]

    @router.post(
        "/audio/speech",
        response_class=StreamingResponse,
        responses={200: {"content": {media_type: {} for media_type in media_types}}},
    )
    async def speech(request: schemas.SpeechRequest) -> StreamingResponse:
        """Speech, streamed, as OpenAI defines it."""
        _check_model(request.model, status=400)
        pieces, form = pieces_of(request.input, request), FORMATS[request.response_format]
        whole = len(request.input) <= form.whole_up_to
        if request.stream_format == "sse":
            timeline = _Timeline()
            chunks = _events(encode(timeline.follow(pieces), form, whole=whole), timeline)
            media_type = _EVENT_STREAM
        else:
            chunks, media_type = encode(pieces, form, whole=whole), form.media_type
        rest = workers.iterate(chunks)
        first = await anext(rest)  # Until it is sent, a fault in the text can still be a 400.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        if unspoken := await unspoken_in(request.input, request):
            headers[UNSPOKEN_HEADER] = quote(describe(unspoken), safe=" ,()")
        return StreamingResponse(_chain(first, rest), headers=headers, media_type=media_type)

    @router.post("/words")
    async def words(request: schemas.WordsRequest) -> schemas.WordTimes:
        """When each word is said in the speech that the same text and options give."""
        timeline = _Timeline()
        async for _ in workers.iterate(timeline.follow(pieces_of(request.text, request))):
            pass
        unspoken = await unspoken_in(request.text, request)
        return schemas.WordTimes(
            duration=timeline.duration,
            words=timeline.take_words(),
            unspoken=[schemas.Stretch(**each._asdict()) for each in unspoken],
        )

    @router.get("/voices")
    @router.get("/audio/voices", include_in_schema=False)
    async def voices() -> schemas.Voices:
        """The voices that the server has loaded, and the styles."""
        loaded = [schemas.Voice(id=name, name=name) for name in engine.speakers]
        return schemas.Voices(voices=loaded, default=engine.default_voice, styles=list(STYLES))

    @router.get("/models")
    async def models() -> schemas.Models:
        """The model names, as OpenAI lists them. All give the same speech."""
        return schemas.Models(data=[schemas.Model(id=name) for name in _MODELS])

    @router.get("/models/{name:path}")
    async def model(name: str) -> schemas.Model:
        """One of the models."""
        _check_model(name, status=404)
        return schemas.Model(id=name)

    return router


def _check_model(name: str, *, status: int) -> None:
    if not _MODEL.fullmatch(name):
        message = f"the model must be one of {', '.join(_MODELS)}"
        raise RequestError(message, status, param="model", code="model_not_found")


def _voice(engine: Engine, delivery: schemas.Delivery) -> str | None:
    name = delivery.voice.id if isinstance(delivery.voice, schemas.VoiceId) else delivery.voice
    if name in engine.speakers or name not in _STOCK_VOICES:
        return name
    return _STOCK_VOICES[name] if _STOCK_VOICES[name] in engine.speakers else None


def _events(chunks: Iterable[bytes], timeline: _Timeline) -> Iterator[bytes]:
    for chunk in chunks:
        if not chunk:
            yield b""
            continue
        audio, words = base64.b64encode(chunk).decode(), list(map(asdict, timeline.take_words()))
        yield _event(type="speech.audio.delta", audio=audio, words=words)
    # The API requires these counts. Nothing here is metered in tokens.
    usage = dict.fromkeys(["input_tokens", "output_tokens", "total_tokens"], 0)
    yield _event(type="speech.audio.done", usage=usage)


def _event(**fields: object) -> bytes:
    return f"data: {json.dumps(fields)}\n\n".encode()


async def _chain(first: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield first
    async for chunk in rest:
        if chunk:
            yield chunk
