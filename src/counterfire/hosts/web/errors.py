"""Refusals as answers: JSON for the page's script, and a page for a person."""

from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from counterfire.engine import BadInput, IllegalChoice
from counterfire.files.schema import explain, place_of
from counterfire.hosts.web.limits import TooOften
from counterfire.hosts.web.templating import templates
from counterfire.service.errors import NoSuchGame, NotYourSeat, Stale, StorageError

_STATUS: dict[type[BadInput], int] = {NotYourSeat: 403, NoSuchGame: 404, Stale: 409}


def refuse(
    request: Request, status: int, reason: str, rule: str = "", headers: Mapping[str, str] | None = None
) -> Response:
    answer = _refusal(request, status, reason, rule)
    answer.headers.update(headers or {})
    return answer


def _refusal(request: Request, status: int, reason: str, rule: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"reason": reason, "rule": rule}, status)
    own = (page for start, page in request.app.state.refusal_pages.items() if request.scope["path"].startswith(start))
    context = {"reason": reason, "rule": rule, "status": status}
    return templates.TemplateResponse(request, next(own, "refused.html"), context, status)


def answer_errors(app: FastAPI) -> None:
    # A part of the site with a look of its own adds its template here, by how its addresses start.
    app.state.refusal_pages = {}

    @app.exception_handler(BadInput)
    def bad_input(request: Request, error: BadInput) -> Response:
        if isinstance(error, IllegalChoice):
            return refuse(request, 422, error.reason, error.rule)
        if isinstance(error, TooOften):
            return refuse(request, 429, str(error), headers={"Retry-After": str(error.seconds)})
        return refuse(request, _STATUS.get(type(error), 422), str(error))

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        return refuse(request, 422, "\n".join(f"{place_of(fault)}: {explain(fault)}" for fault in error.errors()[:10]))

    @app.exception_handler(HTTPException)
    def no_route(request: Request, error: HTTPException) -> Response:
        reason = "There is no such page." if error.status_code == 404 else error.detail
        return refuse(request, error.status_code, reason, headers=error.headers)

    @app.exception_handler(StorageError)
    def storage(request: Request, error: StorageError) -> Response:
        return refuse(request, 503, str(error))
