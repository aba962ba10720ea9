import asyncio
import socket

import pytest
from wyoming.client import AsyncTcpClient
from wyoming.event import Event
from wyoming.info import Describe, Info
from wyoming.tts import (
    Synthesize,
    SynthesizeChunk,
    SynthesizeStart,
    SynthesizeStop,
    SynthesizeVoice,
)

from ro_tts_engine.audio_file import to_pcm
from ro_tts_engine.server.arriving_text import ArrivingText
from ro_tts_engine.server.home_assistant import serve_wyoming
from ro_tts_engine.server.workers import Workers


class Client(AsyncTcpClient):
    async def send(self, *messages):
        for message in messages:
            await self.write_event(message if isinstance(message, Event) else message.event())

    async def read_until(self, kind):
        events = [await self.read_event()]
        while events[-1].type != kind:
            events.append(await self.read_event())
        return events


@pytest.fixture
def talk(engine):
    """Run `conversation(client)` against a server on a free loopback port."""

    async def run(conversation, workers):
        listener = socket.create_server(("127.0.0.1", 0))
        server = asyncio.create_task(serve_wyoming(listener, engine, workers, 20_000))
        async with asyncio.timeout(120):
            async with Client(*listener.getsockname()) as client:
                result = await conversation(client)
            while workers.requests:
                await asyncio.sleep(0.01)
        server.cancel()
        return result

    return lambda conversation, places=4: asyncio.run(run(conversation, Workers(places)))


@pytest.fixture
def ask(talk):
    def ask(*messages, until="audio-stop", **settings):
        async def conversation(client):
            await client.send(*messages)
            return await client.read_until(until)

        return talk(conversation, **settings)

    return ask


def audio_of(events):
    return b"".join(event.payload or b"" for event in events)


def pcm(speaker, text):
    return to_pcm(speaker.speak(text).samples).tobytes()


def test_it_offers_its_voices_and_streaming(ask, engine):
    (program,) = Info.from_event(ask(Describe(), until="info")[0]).tts
    assert program.installed and program.supports_synthesize_streaming
    assert [(voice.name, voice.languages) for voice in program.voices] == [
        (name, ["ro"]) for name in engine.speakers
    ]


def test_it_speaks_a_whole_text(ask, speaker):
    text = "Lumina e aprinsa. Sunt 21 de grade."
    events = ask(Synthesize(text, SynthesizeVoice(name="male")))
    assert events[0].type == "audio-start"
    assert [events[0].data[name] for name in ("rate", "width", "channels")] == [24_000, 2, 1]
    assert audio_of(events) == pcm(speaker, text)


def test_a_stream_is_spoken_before_it_ends_and_only_once(talk, speaker):
    async def conversation(client):
        await client.send(SynthesizeStart(), *map(SynthesizeChunk, ["Vine dl", ". ", "Pop. "]))
        early = await client.read_until("audio-stop")
        whole = Synthesize("Vine dl. Pop. Gata")
        await client.send(SynthesizeChunk("Gata"), whole, SynthesizeStop())
        late = await client.read_until("synthesize-stopped")
        await client.send(Synthesize("Da."))
        return early, late, await client.read_until("audio-stop")

    heard = list(map(audio_of, talk(conversation)))
    assert heard == [pcm(speaker, text) for text in ("Vine dl. Pop.", "Gata", "Da.")]


def test_streamed_ssml_is_read_whole(ask, speaker):
    chunks = ["<speak>Da. ", 'Nu. <break time="1s"/>', " Poate.</speak>"]
    messages = SynthesizeStart(), *map(SynthesizeChunk, chunks), SynthesizeStop()
    assert audio_of(ask(*messages, until="synthesize-stopped")) == pcm(speaker, "".join(chunks))


@pytest.mark.parametrize("text", ["", "..."])
def test_nothing_to_say_is_answered_with_silence(ask, text):
    assert [event.type for event in ask(Synthesize(text))] == ["audio-start", "audio-stop"]


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        ([Synthesize("Da.", SynthesizeVoice(name="nobody"))], "voice must be one of"),
        ([Synthesize("a" * 20_001)], "limit of 20,000"),
        ([SynthesizeStart(), *[SynthesizeChunk("a" * 10_001)] * 2], "limit of 20,000"),
        ([Synthesize("Da", text_format="ssml")], "SSML"),
        ([Event("synthesize", {"text": 5})], "needs a text"),
    ],
)
def test_a_fault_is_an_error_event(ask, messages, reason):
    assert reason in ask(*messages, until="error")[-1].data["text"]


def test_a_full_queue_is_an_error_event(ask):
    assert ask(Synthesize("Da."), until="error", places=0)[-1].data["code"] == "busy"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"type": "synthesize", "data_length": 1000000000}', "over the limit"),
        (b" " * 300_000, "over the limit"),
        (b"POST / HTTP/1.1", "not a Wyoming event"),
        (b"[]", "not a Wyoming event"),
        (b"{}", "not a Wyoming event"),
        (b'{"type": "synthesize", "data": {"text": "a\\ud800"}}', "not a Wyoming event"),
    ],
    ids=range(6),
)
def test_a_malformed_or_huge_event_ends_the_connection(talk, caplog, line, reason):
    async def conversation(client):
        client._writer.write(line + b"\n")
        assert reason in (await client.read_event()).data["text"]
        assert await client.read_event() is None

    talk(conversation)
    assert not caplog.text


def test_a_bug_is_an_error_event_and_is_logged_without_the_text(ask, engine, monkeypatch, caplog):
    monkeypatch.setattr(engine, "stream", lambda text, *_, **__: {}[text])
    assert ask(Synthesize("taina mea"), until="error")[-1].data["code"] == "failed"
    assert "KeyError" in caplog.text
    assert "taina" not in caplog.text


def test_a_client_that_leaves_stops_its_synthesis(ask, pieces_made):
    ask(Synthesize("Un text lung. " * 1400), until="audio-chunk")
    assert 0 < len(pieces_made) < 700


@pytest.mark.parametrize(
    "sentences",
    [
        ["Da. ", "Vine dr. Ion I. Pop la nr. 5. ", "Costă 3.500 de lei! ", "Gata"],
        ["Un text " + "foarte " * 20 + "lung. ", "**Gata.** ", "Pa " * 30],
        ["Lista:\n", "1. Lapte\n", "2. Ouă"],
        ["Durează 5 min. și gata. ", "„Bine.” ", "Pa"],
    ],
)
def test_arriving_text_is_cut_only_between_sentences(sentences):
    text = ArrivingText()
    complete = [part for letter in "".join(sentences) if (part := text.add(letter))]
    assert [part.strip() for part in (*complete, text.rest())] == list(map(str.strip, sentences))
