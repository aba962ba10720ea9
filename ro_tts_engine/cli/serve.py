"""ro-tts serve, ro-tts wyoming and ro-tts speech-dispatcher: the engine as a resident process."""

import gc
import os
import shlex
import signal
import sys
from collections.abc import Awaitable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ro_tts_engine.cli.options import LexiconOption
from ro_tts_engine.speech import SpeechError
from ro_tts_engine.text_limits import MAX_CHARACTERS
from spacy_ro_components.cli.errors import UserError
from spacy_ro_components.extras import needs_extra
from spacy_ro_components.files import atomic_output
from spacy_ro_components.linguistics.pronouncing.user_lexicon import LexiconError

if TYPE_CHECKING:
    from socket import socket

    from ro_tts_engine.server.engine import Engine

_LOOPBACK = "127.0.0.1"
_DEFAULT_CHARACTERS = 100_000
_DEFAULT_REQUESTS = 32

HostOption = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 is every one.")]
PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
VoicesOption = Annotated[
    list[str] | None,
    typer.Option("--voice", help="Load this voice too. Repeat for more; the first is the default."),
]
CharactersOption = Annotated[
    int, typer.Option(min=1, max=MAX_CHARACTERS, help="The longest text of a request.")
]
RequestsOption = Annotated[
    int, typer.Option(min=1, help="How many requests may run or wait at once.")
]


def serve(
    host: HostOption = _LOOPBACK,
    port: PortOption = 8000,
    api_key: Annotated[
        str | None, typer.Option(envvar="RO_TTS_API_KEY", help="Require this bearer token.")
    ] = None,
    voices: VoicesOption = None,
    lexicon: LexiconOption = None,
    max_characters: CharactersOption = _DEFAULT_CHARACTERS,
    max_requests: RequestsOption = _DEFAULT_REQUESTS,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Let the pages of this site call the server."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Answer to this name too, as behind a proxy."),
    ] = None,
) -> None:
    """Serve a web page, OpenAI's speech API and JSON endpoints."""
    if api_key is not None and not (api_key.isascii() and [api_key] == api_key.split()):
        raise UserError("the API key must be one word of ASCII letters, digits or signs")
    origins = [origin.rstrip("/").lower() for origin in allow_origin or ()]
    if not all("://" in origin for origin in origins):
        raise UserError("give --allow-origin a site's address, such as https://example.org")
    with needs_extra("server"):
        from ro_tts_engine.server.guard import Rules
        from ro_tts_engine.server.web import make_server
        from ro_tts_engine.server.workers import Workers

    with _bind(host, port) as listener:
        # On a network, the server has names that it cannot know.
        knows_names = _is_loopback(listener) or allow_host
        hosts = [name.lower() for name in (host, *(allow_host or ()))] if knows_names else None
        rules = Rules(max_characters, api_key, origins, hosts)
        server = make_server(_load(voices, lexicon), Workers(max_requests), rules)
        server.config.load()  # Its imports would otherwise delay the first request.
        _announce(listener, "http", is_open=api_key is None)
        server.run([listener])


def wyoming(
    host: HostOption = _LOOPBACK,
    port: PortOption = 10200,
    voices: VoicesOption = None,
    lexicon: LexiconOption = None,
    max_characters: CharactersOption = _DEFAULT_CHARACTERS,
    max_requests: RequestsOption = _DEFAULT_REQUESTS,
) -> None:
    """Serve Home Assistant, over the Wyoming protocol."""
    import asyncio

    with needs_extra("server"):
        from ro_tts_engine.server.home_assistant import serve_wyoming
        from ro_tts_engine.server.workers import Workers

    with _bind(host, port) as listener:
        engine = _load(voices, lexicon)
        _announce(listener, "tcp", is_open=True)
        serving = serve_wyoming(listener, engine, Workers(max_requests), max_characters)
        asyncio.run(_until_killed(serving))


def speech_dispatcher(
    install: Annotated[
        bool, typer.Option("--install", help="Add the module, with these options, for this user.")
    ] = False,
    voices: VoicesOption = None,
    lexicon: LexiconOption = None,
) -> None:
    """Speak for screen readers, as a module of Speech Dispatcher."""
    from ro_tts_engine.server.speech_dispatcher import OutputModule

    if install:
        _load(voices, lexicon)  # A fault is better seen now than as a silent screen reader.
        print(f"Wrote {_install_module(voices or [], lexicon)}")
        print('Once Speech Dispatcher has restarted, try: spd-say -o ro-tts -l ro "Bună ziua"')
    elif sys.stdin.isatty():
        raise UserError("Speech Dispatcher runs this command itself; add it with --install")
    else:
        # There is nothing to clean up, and an orderly end would wait for a pipe that may be full.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        module = OutputModule(sys.stdin.buffer, sys.stdout.buffer, lambda: _load(voices, lexicon))
        with redirect_stdout(sys.stderr):  # What a voice's library prints is no reply.
            module.run()


def _load(voices: list[str] | None, lexicon: Path | None) -> "Engine":
    from ro_tts_engine.server.engine import Engine

    try:
        engine = Engine(voices or (), lexicon)
    except (LexiconError, SpeechError) as error:
        raise UserError(str(error)) from error
    gc.freeze()  # Or each full collection would search the models while a listener waits.
    return engine


async def _until_killed(serving: Awaitable[None]) -> None:
    """Heed a kill between two tasks, since the wyoming package swallows KeyboardInterrupt."""
    import asyncio

    if sys.platform != "win32":
        for kill in signal.SIGTERM, signal.SIGHUP:
            if callable(handler := signal.getsignal(kill)):
                asyncio.get_running_loop().add_signal_handler(kill, handler, kill, None)
    await serving


def _bind(host: str, port: int) -> "socket":
    import socket

    if not host:
        raise UserError("--host is empty")  # To a socket, that would mean every address.
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise UserError(f"cannot listen on {host}, port {port}: {reason}") from error
    # Its connections inherit this. Without it, the first audio may wait 40 ms behind the headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _is_loopback(listener: "socket") -> bool:
    address = listener.getsockname()[0]
    return address == "::1" or address.startswith("127.")


def _announce(listener: "socket", scheme: str, *, is_open: bool) -> None:
    address, port = listener.getsockname()[:2]
    shown = f"[{address}]" if ":" in address else address
    print(f"Listening on {scheme}://{shown}:{port}", file=sys.stderr, flush=True)
    if is_open and not _is_loopback(listener):
        print("Anyone who can reach this address may use it.", file=sys.stderr, flush=True)


def _install_module(voices: list[str], lexicon: Path | None) -> Path:
    """Speech Dispatcher starts every program named sd_* that it finds in this folder."""
    from ro_tts_engine.voice import embedded_voices

    # -P keeps the dispatcher's working folder out of the import path.
    program = "from ro_tts_engine.cli.main import main; main()"
    command = [sys.executable, "-P", "-c", program, "speech-dispatcher"]
    for voice in voices:
        is_path = voice not in embedded_voices() and Path(voice).exists()
        command += ["--voice", str(Path(voice).absolute()) if is_path else voice]
    if lexicon is not None:
        command += ["--lexicon", str(lexicon.absolute())]
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    data.mkdir(parents=True, exist_ok=True)  # The dispatcher looks in its "../libexec".
    module = data.resolve().parent / "libexec/speech-dispatcher-modules/sd_ro-tts"
    module.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(module) as draft:
        draft.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n", encoding="utf-8")
        draft.chmod(0o755)
    return module
