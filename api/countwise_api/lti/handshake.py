"""The OpenID Connect login and launch, on pylti1p3.

pylti1p3 keeps each nonce in a session and never uses it up, so it accepts a launch twice. Here
the nonce is a sealed note of its login. A login thus stores nothing, and a launch spends it.
"""

import secrets
from typing import Any, cast

import jwt
import requests
from flask import request
from pydantic import BaseModel, ValidationError
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.oidc_login import FlaskOIDCLogin
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.contrib.flask.session import FlaskSessionService
from pylti1p3.deployment import Deployment
from pylti1p3.exception import LtiException, OIDCException
from pylti1p3.registration import Registration, TKeySet
from pylti1p3.tool_config.abstract import ToolConfAbstract
from werkzeug.exceptions import BadGateway, BadRequest, Forbidden

from countwise_api.lti.claims import Claims
from countwise_api.lti.outbound import cause_of
from countwise_api.lti.platforms import find_platform
from countwise_api.lti.seals import MINUTE, SingleUse, spend
from countwise_api.lti.tables import Platform
from countwise_api.lti.tool import Tool


class Login(SingleUse):
    """`id` is the login's `state`."""

    lifetime = 10 * MINUTE
    refusal = "This launch is used up or too old. Open the activity again from your course."

    platform_id: str


def start_login(tool: Tool) -> tuple[Platform, str, str]:
    """The platform that asks, the new login's state, and where to send the browser."""
    given = request.values
    if not given.get("iss"):
        raise BadRequest("This address is for an LMS. Open Countwise from your course.")
    platform = _registered(
        tool, given["iss"], given.get("client_id") or None, given.get("lti_deployment_id")
    )
    login = _Login(tool, platform)
    try:
        return platform, login.state, login.authorization_url()
    except OIDCException as error:
        raise BadRequest(f"The LMS's login request is incomplete: {error}.") from None


def launching_platform(tool: Tool) -> tuple[Platform, Claims]:
    """What the launch says of itself, not yet verified."""
    claims = _unverified_claims()
    return _registered(tool, claims.iss, claims.client_id), claims


def accept_launch(tool: Tool) -> tuple[Platform, Claims]:
    """Verify and spend the launch. The caller has checked that this browser began its login."""
    platform, claims = launching_platform(tool)
    login = tool.seals.open(Login, claims.nonce)
    if (login.id, login.platform_id) != (request.form["state"], platform.id):
        raise Forbidden("This launch answers another login. Open the activity again.")
    if claims.client_id not in claims.audiences:
        raise Forbidden("This launch is addressed to another tool.")
    with tool.outbound() as outbound:
        launch = _Launch(FlaskRequest(), _OnePlatform(tool, platform), requests_session=outbound)
        try:
            launch.verify()
        except LtiException as error:
            raise Forbidden(
                "This launch was refused. Open the activity again, and if that fails, "
                f"show your LMS's administrator this: “{error}”"
            ) from None
    spend(tool.sessions, login)
    return platform, claims


def _registered(
    tool: Tool, issuer: str, client_id: str | None, deployment_id: str | None = None
) -> Platform:
    with tool.sessions() as session:
        if platform := find_platform(session, issuer, client_id, deployment_id):
            return platform
    raise Forbidden(
        "This LMS is not registered with Countwise. Its administrator should compare "
        "the issuer and client id with those that `countwise lti list` shows."
    )


def _unverified_claims() -> Claims:
    try:
        token = jwt.decode(request.form["id_token"], options={"verify_signature": False})
        return Claims.model_validate(token)
    except jwt.InvalidTokenError, RecursionError:
        raise BadRequest("The launch's id_token is not a JWT.") from None
    except ValidationError as invalid:
        claim = str(invalid.errors()[0]["loc"][0]).rpartition("/")[2]
        raise BadRequest(f"The launch's {claim} claim is missing or unusable.") from None


class _OnePlatform(ToolConfAbstract[Any]):
    def __init__(self, tool: Tool, platform: Platform) -> None:
        self._registration = tool.registration(platform)
        self._deployment_ids = platform.deployment_ids

    def find_registration_by_issuer(self, iss: str, *_: Any, **__: Any) -> Registration:
        return self._registration

    def find_deployment(
        self, iss: str, deployment_id: str, *_: Any, **__: Any
    ) -> Deployment | None:
        known = not self._deployment_ids or deployment_id in self._deployment_ids
        return Deployment() if known else None

    find_registration_by_params = find_registration_by_issuer
    find_deployment_by_params = find_deployment


class _Unstored(FlaskSessionService):
    def save_nonce(self, nonce: str) -> None:
        pass


class _Login(FlaskOIDCLogin):
    def __init__(self, tool: Tool, platform: Platform) -> None:
        given = FlaskRequest()
        super().__init__(given, _OnePlatform(tool, platform), session_service=_Unstored(given))
        self._tool, self._platform = tool, platform
        self._random = secrets.token_hex(16)
        self.state = f"state-{self._random}"  # as the library spells it

    def authorization_url(self) -> str:
        """The URL alone, since the view decides how the browser remembers the state."""
        return self.get_redirect_object(self._tool.launch_url).get_redirect_url()

    def _get_uuid(self) -> str:
        return self._random

    def _generate_nonce(self) -> str:
        return self._tool.seals.seal(Login(id=self.state, platform_id=self._platform.id))


class _KeySet(BaseModel):
    keys: list[dict[str, Any]]


class _Launch(FlaskMessageLaunch):
    def verify(self) -> None:
        """The library's `validate`, less its steps for the state, the nonce and the session."""
        self.set_auto_validation(False)
        # An LMS whose clock is a second ahead issues tokens in the future.
        self.set_jwt_verify_options(
            {"verify_aud": False, "verify_iat": False, "require": ["exp", "iat"]}
        )
        self.validate_jwt_format().validate_registration().validate_jwt_signature()
        self.validate_deployment().validate_message()

    def get_client_id(self) -> str:
        return Claims.model_validate(self._get_jwt_body()).client_id

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        try:
            reply = self._requests_session.get(key_set_url)
            reply.raise_for_status()
            return cast(TKeySet, _KeySet.model_validate_json(reply.content).model_dump())
        except (requests.RequestException, ValidationError) as error:
            raise BadGateway(f"Countwise can't get the LMS's keys: {cause_of(error)}.") from None
