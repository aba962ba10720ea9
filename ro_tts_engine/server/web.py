"""The HTTP server: its endpoints and its page behind the guard, on uvicorn."""

import logging
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import APIRouter, Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from ro_tts_engine.server import schemas
from ro_tts_engine.server.engine import Engine
from ro_tts_engine.server.guard import Guard, Rules
from ro_tts_engine.server.refusals import RequestError, refusal
from ro_tts_engine.server.speech_routes import UNSPOKEN_HEADER, speech_routes
from ro_tts_engine.server.text_routes import text_routes
from ro_tts_engine.server.workers import Workers
from ro_tts_engine.speech import SpeechError

_PAGE = Path(__file__).parent / "page"
_PAGE_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
}
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; connect-src 'self' blob:; media-src blob:; img-src data:; "
        "frame-ancestors 'none'"
    ),
}
_SHUTDOWN_SECONDS = 5


def make_server(engine: Engine, workers: Workers, rules: Rules) -> uvicorn.Server:
    app: ASGIApp = Guard(_make_app(engine, workers, rules), rules, workers)
    if rules.origins:
        exposed = [UNSPOKEN_HEADER, "Retry-After"]
        app = CORSMiddleware(app, rules.origins, ["GET", "POST"], ["*"], expose_headers=exposed)
    config = uvicorn.Config(
        app,
        access_log=False,  # An address may have a user's text in it.
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        # Longer than clients keep an idle connection, or one might be closed as it is reused.
        timeout_keep_alive=75,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    return uvicorn.Server(config)


def _is_news(record: logging.LogRecord) -> bool:
    """The guard leaves an answer unfinished on purpose, when its client stalls or we close."""
    return not str(record.msg).startswith("ASGI callable returned without")


def _make_app(engine: Engine, workers: Workers, rules: Rules) -> FastAPI:
    # The two documentation pages that FastAPI offers would load scripts from elsewhere.
    app = FastAPI(title="ro-tts", version=version("ro-pipeline"), docs_url=None, redoc_url=None)

    def checked(text: str) -> str:
        if len(text) > (limit := rules.max_characters):
            raise RequestError(f"the text is over the limit of {limit:,} characters", 413)
        return text

    # The guard checks the key; this only tells OpenAPI of it.
    security = [Depends(HTTPBearer(auto_error=False))] if rules.api_key else []
    for routes in speech_routes, text_routes:
        app.include_router(
            routes(engine, workers, checked),
            prefix="/v1",
            dependencies=security,
            responses={"4XX": {"model": schemas.Error}},
        )
    app.include_router(_page_routes(), include_in_schema=False)

    @app.get("/health")
    async def health() -> schemas.Health:
        """It answers without the API key, and however full the queue is."""
        return schemas.Health(
            requests=workers.requests,
            max_requests=workers.max_requests,
            max_characters=rules.max_characters,
        )

    for fault in HTTPException, RequestValidationError, SpeechError, Exception:
        app.add_exception_handler(fault, lambda _, error: refusal(error))
    return app


def _page_routes() -> APIRouter:
    router = APIRouter()

    def add(address: str, name: str, media_type: str) -> None:
        @router.get(address)
        async def file() -> FileResponse:
            return FileResponse(_PAGE / name, headers=_PAGE_HEADERS, media_type=media_type)

    for address, (name, media_type) in _PAGE_FILES.items():
        add(address, name, media_type)
    return router
