"""What every HTTP request passes first: who may call, how much they may send, and the queue."""

import asyncio
import ipaddress
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ro_tts_engine.server.refusals import RequestError, refusal
from ro_tts_engine.server.workers import (
    STALL_SECONDS,
    BusyError,
    Workers,
    log_failure,
    max_json_bytes,
)
from spacy_ro_components.decoding import decode

_UPLOAD_SECONDS = 30


@dataclass(frozen=True)
class Rules:
    """`hosts` are the names, beside localhost, by which the server may be called; None is any."""

    max_characters: int
    api_key: str | None = None
    origins: Sequence[str] = ()
    hosts: Sequence[str] | None = ()


class Guard:
    def __init__(self, app: ASGIApp, rules: Rules, workers: Workers) -> None:
        self._app, self._rules, self._workers = app, rules, workers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(STALL_SECONDS):
                await send(message)

        try:
            await self._serve(Request(scope, receive), send_in_time)
        except (ClientDisconnect, TimeoutError, asyncio.CancelledError):
            pass  # It left or stalled, or we are closing.
        except (HTTPException, BusyError) as error:
            await refusal(error)(scope, receive, send)
        except Exception as error:
            # Its client has had a 500, or an unfinished answer. uvicorn would log the message.
            log_failure(error)

    async def _serve(self, request: Request, send: Send) -> None:
        self._check_caller(request.headers)
        if request.scope["path"].startswith("/v1/"):
            self._check_key(request.headers)
        if request.method != "POST":
            await self._app(request.scope, request.receive, send)
            return
        with self._workers.place():
            await self._answer_while_heard(request, await self._read_body(request), send)

    def _check_caller(self, headers: Headers) -> None:
        """Any page that the user opens can make their browser call a local server."""
        host, origin = headers.get("host", "localhost").lower(), headers.get("origin")
        # A site can point its own name at this machine, and so pass for the same origin.
        if self._rules.hosts is not None and not _is_known(host, self._rules.hosts):
            raise HTTPException(403, "this host name is not allowed; see --allow-host")
        is_ours = origin in (None, f"http://{host}", f"https://{host}", *self._rules.origins)
        if not is_ours and headers.get("sec-fetch-site") != "same-origin":
            raise HTTPException(403, "pages of other origins are not allowed; see --allow-origin")

    def _check_key(self, headers: Headers) -> None:
        if (key := self._rules.api_key) is None:
            return
        scheme, _, given = headers.get("authorization", "").partition(" ")
        is_right = secrets.compare_digest(given.strip().encode("latin-1"), key.encode())
        if scheme.lower() != "bearer" or not is_right:
            challenge = {"WWW-Authenticate": "Bearer"}
            raise HTTPException(401, "the API key is missing or wrong", challenge)

    async def _read_body(self, request: Request) -> bytes:
        """In UTF-8, though it may be a file that was saved on Windows."""
        limit, body = max_json_bytes(self._rules.max_characters), bytearray()
        too_large = HTTPException(413, f"the body is over the limit of {limit:,} bytes")
        if int(request.headers.get("content-length", 0)) > limit:
            raise too_large
        if not request.headers.get("content-type", "").lower().startswith("application/json"):
            raise HTTPException(415, "send JSON, with Content-Type: application/json")
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        raise too_large
        except TimeoutError:
            raise HTTPException(408, f"the body took over {_UPLOAD_SECONDS} seconds") from None
        return decode(bytes(body), "the body", limit, error=RequestError).encode()

    async def _answer_while_heard(self, request: Request, body: bytes, send: Send) -> None:
        """Cancel the work if its client leaves, even before anything was sent."""
        messages: asyncio.Queue[Message] = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": body})
        answering = asyncio.ensure_future(self._app(request.scope, messages.get, send))
        leaving = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            if answering.done():
                answering.result()
        finally:
            answering.cancel()
            leaving.cancel()


def _is_known(host: str, names: Sequence[str]) -> bool:
    name = ""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        ipaddress.ip_address(name)
    except ValueError:
        return name in ("localhost", *names) or name.endswith(".localhost")
    return True
