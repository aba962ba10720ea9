"""How long a listener waits for the first sound, and how the server bears many clients."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from benchmarks.speed.inputs import Corpora
from benchmarks.speed.processes import RunError
from benchmarks.speed.servers import Server, serving

WAITS = "first sound", "texts", "median, ms", "at most, ms"
LOAD = "clients", "requests", "errors", "seconds of speech a second", "MB after each quarter"

_CLIENTS = 20
_LOAD_SECONDS = 60
_WAV_BYTES_PER_SECOND = 48_000


def first_sound(corpora: Corpora) -> Iterator[list[str]]:
    """No text opens as an earlier one did, so that no cache knows it."""
    from ro_tts_engine import Speaker

    sentences = [romanian for _, romanian in corpora.pairs]
    words = ", ".join(each.lower().rstrip(".?!") for each in sentences[100:200]).split()
    long = [" ".join(words[first : first + 100]) + "." for first in range(0, 2000, 100)]
    speaker = Speaker()
    speaker.speak("Bună ziua.")
    for name, texts in ("a sentence", sentences[:100]), ("a sentence of 100 words", long):
        yield _waits(f"`Speaker.stream`, {name}", lambda text: next(speaker.stream(text)), texts)
    chapters = [" ".join(sentences[first : first + 600]) for first in range(200, 400, 10)]
    for route in "wav", "mp3":
        with serving(route) as server:
            server.ask("Bună ziua.")
            for name, texts in ("a sentence", sentences[:100]), ("600 sentences", chapters):
                yield _waits(f"Server, {route.upper()}, {name}", _first_byte(server), texts)


def _first_byte(server: Server) -> Callable[[str], None]:
    def wait(text: str) -> None:
        with server.answer(text) as answer:
            answer.read(1)

    return wait


def _waits(label: str, wait: Callable[[str], object], texts: list[str]) -> list[str]:
    waits = []
    for text in texts:
        start = time.perf_counter()
        wait(text)
        waits.append(1000 * (time.perf_counter() - start))
        time.sleep(0.05)  # For the server to notice that its client has left.
    return [label, str(len(texts)), f"{statistics.median(waits):.0f}", f"{max(waits):.0f}"]


def many_clients(corpora: Corpora) -> Iterator[list[str]]:
    """Each asks for one to five sentences at a time, as WAV."""
    import psutil

    sentences = [romanian for _, romanian in corpora.pairs]
    with serving("wav") as server, ThreadPoolExecutor(_CLIENTS) as pool:
        start, memory = time.perf_counter(), []
        clients = [
            pool.submit(_keep_asking, server, sentences, random.Random(seed), start + _LOAD_SECONDS)
            for seed in range(_CLIENTS)
        ]
        for _ in range(4):
            time.sleep(_LOAD_SECONDS / 4)
            memory.append(f"{psutil.Process(server.pid).memory_info().rss / 2**20:.0f}")
        sizes = [size for client in clients for size in client.result()]
        rate = sum(sizes) / _WAV_BYTES_PER_SECOND / (time.perf_counter() - start)
    yield [str(_CLIENTS), f"{len(sizes):,}", str(sizes.count(0)), f"{rate:.0f}", ", ".join(memory)]


def _keep_asking(
    server: Server, sentences: list[str], draw: random.Random, until: float
) -> list[int]:
    """Return each answer's size, or 0 for an error."""
    sizes = []
    while time.perf_counter() < until:
        try:
            sizes.append(server.ask(" ".join(draw.sample(sentences, draw.randint(1, 5)))))
        except (OSError, HTTPException, RunError):
            sizes.append(0)
    return sizes
