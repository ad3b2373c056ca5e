"""Engine work runs in two first-come queues, so that essays never stand in front of sentences."""

import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager

from werkzeug.exceptions import ServiceUnavailable

from countwise_shared import limits

SHORT_CHARACTERS = 1_000
BACKLOG_CHARACTERS = 4 * limits.TEXT_CHARACTERS


class Lane:
    def __init__(self, threads: int, places: int) -> None:
        self.executor = ThreadPoolExecutor(threads)
        self._places = places
        self._backlog: list[int] = []
        self._lock = threading.Lock()

    @contextmanager
    def place(self, characters: int) -> Iterator[Executor]:
        with self._lock:
            if len(self._backlog) >= self._places or sum(self._backlog) >= BACKLOG_CHARACTERS:
                raise ServiceUnavailable("The server is busy. Try again shortly.")
            self._backlog.append(characters)
        try:
            yield self.executor
        finally:
            with self._lock:
                self._backlog.remove(characters)


class Workload:
    def __init__(self, threads: int, places: int) -> None:
        self._short = Lane(threads=threads, places=places)
        self._long = Lane(threads=1, places=places)

    def place(self, characters: int) -> AbstractContextManager[Executor]:
        """A place in the queue for work of this size, or a 503 at once if there is none."""
        lane = self._short if characters <= SHORT_CHARACTERS else self._long
        # A batch submits one text at a time, so it holds the others up by one text at most.
        return lane.place(min(characters, limits.TEXT_CHARACTERS))

    def close(self) -> None:
        self._short.executor.shutdown()
        self._long.executor.shutdown()
