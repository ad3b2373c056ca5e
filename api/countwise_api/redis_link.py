"""Redis as a part that may fail: a fault costs one short wait, never a request."""

import logging
import time
from collections.abc import Callable

import redis
from pydantic import SecretStr
from redis.backoff import NoBackoff
from redis.retry import Retry

from countwise_api.metrics import REDIS_ERRORS

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.25
PAUSE_SECONDS = 1.0


class RedisLink:
    def __init__(self, url: SecretStr) -> None:
        self.client = redis.Redis.from_url(
            url.get_secret_value(),
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self._down = False
        self._next_try = 0.0

    def attempt[T](self, command: Callable[[], T]) -> T | None:
        """The command's result, or None if Redis is down or refuses it."""
        if self._down:
            if time.monotonic() < self._next_try:
                return None
            self._pause()  # so that one request probes, and the others don't wait with it
        try:
            result = command()
        except redis.ResponseError:  # full, read-only, or a key of the wrong type
            REDIS_ERRORS.labels("refused").inc()
            return None
        except (redis.RedisError, OSError) as error:
            REDIS_ERRORS.labels("unreachable").inc()
            if not self._down:
                log.warning("Redis is not answering, so nothing is cached for now: %s", error)
            self._pause()
            self._down = True
            return None
        if self._down:
            self._down = False
            log.info("Redis is answering again")
        return result

    def _pause(self) -> None:
        self._next_try = time.monotonic() + PAUSE_SECONDS
