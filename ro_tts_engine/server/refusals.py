"""Errors as OpenAI's clients expect them."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from ro_tts_engine.server import schemas
from ro_tts_engine.server.engine import UnknownVoiceError
from ro_tts_engine.server.workers import BusyError
from ro_tts_engine.speech import SpeechError

_KINDS = {401: "authentication_error", 429: "rate_limit_error", 500: "server_error"}
_CODES = {401: "invalid_api_key", 429: "rate_limit_exceeded"}


class RequestError(HTTPException):
    """`param` is the field that is at fault."""

    def __init__(
        self, message: str, status: int = 400, *, param: str | None = None, code: str | None = None
    ) -> None:
        super().__init__(status, message)
        self.param, self.code = param, code


def refusal(fault: Exception) -> JSONResponse:
    error = _as_http(fault)
    problem = schemas.Problem(
        message=error.detail,
        type=_KINDS.get(error.status_code, "invalid_request_error"),
        param=getattr(error, "param", None),
        code=getattr(error, "code", _CODES.get(error.status_code)),
    )
    return JSONResponse({"error": problem.model_dump()}, error.status_code, error.headers)


def _as_http(fault: Exception) -> HTTPException:
    match fault:
        case HTTPException():
            return fault
        case BusyError():
            return HTTPException(429, str(fault), {"Retry-After": "1"})
        case UnknownVoiceError():
            return RequestError(str(fault), param="voice")
        case SpeechError():
            return RequestError(str(fault))
        case RequestValidationError():
            return _invalid(fault)
    return HTTPException(500, "the server failed; its log says where")


def _invalid(fault: RequestValidationError) -> RequestError:
    first = fault.errors()[0]
    field = next(iter(first["loc"][1:]), None)
    if first["type"] == "json_invalid":
        reason = first["ctx"]["error"].removesuffix(" at")
        return RequestError(f"the body is not JSON: {reason} at character {field}")
    return RequestError(f"{field or 'the body'}: {first['msg']}", param=field)
