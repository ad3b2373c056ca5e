"""Every error leaves as an RFC 9457 problem document."""

import logging
import traceback
from http import HTTPStatus

from apiflask import HTTPError
from flask import Flask, Response, request
from pydantic import ValidationError
from sqlalchemy import exc as sql
from werkzeug import exceptions as http

from countwise.errors import InputError, NounNotFoundError, TooLargeError
from countwise_api.database.link import DatabaseDownError
from countwise_shared.responses import Problem

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
RETRY_SECONDS = 5
DATABASE_DOWN = (DatabaseDownError, sql.OperationalError, sql.InterfaceError, sql.TimeoutError)


def problem_of(error: Exception) -> Problem:
    match error:
        case NounNotFoundError():
            return _problem(404, str(error), error.field, list(error.nearest))
        case InputError():
            status = 413 if isinstance(error, TooLargeError) else 422
            return _problem(status, str(error), error.field)
        case HTTPError(__cause__=ValidationError() as invalid):
            return problem_of(input_error_of(invalid))
        case HTTPError():
            return _problem(error.status_code, error.message or "")
        case http.RequestEntityTooLarge():
            limit = request.max_content_length
            return _problem(413, f"The body must be smaller than {limit:,} bytes.", "body")
        case http.HTTPException():
            return _problem(error.code or 500, error.description or "")
        case _ if isinstance(error, DATABASE_DOWN):
            if not isinstance(error, DatabaseDownError):  # an outage is logged once
                log.warning("A request could not use the database: %s", type(error).__name__)
            return _problem(503, "The database is not answering. Try again shortly.")
    # The exception's own message is left out, since it may quote a learner's text.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s\n%s", type(error).__name__, request.endpoint, frames)
    return _problem(500, "Countwise failed on this request. The server's log shows where.")


def input_error_of(invalid: ValidationError, whole: str = "body") -> InputError:
    """The first fault that pydantic found. `whole` names the value that was validated."""
    fault = invalid.errors(include_url=False)[0]
    field = ".".join(map(str, fault["loc"]))[:100] or whole
    match fault["type"]:
        case "string_too_long" | "too_long":
            unit = "items" if fault["type"] == "too_long" else "characters"
            size, limit = len(fault["input"]), fault["ctx"]["max_length"]
            return TooLargeError(field, f"{field} has {size:,} {unit}; the limit is {limit:,}.")
        case "string_unicode":
            return InputError(field, f"{field} holds half of a UTF-16 surrogate pair.")
        case "missing":
            return InputError(field, f"{field} is required.")
        case "extra_forbidden":
            return InputError(field, f"{field} is not an option here. /docs lists the options.")
        case "model_type":
            return InputError(field, f"{field} must be a JSON object.")
    return InputError(field, f"{field}: {fault['msg']}.")


def register(app: Flask) -> None:
    # The narrower two displace APIFlask's own handlers.
    for kind in (HTTPError, http.HTTPException, Exception):
        app.register_error_handler(kind, _respond)


def _respond(error: Exception) -> Response:
    problem = problem_of(error)
    response = Response(
        problem.model_dump_json(exclude_none=True),
        problem.status,
        error.get_headers() if isinstance(error, http.HTTPException) else None,
        content_type=MEDIA_TYPE,
    )
    if problem.status == 503:
        response.headers.setdefault("Retry-After", str(RETRY_SECONDS))
    return response


def _problem(
    status: int, detail: str, field: str | None = None, nearest: list[str] | None = None
) -> Problem:
    title = HTTPStatus(status).phrase
    return Problem(title=title, status=status, detail=detail, field=field, nearest=nearest)
