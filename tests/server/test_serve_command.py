import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from ro_tts_engine import SpeechError
from ro_tts_engine.cli.main import main
from ro_tts_engine.server.engine import Engine
from ro_tts_engine.voice import EMBEDDED


def test_it_serves_on_loopback_with_the_operators_voice_and_logs_no_text(tmp_path):
    voice = shutil.copytree(EMBEDDED, tmp_path / "ana")
    command = [Path(sys.executable).with_name("ro-tts"), "serve", "--port", "0", "--voice", voice]
    with subprocess.Popen(
        command,
        env=os.environ | {"RO_TTS_API_KEY": "parola"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A shell has its background jobs, and so their children, ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                assert client.get("/v1/voices?text=taina").status_code == 401
                client.headers["Authorization"] = "Bearer parola"
                assert client.get("/v1/voices").json()["default"] == "ana"
                assert client.post("/v1/audio/speech", json={"input": "taina"}).status_code == 200
                assert client.get("/", headers={"Host": "site.example"}).status_code == 403
        finally:
            server.send_signal(signal.SIGINT)
        assert server.stdout.read() == "ro-tts: interrupted\n"


def test_wyoming_ends_on_a_kill_while_it_speaks():
    command = [Path(sys.executable).with_name("ro-tts"), "wyoming", "--port", "0"]
    request = {"type": "synthesize", "data": {"text": "Un text lung. " * 5000}}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().rpartition(":")[2])
            client = socket.create_connection(("127.0.0.1", port))
            client.sendall(f"{json.dumps(request)}\n".encode())
            assert b"audio-start" in client.recv(100)
        finally:
            server.terminate()
        with client:
            assert (server.stderr.read(), server.wait()) == ("ro-tts: interrupted\n", 143)


@pytest.fixture
def refusal(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ro-tts", *map(str, arguments)])
        with pytest.raises(SystemExit) as leaving:
            main()
        message = capsys.readouterr().err
        assert (leaving.value.code, message.count("\n")) == (1, 1)
        return message

    return run


@pytest.mark.parametrize("command", ["serve", "wyoming"])
def test_a_port_in_use_is_one_line(refusal, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on 127.0.0.1" in refusal(command, "--port", taken.getsockname()[1])


def test_bad_options_are_one_line(refusal):
    assert "API key" in refusal("serve", "--api-key", "")
    assert "--host is empty" in refusal("serve", "--host", "")
    assert "--allow-origin" in refusal("serve", "--allow-origin", "example.org")


def test_a_missing_extra_is_named(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.delitem(sys.modules, "ro_tts_engine.server.web")
    assert 'pip install "ro-pipeline[server]"' in refusal("serve")


def test_a_sign_that_the_lexicon_reads_is_not_named_as_unspoken(tmp_path):
    (tmp_path / "lexicon.txt").write_text("🙂\tzâmbet\n", encoding="utf-16")
    speaker = Engine(lexicon=tmp_path / "lexicon.txt").speaker(None)
    assert [each.text for each in speaker.unspoken("Da 🙂 😀")] == ["😀"]


def test_two_voices_cannot_share_a_name(tmp_path):
    with pytest.raises(SpeechError, match="two voices would be named male"):
        Engine([str(tmp_path / "male")])
