import unicodedata
from urllib.parse import unquote

import pytest

import ro_pipeline
from ro_tts_engine.server import engine as engine_module

TEXT = "Maine mergem la tara cu 2 prieteni."
JSON = {"Content-Type": "application/json"}


def post(client, path, text, **fields):
    answer = client.post(f"/v1/{path}", json={"text": text, **fields})
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_diacritics_change_nothing_else(client):
    assert post(client, "diacritics", " Maine  mergem\r\n")["text"] == " Mâine  mergem\r\n"
    page = '<p class="si">Eu si tu</p>'
    assert post(client, "diacritics", page, format="html")["text"] == '<p class="si">Eu și tu</p>'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_body_as_windows_saves_it(client, encoding):
    body = '{"text": "Ţara şi 2 fete"}\r\n'.encode(encoding)
    answer = client.post("/v1/normalize", content=body, headers=JSON)
    assert answer.json() == {"text": "Țara și două fete"}


def test_broken_json_is_refused_with_its_place(client):
    answer = client.post("/v1/normalize", content=b'{"text": "a\nb"}', headers=JSON)
    assert answer.json()["error"]["message"].endswith("control character at character 11")


def test_what_cannot_be_spoken_is_named(client):
    assert post(client, "words", "Da 🙂")["unspoken"] == [{"text": "🙂", "start": 3, "end": 4}]
    odd, plain = (client.post("/v1/audio/speech", json={"input": x}) for x in ("Da 🙂 你好", "Da"))
    assert unquote(odd.headers["x-unspoken"]) == "cannot speak 🙂 (slightly smiling face), 你好"
    assert "x-unspoken" not in plain.headers


def test_normalizing_keeps_the_lines(client):
    assert post(client, "normalize", "2 fete\r\n\r\n3 km")["text"] == "două fete\n\ntrei kilometri"


def test_annotation_is_the_pipelines(client):
    doc, answer = ro_pipeline.load()(TEXT), post(client, "annotate", TEXT)
    assert answer["text"] == doc.text
    for token, given in zip(doc, answer["sentences"][0]["tokens"], strict=True):
        head = None if token.dep_ == "ROOT" else token.head.i
        assert (given["lemma"], given["tag"], given["head"]) == (token.lemma_, token.tag_, head)
        assert (given["stressed"], given["spoken"]) == (token._.stressed, token._.spoken)


def test_offsets_hold_through_a_long_text(client):
    text = unicodedata.normalize("NFD", "\n  Mâine 🙂 plouă  tare.\n\n" * 40)
    answer = post(client, "annotate", text)
    tokens = [token for sentence in answer["sentences"] for token in sentence["tokens"]]
    assert len(tokens) == 200
    assert all(answer["text"][token["start"] : token["end"]] == token["text"] for token in tokens)


def test_word_times_are_those_of_the_speech(client, speaker):
    text = f"{TEXT} Costa 125 de lei."
    speech, answer = speaker.speak(text, speed=1.5), post(client, "words", text, speed=1.5)
    assert answer["duration"] == pytest.approx(speech.duration)
    for word, given in zip(speech.words, answer["words"], strict=True):
        assert text[given["start"] : given["end"]] == given["text"] == word.text
        assert given["end_time"] == pytest.approx(word.end_time, abs=1e-3)


@pytest.mark.parametrize("path", ["diacritics", "annotate", "normalize"])
@pytest.mark.parametrize("text", ["", " \n", "a\0b", "\ufeff日本 \u202e"])
def test_odd_text_gets_an_answer(client, path, text):
    assert isinstance(post(client, path, text)["text"], str)


@pytest.mark.parametrize("path", ["diacritics", "annotate", "normalize", "words", "audio/speech"])
@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"{}", b'{"input": 5}', b'{"input": "a\\ud800"}', b'{"input": "\x81"}'],
)
def test_a_bad_body_is_a_400(client, path, body):
    answer = client.post(f"/v1/{path}", content=body, headers=JSON)
    assert answer.status_code == 400
    assert answer.json()["error"]["message"]


def test_the_server_describes_itself(client):
    voices = client.get("/v1/voices").json()
    assert voices["voices"][0]["id"] == voices["default"] == "male"
    assert "story" in voices["styles"]
    assert client.get("/health").json()["status"] == "ok"
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/v1/audio/speech", "/v1/annotate", "/v1/words", "/health"} <= paths.keys()


def test_the_vocabulary_does_not_grow_for_ever(client, engine, monkeypatch):
    before = post(client, "annotate", TEXT), post(client, "words", TEXT)
    post(client, "annotate", "Zorglubescu")
    assert "Zorglubescu" in engine.pipeline().vocab.strings
    monkeypatch.setattr(engine_module, "_MAX_STRINGS", 0)
    assert (post(client, "annotate", TEXT), post(client, "words", TEXT)) == before
    assert "Zorglubescu" not in engine.pipeline().vocab.strings
