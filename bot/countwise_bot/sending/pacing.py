"""Keeps every request within Telegram's flood limits, and repeats one that failed on the way.

The library's `AIORateLimiter` has no limit for a private chat, and a 429 in one chat pauses all.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from telegram.error import BadRequest, NetworkError, RetryAfter
from telegram.ext import BaseRateLimiter

log = logging.getLogger(__name__)


class Limit(NamedTuple):
    messages: int
    seconds: float


CHAT = Limit(3, 3)
"""One a second, in short bursts, so that a text and its graph go out together."""
GROUP = Limit(20, 60)
OVERALL = Limit(30, 1)
RETRY_PAUSES = (0.5, 1, 2, 4, 8, 15, 30, 60)


class Pacer(BaseRateLimiter[None]):
    def __init__(self, speed: float = 1) -> None:
        self._speed = speed
        self._slots: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def process_request[Result](
        self,
        callback: Callable[..., Coroutine[Any, Any, Result]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: None,
    ) -> Result:
        request = partial(callback, *args, **kwargs)
        if endpoint == "sendChatAction":
            return await request()
        chat_id = data.get("chat_id")
        if chat_id is None or endpoint.startswith("get"):
            return await self._persist(request, endpoint)
        async with self._turns.setdefault(chat_id, asyncio.Lock()):
            return await self._persist(partial(self._pace, request, int(chat_id)), endpoint)

    async def _persist[Result](
        self, request: Callable[[], Awaitable[Result]], endpoint: str
    ) -> Result:
        """A request that timed out may have arrived. A reply twice is better than none."""
        pauses = iter(RETRY_PAUSES)
        while True:
            try:
                return await request()
            except RetryAfter as error:
                pause = _seconds_to_wait(error)
            except BadRequest:  # The library counts it as a NetworkError.
                raise
            except NetworkError as error:
                if not (pause := next(pauses, 0)):
                    raise
                log.warning("%s failed (%s). Trying again in %g s.", endpoint, error, pause)
            await asyncio.sleep(pause / self._speed)

    async def _pace[Result](self, request: Callable[[], Awaitable[Result]], chat_id: int) -> Result:
        async with AsyncExitStack() as slots:
            if chat_id < 0:
                await slots.enter_async_context(self._slot(GROUP, chat_id))
            await slots.enter_async_context(self._slot(CHAT, chat_id))
            # Taken last, so that a chat that has to wait holds nothing that others need.
            await slots.enter_async_context(self._slot(OVERALL, None))
            return await request()

    @asynccontextmanager
    async def _slot(self, limit: Limit, chat_id: int | None) -> AsyncIterator[None]:
        """A slot is free again a whole period after its answer, however slow the network was."""
        slots = self._slots.setdefault((limit, chat_id), asyncio.Semaphore(limit.messages))
        await slots.acquire()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(limit.seconds / self._speed, slots.release)

    async def initialize(self) -> None:
        """Nothing to set up."""

    async def shutdown(self) -> None:
        """Nothing to release."""


def _seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after  # The library is changing this from a number to a timedelta.
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
