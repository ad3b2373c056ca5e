"""Adds to APIFlask's OpenAPI document what routes have in common: keys, errors and headers."""

import re
from typing import Any, cast

from apiflask import APIFlask
from flask.json.provider import DefaultJSONProvider

from countwise_api import problems
from countwise_api.access.guard import is_guarded
from countwise_shared.responses import Problem

type Json = dict[str, Any]
type Responses = dict[int | str, Json]

DESCRIPTION = """\
Corrects English articles and countability, and says why. Nothing else in a text is checked.

Offsets count Unicode code points in the text as sent, unless `offsets` is `utf16`.
Errors are RFC 9457 problem documents."""

ERRORS = {
    "400": "The body is not JSON, or the host name is not this server's.",
    "401": "The key is missing, wrong or revoked.",
    "403": "A page on another site called without a key.",
    "404": "There is no such thing. For a noun, `nearest` offers others.",
    "413": "The input is past a limit, which `detail` states.",
    "422": "The value of `field` is wrong.",
    "429": "The rate limit is spent. Wait for `Retry-After` seconds.",
    "503": "The server is busy or the database is down. Wait for `Retry-After` seconds.",
}
ACCEPT_LANGUAGE = {
    "name": "Accept-Language",
    "in": "header",
    "description": "Explanations come in `en` (the default), `ja` or `ru`.",
    "schema": {"type": "string"},
    "example": "en",
}
X_CACHE = {"schema": {"type": "string", "enum": ["hit", "miss"]}}


def register(app: APIFlask) -> None:
    app.description = DESCRIPTION
    cast(DefaultJSONProvider, app.json).sort_keys = False  # fields keep the models' order
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        AUTO_SERVERS=False,
        AUTO_404_RESPONSE=False,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
        SECURITY_SCHEMES={"key": {"type": "http", "scheme": "bearer"}},
    )
    app.spec_processor(lambda spec: _complete(app, cast(Json, spec)))


def _complete(app: APIFlask, spec: Json) -> Json:
    spec["components"]["schemas"]["Problem"] = Problem.model_json_schema()
    spec["components"]["responses"] = {status: _error(status) for status in ERRORS}
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<(?:[^:>]+:)?([^>]+)>", r"{\1}", rule.rule)
        for method, operation in spec["paths"].get(path, {}).items():
            if method.upper() in (rule.methods or ()):
                operation["operationId"] = rule.endpoint.replace(".", "_")
                if is_guarded(rule.rule):
                    _describe_guarded(operation, vars(app.view_functions[rule.endpoint]))
    return spec


def _describe_guarded(operation: Json, marks: Json) -> None:
    operation["security"] = [{"key": []}]
    if "requestBody" in operation:
        operation["requestBody"]["required"] = True
    if marks.get("translated"):
        operation["parameters"] = [*operation["parameters"], ACCEPT_LANGUAGE]
    if marks.get("stateless") and "200" in operation["responses"]:
        operation["responses"]["200"].setdefault("headers", {})["X-Cache"] = X_CACHE
    for status in ERRORS:
        operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{status}"})


def _error(status: str) -> Json:
    content = {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    response: Json = {"description": ERRORS[status], "content": content}
    if status in ("429", "503"):
        response["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    return response
