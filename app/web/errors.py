"""Every refusal leaves as JSON with its cause, in both languages."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from tranque.app.schemas import Text, bad_field
from tranque.app.store.database import DISK_FAILED, StorageFailure
from tranque.scoring.messages import Conflict, Forbidden, Message, Missing, Refusal

_STATUSES: dict[type[Refusal], int] = {
    Forbidden: 403,
    Missing: 404,
    Conflict: 409,
    StorageFailure: 507,
}
_NOT_SERVED = Message("bad_request", "{cause}.", "No se pudo atender la petición ({cause}).")


class Denial(HTTPException):
    """A refusal that is about the request, not about the game."""

    def __init__(self, status: int, message: Message) -> None:
        super().__init__(status, message.en)
        self.message = message


class Refused(Text):
    detail: str


def status_of(error: Refusal) -> int:
    return _STATUSES.get(type(error), 422)


def refusal(status: int, message: Message) -> JSONResponse:
    headers = {429: {"Retry-After": "2"}, 401: {"WWW-Authenticate": "Bearer"}}.get(status)
    return JSONResponse(Refused.of(message, detail=message.en).model_dump(), status, headers)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(_: Request, error: Refusal) -> JSONResponse:
        return refusal(status_of(error), error.message)

    @app.exception_handler(OSError)
    async def disk_failed(_: Request, error: OSError) -> JSONResponse:
        return refusal(507, DISK_FAILED(cause=error.strerror))

    @app.exception_handler(HTTPException)
    async def denied(_: Request, error: HTTPException) -> JSONResponse:
        message = (
            error.message
            if isinstance(error, Denial)
            else _NOT_SERVED(cause=error.detail.rstrip("."))
        )
        return refusal(error.status_code, message)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal(422, bad_field(first["loc"][1:], first["msg"]))
