"""Speech for Home Assistant, over the Wyoming protocol."""

import asyncio
import json
import socket
from contextlib import suppress
from importlib.metadata import version
from typing import cast

from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.error import Error
from wyoming.event import Event, Eventable, async_read_event, async_write_event
from wyoming.info import Attribution, Describe, Info, TtsProgram, TtsVoice
from wyoming.ping import Ping, Pong
from wyoming.tts import (
    Synthesize,
    SynthesizeChunk,
    SynthesizeStart,
    SynthesizeStop,
    SynthesizeStopped,
)

from ro_tts_engine.audio_file import to_pcm
from ro_tts_engine.server.arriving_text import ArrivingText
from ro_tts_engine.server.engine import Engine
from ro_tts_engine.server.workers import (
    STALL_SECONDS,
    BusyError,
    Workers,
    log_failure,
    max_json_bytes,
)
from ro_tts_engine.speech import NothingToSayError, SpeechError
from ro_tts_engine.ssml.parser import is_ssml

_CHUNK_BYTES = 8192
_PARTING_SECONDS = 5


class _RequestError(Exception):
    """A client's event cannot be followed."""


class _LimitedReader:
    """The package's reader believes whatever length an event declares."""

    def __init__(self, reader: asyncio.StreamReader, limit: int) -> None:
        self._reader, self._limit = reader, limit
        self._too_long = _RequestError(f"the event is over the limit of {limit:,} bytes")

    async def readline(self) -> bytes:
        try:
            return await self._reader.readline()
        except ValueError:
            raise self._too_long from None

    async def readexactly(self, length: int) -> bytes:
        if length > self._limit:
            raise self._too_long
        return await self._reader.readexactly(length)


class _Connection:
    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        engine: Engine,
        workers: Workers,
        max_characters: int,
    ) -> None:
        self._reader, self._writer = reader, writer
        self._engine, self._workers, self._max_characters = engine, workers, max_characters
        self._voice: str | None = None
        self._ssml: bool | None = None
        self._stream: ArrivingText | None = None
        self._markup: list[str] = []
        self._characters = 0
        self._has_spoken = False

    async def serve(self) -> None:
        try:
            while event := await self._read_event():
                await self._follow(event)
        except (OSError, EOFError):
            raise
        except BusyError as error:
            await self._part_with(Error(str(error), "busy"))
        except (_RequestError, SpeechError) as error:
            await self._part_with(Error(str(error), "invalid"))
        except Exception as error:
            log_failure(error)
            await self._part_with(Error("the server failed; its log says where", "failed"))

    async def _part_with(self, error: Error) -> None:
        """Hang up, or a client that does not know this event would wait for ever."""
        await self._send(error)
        self._writer.write_eof()
        # Closing with its last words unread would reset the connection, and lose the message.
        async with asyncio.timeout(_PARTING_SECONDS):
            while await self._reader.read(_CHUNK_BYTES):
                pass

    async def _read_event(self) -> Event | None:
        limited = _LimitedReader(self._reader, max_json_bytes(self._max_characters))
        with suppress(AttributeError, KeyError, TypeError, RecursionError, UnicodeError):
            event = await async_read_event(cast(asyncio.StreamReader, limited))
            if event is not None:
                data = {**(event.data or {})}
                json.dumps(data, ensure_ascii=False).encode()  # Half a surrogate pair fails here.
                return Event(event.type, data)
            if self._reader.at_eof():  # The package gives None for bad JSON too.
                return None
        raise _RequestError("this is not a Wyoming event")

    async def _follow(self, event: Event) -> None:
        if Describe.is_type(event.type):
            await self._send(_describe(self._engine))
        elif Ping.is_type(event.type):
            await self._send(Pong(Ping.from_event(event).text))
        elif SynthesizeStart.is_type(event.type):
            self._begin(event)
            self._stream = ArrivingText()
        elif self._stream is None:
            # In a stream this event only repeats the whole text, for servers that cannot stream.
            if Synthesize.is_type(event.type):
                self._begin(event)
                await self._finish(self._text_of(event))
        elif SynthesizeChunk.is_type(event.type):
            await self._speak_part(self._stream.add(self._text_of(event)))
        elif SynthesizeStop.is_type(event.type):
            await self._finish("".join(self._markup) + self._stream.rest())
            await self._send(SynthesizeStopped())
            self._stream = None

    def _begin(self, event: Event) -> None:
        voice, text_format = event.data.get("voice"), event.data.get("text_format")
        name = voice.get("name") if isinstance(voice, dict) else None
        self._voice = str(name) if name else None
        self._engine.speaker(self._voice)
        self._ssml = None if text_format is None else text_format == "ssml"
        self._markup, self._characters, self._has_spoken = [], 0, False

    def _text_of(self, event: Event) -> str:
        if not isinstance(text := event.data.get("text"), str):
            raise _RequestError(f"{event.type} needs a text")
        self._characters += len(text)
        if self._characters > (limit := self._max_characters):
            raise _RequestError(f"the text is over the limit of {limit:,} characters")
        return text

    async def _speak_part(self, text: str) -> None:
        if not text.strip():
            return
        if self._ssml is None:
            self._ssml = is_ssml(text)
        if self._ssml:
            self._markup.append(text)  # It can only be read whole.
        else:
            await self._speak(text)

    async def _finish(self, text: str) -> None:
        await self._speak(text)
        if not self._has_spoken:  # Silence is an answer too, and its client waits for it.
            await self._send(AudioStart(self._engine.speaker(self._voice).sample_rate, 2, 1))
            await self._send(AudioStop())

    async def _speak(self, text: str) -> None:
        rate = self._engine.speaker(self._voice).sample_rate
        with self._workers.place():
            pieces = self._workers.iterate(self._engine.stream(text, self._voice, ssml=self._ssml))
            try:
                piece = await anext(pieces, None)
            except NothingToSayError:
                return
            await self._send(AudioStart(rate, 2, 1))
            while piece is not None:
                audio = to_pcm(piece.samples).astype("<i2").tobytes()
                for first in range(0, len(audio), _CHUNK_BYTES):
                    await self._send(AudioChunk(rate, 2, 1, audio[first : first + _CHUNK_BYTES]))
                piece = await anext(pieces, None)
        await self._send(AudioStop())
        self._has_spoken = True

    async def _send(self, message: Eventable) -> None:
        async with asyncio.timeout(STALL_SECONDS):
            await async_write_event(message.event(), self._writer)


def _describe(engine: Engine) -> Info:
    common = Attribution(name="ro-pipeline", url=""), True
    release = version("ro-pipeline")
    voices = [TtsVoice(name, *common, name, release, languages=["ro"]) for name in engine.speakers]
    program = TtsProgram(
        "ro-tts", *common, "Romanian speech", release, voices, supports_synthesize_streaming=True
    )
    return Info(tts=[program])


async def serve_wyoming(
    listener: socket.socket, engine: Engine, workers: Workers, max_characters: int
) -> None:
    async def serve_client(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            await _Connection(reader, writer, engine, workers, max_characters).serve()
        except (OSError, EOFError, asyncio.CancelledError):
            writer.transport.abort()  # It left or stalled, or we are closing.
        finally:
            writer.close()

    line_limit = max_json_bytes(max_characters)
    server = await asyncio.start_server(serve_client, sock=listener, limit=line_limit)
    try:
        await asyncio.Event().wait()
    finally:
        server.close()
