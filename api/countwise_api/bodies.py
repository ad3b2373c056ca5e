"""Request bodies: how large they may be, and what is said of one that is not JSON."""

import json
import re
from collections.abc import Callable
from functools import wraps
from itertools import islice
from typing import Any, NoReturn

from flask import Flask, Request, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from countwise.errors import InputError, TooLargeError
from countwise_shared import limits

ENVELOPE_BYTES = 50_000  # for options, field names and multipart boundaries
# A tiny value takes hundreds of times its bytes once it is parsed and found invalid.
# The largest valid request, an export, has under 7,000.
JSON_PARTS = 20_000
_JSON_PART = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]', re.DOTALL)


class JsonRequest(Request):
    def get_json(self, *args: Any, **kwargs: Any) -> Any:
        # A chunked body states no length, and Werkzeug cuts it off at the limit without a word.
        if len(data := self.get_data()) == self.max_content_length:
            raise RequestEntityTooLarge
        if len(data) > JSON_PARTS:
            _check_parts(data)
        try:
            body = super().get_json(*args, **kwargs)
        except RecursionError:
            raise BadRequest("The body's JSON is nested too deeply.") from None
        # APIFlask reads null as {}, which passes where every field has a default.
        if body is None:
            raise InputError("body", "body must be a JSON object.")
        return body

    def on_json_loading_failed(self, e: ValueError | None) -> NoReturn:
        raise BadRequest(f"The body must be JSON in UTF-8: {e}.")


def _check_parts(data: bytes) -> None:
    parts = _JSON_PART.finditer(data.decode(json.detect_encoding(data), "replace"))
    if next(islice(parts, JSON_PARTS, None), None):
        raise TooLargeError(
            "body", f"The JSON passes the limit, {JSON_PARTS:,} strings, commas and brackets."
        )


def body_limit[**P, T](size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Let a view take more bytes than an upload has. Goes above the `input` decorator."""

    def decorate(view: Callable[P, T]) -> Callable[P, T]:
        @wraps(view)
        def limited(*args: P.args, **kwargs: P.kwargs) -> T:
            request.max_content_length = size + ENVELOPE_BYTES
            return view(*args, **kwargs)

        return limited

    return decorate


def register(app: Flask) -> None:
    app.request_class = JsonRequest
    app.config["MAX_CONTENT_LENGTH"] = limits.UPLOAD_BYTES + ENVELOPE_BYTES
