import json
import socket

import pytest

from ro_tts_engine.server import guard
from ro_tts_engine.voice import EMBEDDED

SENTENCES = 3000
LONG = "Acesta este un text lung. " * SENTENCES
SHORT = {"text": "Da."}


def open_request(client, path, fields, *, missing=0):
    """Send a request, less its last `missing` bytes, and read nothing."""
    body = json.dumps(fields).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    connection = socket.create_connection(("127.0.0.1", client.base_url.port), timeout=120)
    connection.sendall(f"{head}Content-Length: {len(body) + missing}\r\n\r\n".encode() + body)
    return connection


def requests_of(client):
    return client.get("/health").json()["requests"]


@pytest.mark.parametrize("path", ["diacritics", "annotate", "normalize", "words", "audio/speech"])
def test_text_over_the_limit_is_refused(client, path):
    answer = client.post(f"/v1/{path}", json={"input": "a" * 100_001})
    assert answer.status_code == 413
    assert "100,000 characters" in answer.json()["error"]["message"]


@pytest.mark.parametrize("path", ["normalize", "words", "audio/speech"])
def test_a_word_without_end_is_refused(client, path):
    answer = client.post(f"/v1/{path}", json={"input": "a" * 20_000})
    assert (answer.status_code, "a word is over the limit" in answer.text) == (400, True)


def test_the_body_has_a_limit_that_any_allowed_text_fits(serve):
    client, kind = serve(max_characters=3000), {"Content-Type": "application/json"}
    escaped = json.dumps({"text": "🙂" * 3000})
    assert client.post("/v1/diacritics", content=escaped, headers=kind).status_code == 200
    for body in b" " * 100_000, iter([b" " * 10_000] * 10):  # With its length, and chunked.
        answer = client.post("/v1/diacritics", content=body, headers=kind)
        assert (answer.status_code, "bytes" in answer.text) == (413, True)


def test_a_full_queue_answers_429_and_recovers(serve, wait_until):
    client = serve(max_requests=1)
    with open_request(client, "/v1/normalize", SHORT, missing=1):
        wait_until(lambda: requests_of(client) == 1)
        answer = client.post("/v1/normalize", json=SHORT)
        assert (answer.status_code, answer.headers["retry-after"]) == (429, "1")
    wait_until(lambda: requests_of(client) == 0)
    assert client.post("/v1/normalize", json=SHORT).status_code == 200


@pytest.mark.parametrize("path", ["/v1/audio/speech", "/v1/words"])
def test_a_client_that_leaves_stops_its_synthesis(client, pieces_made, wait_until, path):
    with open_request(client, path, {"input": LONG}):
        wait_until(lambda: pieces_made)
    wait_until(lambda: requests_of(client) == 0)
    made = len(pieces_made)
    client.post("/v1/annotate", json={"text": LONG[:2000]})
    assert len(pieces_made) <= made + 1 < SENTENCES / 2


def test_a_client_that_stalls_loses_its_place(client, pieces_made, wait_until, monkeypatch):
    monkeypatch.setattr(guard, "STALL_SECONDS", 0.2)
    monkeypatch.setattr(guard, "_UPLOAD_SECONDS", 0.2)
    with open_request(client, "/v1/normalize", SHORT, missing=1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
    with open_request(client, "/v1/audio/speech", {"input": LONG, "response_format": "pcm"}):
        wait_until(lambda: pieces_made and requests_of(client) == 0)
    assert len(pieces_made) < SENTENCES / 2


def test_the_key_guards_the_api_but_not_the_page_or_health(serve):
    client = serve(api_key="parola")
    for header in b"", b"Bearer", b"Bearer alta", b"Basic parola", "Bearer ș".encode():
        answer = client.post("/v1/normalize", json=SHORT, headers={b"Authorization": header})
        assert answer.status_code == 401
    assert client.get("/v1/voices").status_code == 401
    assert client.get("/v1/voices", headers={"Authorization": "Bearer parola"}).status_code == 200
    assert client.get("/").status_code == client.get("/health").status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:1", "Host": "localhost:2"}, 403),
        ({"Origin": "http://site.example", "Host": "site.example"}, 403),
        ({"Host": "[broken"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Origin": "http://localhost:2", "Host": "localhost:2"}, 200),
        ({"Host": "[::1]:2"}, 200),
    ],
)
def test_other_sites_pages_cannot_call_it(client, headers, status):
    answer = client.post("/v1/normalize", json=SHORT, headers=headers)
    assert answer.status_code == status
    assert "access-control-allow-origin" not in answer.headers


def test_the_operator_may_allow_a_site_and_a_name(serve):
    site = "https://site.example"
    client = serve(origins=[site], hosts=["tts.example"], api_key="parola")
    asking = {"Origin": site, "Access-Control-Request-Method": "POST"}
    assert client.options("/v1/normalize", headers=asking).status_code == 200
    headers = {"Origin": site, "Host": "tts.example", "Authorization": "Bearer parola"}
    answer = client.post("/v1/normalize", json=SHORT, headers=headers)
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, site)


def test_a_request_cannot_name_a_file(client):
    answer = client.post("/v1/audio/speech", json={"input": "Da.", "voice": str(EMBEDDED)})
    assert answer.status_code == 400


def test_a_bug_is_logged_without_the_text(client, engine, monkeypatch, caplog, wait_until):
    def fail(text, *_, **__):
        yield {}[text]

    monkeypatch.setattr(engine, "stream", fail)
    answer = client.post("/v1/audio/speech", json={"input": "taina mea"})
    assert (answer.status_code, answer.json()["error"]["type"]) == (500, "server_error")
    wait_until(lambda: "KeyError" in caplog.text)
    assert "taina" not in caplog.text + answer.text
