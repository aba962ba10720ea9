import base64
import io
import json
import wave
from concurrent.futures import ThreadPoolExecutor

import av
import numpy as np
import openai
import pytest
import soundfile

from ro_tts_engine import Speech
from ro_tts_engine.audio_file import to_pcm
from ro_tts_engine.server.encoding import FORMATS, encode

SHORT = "Maine mergem la tara."
TEXT = f"{SHORT} Luam trenul de la ora 7, cu 25 de prieteni. Vii si tu cu noi? Ne intoarcem luni."


@pytest.fixture(scope="module")
def api(client):
    with openai.OpenAI(base_url=f"{client.base_url}/v1", api_key="none", max_retries=0) as api:
        yield api


@pytest.fixture(scope="module")
def say(api):
    def say(text=SHORT, **options):
        options = {"model": "tts-1", "voice": "alloy", "response_format": "pcm"} | options
        return api.audio.speech.create(input=text, **options)

    return say


@pytest.fixture(scope="module")
def expected(speaker):
    return speaker.speak(TEXT)


def pcm(speech):
    return to_pcm(speech.samples).tobytes()


@pytest.mark.parametrize(
    ("name", "codec"),
    [("mp3", "mp3"), ("opus", "opus"), ("aac", "aac"), ("flac", "flac"), ("wav", "pcm_s16le")],
)
def test_each_format_holds_the_speech(say, expected, name, codec):
    answer = say(TEXT, response_format=name)
    assert answer.response.headers["content-type"] == FORMATS[name].media_type
    resampler = av.AudioResampler("flt", "mono", 24_000)
    with av.open(io.BytesIO(answer.content)) as container:
        frames = [out for frame in container.decode(audio=0) for out in resampler.resample(frame)]
        assert container.streams.audio[0].codec_context.codec.canonical_name == codec
    heard = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    assert len(heard) / 24_000 == pytest.approx(expected.duration, abs=0.15)
    opening = expected.samples[:24_000]
    likeness = np.correlate(heard[:26_000], opening).max() / np.dot(opening, opening)
    assert likeness == pytest.approx(1, abs=0.2)


def test_the_default_format_is_mp3(api):
    answer = api.audio.speech.create(model="gpt-4o-mini-tts", voice="coral", input=SHORT)
    assert soundfile.info(io.BytesIO(answer.content)).format == "MP3"


def test_pcm_is_the_speakers_samples_and_is_streamed(api, expected):
    with api.audio.speech.with_streaming_response.create(
        model="tts-1-hd", voice="alloy", input=TEXT, response_format="pcm"
    ) as answer:
        assert answer.headers["transfer-encoding"] == "chunked"
        assert b"".join(answer.iter_bytes()) == pcm(expected)


def test_short_flac_and_wav_state_their_length(say, speaker, expected):
    samples, _ = soundfile.read(
        io.BytesIO(say(TEXT, response_format="flac").content), dtype="int16"
    )
    assert samples.tobytes() == pcm(expected)
    with wave.open(io.BytesIO(say(response_format="wav").content)) as file:
        assert file.getnframes() == len(speaker.speak(SHORT).samples)


@pytest.mark.parametrize("name", FORMATS)
def test_audio_leaves_before_the_second_piece_is_made(expected, name):
    pieces = iter([expected, None])
    assert len(next(encode(pieces, FORMATS[name]))) > 2000
    assert list(pieces) == [None]


def test_a_voice_of_another_rate_is_resampled():
    second = Speech(np.sin(np.arange(16_000, dtype=np.float32) / 5) / 2, 16_000)
    assert len(b"".join(encode([second, second], FORMATS["pcm"]))) == 2 * 2 * 24_000


def test_events_carry_the_audio_and_its_words(say, expected):
    answer = say(TEXT, stream_format="sse")
    assert answer.response.headers["content-type"].startswith("text/event-stream")
    *deltas, done = (json.loads(line[6:]) for line in answer.text.splitlines() if line)
    assert {delta["type"] for delta in deltas} == {"speech.audio.delta"}
    assert b"".join(base64.b64decode(delta["audio"]) for delta in deltas) == pcm(expected)
    starts = [word["start_time"] for delta in deltas for word in delta["words"]]
    assert starts == pytest.approx([word.start_time for word in expected.words], abs=1e-3)
    assert (done["type"], done["usage"]["total_tokens"]) == ("speech.audio.done", 0)


def test_stock_voices_map_to_ours(say, engine):
    for stock, ours in ("onyx", "male"), ({"id": "male"}, "male"), ("nova", "female"):
        speaker = engine.speakers.get(ours, engine.speaker(None))
        assert say(voice=stock).content == pcm(speaker.speak(SHORT))


@pytest.mark.parametrize(
    ("asked", "options"),
    [
        ({"speed": 0.25}, {"speed": 0.25}),
        ({"speed": 4}, {"speed": 4}),
        ({"speed": None, "stream_format": None}, {}),
        ({"instructions": "Story."}, {"style": "story"}),
        ({"instructions": "Speak cheerfully.", "model": "gpt-4o-mini-tts-2025-12-15"}, {}),
        ({"extra_body": {"style": "legal", "pitch": 3}}, {"style": "legal", "pitch": 3}),
    ],
)
def test_options_reach_the_speaker(say, speaker, asked, options):
    assert say(**asked).content == pcm(speaker.speak(SHORT, **options))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": " "}, "empty"),
        ({"text": "..."}, "nothing to say"),
        ({"text": "<speak>Da"}, "SSML, line 1"),
        ({"speed": 4.1}, "speed"),
        ({"response_format": "midi"}, "response_format"),
        ({"voice": "nobody"}, "voice must be one of male"),
        ({"model": "someone/model"}, "model must be one of"),
        ({"extra_body": {"style": "opera"}}, "style must be one of"),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(say, options, message):
    with pytest.raises(openai.BadRequestError) as refusal:
        say(**options)
    assert message in refusal.value.body["message"]


def test_listed_models_are_accepted(api, say):
    assert len({say("Da.", model=model.id).content for model in api.models.list()}) == 1


def test_a_model_can_be_looked_up(api):
    assert api.models.retrieve("tts-1").id == "tts-1"
    with pytest.raises(openai.NotFoundError) as refusal:
        api.models.retrieve("someone/model")
    assert (refusal.value.param, refusal.value.code) == ("model", "model_not_found")


def test_twenty_clients_each_get_their_own_speech(say, speaker):
    texts = [f"Clientul {number}. Gata." for number in range(20)]
    with ThreadPoolExecutor(20) as pool:
        answers = [answer.content for answer in pool.map(say, texts)]
    assert answers == [pcm(speaker.speak(text)) for text in texts]
