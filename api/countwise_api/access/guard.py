"""Every route under /v1 needs a key, with two exceptions: a private server and a public route."""

from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network
from typing import cast

import limits
from flask import current_app, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, ServiceUnavailable, Unauthorized

from countwise_api.access.callers import OPERATOR, PUBLIC_ID, Caller
from countwise_api.access.hosts import address_of, is_loopback
from countwise_api.lti import visitors
from countwise_api.resources import resources
from countwise_shared.settings import Settings

PROXY_HEADERS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)


def caller() -> Caller:
    """The caller of this guarded request. Store and look up its data under `caller().id`."""
    return cast(Caller, g.caller)


def stateless[View: Callable[..., object]](view: View) -> View:
    """Mark a view that neither stores nor reads a caller's data, and so may be made public."""
    vars(view)["stateless"] = True
    return view


def is_guarded(rule: str) -> bool:
    return rule.startswith("/v1/") or rule == "/metrics"


def admit_caller() -> None:
    # A browser's preflight never carries the key.
    if not request.url_rule or not is_guarded(request.url_rule.rule) or request.method == "OPTIONS":
        return
    g.caller = who = _key_holder() if "Authorization" in request.headers else _keyless_caller()
    if who.rate_limit:
        counted_as = _client_network() if who.id == PUBLIC_ID else who.id
        resources().rate_limiter.count(counted_as, who.rate_limit)


def _key_holder() -> Caller:
    credentials = request.authorization
    if not credentials or credentials.type != "bearer" or not credentials.token:
        raise _unauthorized("Send the key as `Authorization: Bearer KEY`.")
    if holder := resources().keyring.holder_of(credentials.token):
        return holder
    if (tool := resources().lti) and credentials.token.startswith(visitors.TOKEN_PREFIX):
        return _launched_user(visitors.holder_of(tool, credentials.token))
    _require_issued_keys()
    raise _unauthorized("This key is wrong or has been revoked.")


def _launched_user(visitor: visitors.Visitor | None) -> Caller:
    if not visitor:
        raise _unauthorized(visitors.Visitor.refusal)
    # The route that makes quizzes stores nothing, but would give a pupil their answers.
    if not _is_stateless() or request.path == "/v1/exercises":
        raise Forbidden("This route needs a key, not the token of a page in an LMS.")
    return visitor.caller(resources().settings)


def _is_stateless() -> bool:
    return bool(vars(current_app.view_functions[request.endpoint or ""]).get("stateless"))


def _keyless_caller() -> Caller:
    settings = resources().settings
    if settings.public and _is_stateless():
        return Caller(PUBLIC_ID, limits.parse(settings.public_rate_limit))
    if _is_private(settings) and not _came_through_proxy():
        _require_issued_keys()
        if not resources().keyring.ever_issued:
            _refuse_other_sites(settings)
            return OPERATOR
    raise _unauthorized(
        "This route needs a key, sent as `Authorization: Bearer KEY`. "
        "The server's operator makes one with `countwise keys create NAME`."
    )


def _is_private(settings: Settings) -> bool:
    exposed = settings.public or settings.allowed_hosts or settings.trusted_proxies
    return is_loopback(settings.host) and not exposed and not settings.api_key


def _came_through_proxy() -> bool:
    # A bare `proxy_pass` in nginx adds no header, but before 1.29.7 it speaks HTTP/1.0.
    return request.environ["SERVER_PROTOCOL"] == "HTTP/1.0" or any(
        header in request.headers for header in PROXY_HEADERS
    )


def _refuse_other_sites(settings: Settings) -> None:
    """Any page that the operator visits can make their browser post to a loopback address."""
    origin = request.headers.get("Origin")
    if origin not in (None, f"{request.scheme}://{request.host}", *settings.cors_origins):
        raise Forbidden("A page on another site needs a key, or a place in COUNTWISE_CORS_ORIGINS.")


def _require_issued_keys() -> None:
    if not resources().keyring.loaded:
        raise ServiceUnavailable("Keys can't be checked until the database answers.")


def _client_network() -> str:
    address = address_of(request.remote_addr or "")
    if isinstance(address, IPv6Address):  # one subscriber holds a whole /64
        return str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return str(address)


def _unauthorized(detail: str) -> Unauthorized:
    return Unauthorized(detail, www_authenticate=WWWAuthenticate("bearer", {"realm": "countwise"}))
