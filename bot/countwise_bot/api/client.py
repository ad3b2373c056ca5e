"""The client of the Countwise API, which is the bot's only way to the engine and the data."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from itertools import count
from typing import Any, Self

import httpx
from pydantic import BaseModel, ValidationError

from countwise_shared.catalogue import Language
from countwise_shared.responses import Problem
from countwise_shared.settings import Settings

PATIENCE_SECONDS = 60
"""For one call, with its retries and its wait for a connection."""
CONNECTIONS = 12
UPLOADS = 3
"""Files at once, which leaves most connections to sentences."""
RETRY_PAUSES = (0.5, 1.5)


class ApiError(Exception):
    """The API gave no result. The message is fit for a log: it never holds a user's text."""


class StorageError(ApiError):
    pass


class MissingError(ApiError):
    pass


class RefusedError(ApiError):
    def __init__(self, detail: str) -> None:
        super().__init__("the API refused the input")
        self.detail = detail
        """For the user alone, since it may quote them."""


class TooLongError(RefusedError):
    pass


class NoSuchNounError(ApiError):
    def __init__(self, nearest: list[str]) -> None:
        super().__init__("no such noun")
        self.nearest = nearest


class Api:
    def __init__(self, http: httpx.AsyncClient, speed: float) -> None:
        self._http = http
        self._speed = speed
        self.uploads = asyncio.Semaphore(UPLOADS)

    @classmethod
    @asynccontextmanager
    async def connect(cls, settings: Settings, speed: float = 1) -> AsyncIterator[Self]:
        key = settings.api_key
        async with httpx.AsyncClient(
            base_url=f"{settings.api_url}/v1",
            headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else None,
            limits=httpx.Limits(max_connections=CONNECTIONS),
            timeout=httpx.Timeout(None, connect=5),
            # A proxy in the environment is there to reach Telegram.
            trust_env=False,
        ) as http:
            yield cls(http, speed)

    async def fetch[Model: BaseModel](
        self, model: type[Model], method: str, path: str, language: Language = "en", **options: Any
    ) -> Model:
        response = await self.call(method, path, language, **options)
        try:
            return model.model_validate_json(response.content)
        except ValidationError:
            raise ApiError(f"the API's answer is no {model.__name__}") from None

    async def call(
        self,
        method: str,
        path: str,
        language: Language = "en",
        *,
        patient: bool = True,
        seconds: float | None = None,
        **arguments: Any,
    ) -> httpx.Response:
        """A call that is not `patient` takes a 503 for the database being down, and gives up."""
        headers = {"Accept-Language": language}
        request = self._http.build_request(method, path, headers=headers, **arguments)
        try:
            async with asyncio.timeout(seconds or PATIENCE_SECONDS):
                response = await self._send(request, (429, 503) if patient else (429,))
        except (httpx.HTTPError, TimeoutError) as error:
            raise ApiError(f"no answer from COUNTWISE_API_URL ({type(error).__name__})") from None
        if response.status_code == HTTPStatus.SERVICE_UNAVAILABLE and not patient:
            raise StorageError("the API can't use its database")
        if not response.is_success:
            raise _error_for(response)
        return response

    async def _send(self, request: httpx.Request, worth_waiting: tuple[int, ...]) -> httpx.Response:
        """Waits as long as a busy API asks, and briefly for one that is restarting."""
        failures = count()
        while True:
            try:
                response = await self._http.send(request)
            except httpx.TransportError:
                if (failure := next(failures)) == len(RETRY_PAUSES):
                    raise
                pause = RETRY_PAUSES[failure]
            else:
                retry_after = response.headers.get("Retry-After", "")
                busy = response.status_code in worth_waiting and retry_after.isdecimal()
                if not busy or int(retry_after) >= PATIENCE_SECONDS:
                    return response
                pause = max(1, int(retry_after))
            await asyncio.sleep(pause / self._speed)


def _error_for(response: httpx.Response) -> ApiError:
    status = response.status_code
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return ApiError(f"the API refused COUNTWISE_API_KEY ({status})")
    if response.headers.get("Content-Type", "").startswith("application/problem+json"):
        problem = Problem.model_validate_json(response.content)
        match status:
            case HTTPStatus.NOT_FOUND if problem.nearest is not None:
                return NoSuchNounError(problem.nearest)
            case HTTPStatus.NOT_FOUND:
                return MissingError("the API has no such thing")
            case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                return TooLongError(problem.detail)
            case HTTPStatus.UNPROCESSABLE_ENTITY:
                return RefusedError(problem.detail)
    return ApiError(f"the API answered {status} {response.reason_phrase}")
