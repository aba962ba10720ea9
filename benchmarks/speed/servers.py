"""Starting each server on a free loopback port, and asking it."""

import asyncio
import http.client
import json
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from benchmarks.speed.peers import piper_voice
from benchmarks.speed.processes import ENVIRONMENT, RunError

HOST = "127.0.0.1"
_LIMIT = ["--max-characters", "1000000"]


@dataclass(frozen=True)
class Server:
    route: str
    port: int
    pid: int

    def ask(self, text: str) -> int:
        """Return the size of the whole answer."""
        if self.route == "wyoming":
            return asyncio.run(self._synthesize(text))
        with self.answer(text) as answer:
            return len(answer.read())

    @contextmanager
    def answer(self, text: str) -> Iterator[http.client.HTTPResponse]:
        if self.route in ("wav", "mp3"):
            body = {"model": "tts-1", "voice": "alloy", "response_format": self.route}
            path, body = "/v1/audio/speech", body | {"input": text}
        else:
            path = "/synthesize" if self.route == "piper" else f"/v1/{self.route}"
            body = {"text": text}
        with closing(http.client.HTTPConnection(HOST, self.port)) as connection:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
            answer = connection.getresponse()
            if answer.status != 200:
                raise RunError(f"{answer.status}: {answer.read()!r}")
            yield answer

    async def _synthesize(self, text: str) -> int:
        from wyoming.audio import AudioStop
        from wyoming.client import AsyncTcpClient
        from wyoming.tts import Synthesize

        size = 0
        async with AsyncTcpClient(HOST, self.port) as client:
            await client.write_event(Synthesize(text).event())
            while event := await client.read_event():
                if AudioStop.is_type(event.type):
                    return size
                size += len(event.payload or b"")
        raise RunError("the Wyoming server closed the connection")


@contextmanager
def serving(route: str) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    if route == "piper":
        command = ["python", "-m", "piper.http_server", "-m", piper_voice()]
    else:
        command = ["ro-tts", "wyoming" if route == "wyoming" else "serve", *_LIMIT]
    command += ["--host", HOST, "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=ENVIRONMENT) as process,
    ):
        try:
            while not _listens(port):
                if process.poll() is not None:
                    log.seek(0)
                    raise RunError(log.read().strip().rpartition("\n")[2])
                time.sleep(0.1)
            yield Server(route, port, process.pid)
        finally:
            process.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
