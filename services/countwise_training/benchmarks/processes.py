"""Servers of the benchmarks' own, on loopback. They see none of the user's settings or data."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import redis

COUNTWISE = (sys.executable, "-m", "countwise_cli")
HOST = "127.0.0.1"
START_SECONDS = 120


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def environment(**settings: object) -> dict[str, str]:
    """This process's environment with the given Countwise settings and no others."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("COUNTWISE_")}
    given = {f"COUNTWISE_{k.upper()}": str(v) for k, v in settings.items() if v is not None}
    return inherited | given


@contextmanager
def running(
    command: Sequence[str], is_ready: Callable[[], object], **settings: object
) -> Iterator[psutil.Process]:
    with TemporaryDirectory() as folder, (Path(folder) / "log").open("w+") as log:
        env = environment(data_dir=folder, **settings)
        with subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log) as process:
            try:
                deadline = time.monotonic() + START_SECONDS
                while not _holds(is_ready):
                    if process.poll() is not None or time.monotonic() > deadline:
                        log.seek(0)
                        raise ChildProcessError(f"{' '.join(command)} didn't start:\n{log.read()}")
                    time.sleep(0.02)
                yield psutil.Process(process.pid)
            finally:
                process.terminate()


def _holds(check: Callable[[], object]) -> bool:
    with suppress(OSError, redis.ConnectionError):
        return bool(check())
    return False


class Call(NamedTuple):
    path: str
    body: dict[str, object] | None = None
    method: str | None = None


class Client:
    """One kept-open connection. httpx would take more of the processor than a cache hit does."""

    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection(HOST, port, timeout=START_SECONDS)

    def __call__(self, call: Call) -> bytes:
        body = None if call.body is None else json.dumps(call.body).encode()
        method = call.method or ("GET" if body is None else "POST")
        self._connection.request(method, call.path, body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        content = response.read()
        if response.status >= HTTPStatus.BAD_REQUEST:
            raise ConnectionError(f"{call.path} answered {response.status}: {content!r}")
        return content

    def close(self) -> None:
        self._connection.close()


@dataclass(frozen=True)
class Served:
    port: int
    process: psutil.Process
    send: Client
    redis: redis.Redis
    start_seconds: float

    def per_second(self, calls: Iterable[Call], clients: int) -> float:
        idle: SimpleQueue[Client] = SimpleQueue()

        def send(call: Call) -> None:
            client = idle.get()
            try:
                client(call)
            finally:
                idle.put(client)

        with ExitStack() as stack, ThreadPoolExecutor(clients) as pool:
            for _ in range(clients):
                idle.put(stack.enter_context(closing(Client(self.port))))
            start = time.perf_counter()
            return len(list(pool.map(send, calls))) / (time.perf_counter() - start)


@contextmanager
def served(workers: int = 1, command: Sequence[str] = (*COUNTWISE, "serve")) -> Iterator[Served]:
    """A server with an empty Redis."""
    if not (program := shutil.which("redis-server")):
        raise FileNotFoundError("This benchmark starts its own Redis. Install redis-server.")
    port, redis_port = free_port(), free_port()
    redis_command = (program, "--bind", HOST, "--port", str(redis_port), "--save", "")
    redis_url = f"redis://{HOST}:{redis_port}"

    def is_ready() -> bytes:
        with closing(Client(port)) as probe:
            return probe(Call("/readyz"))

    with redis.Redis.from_url(redis_url) as cache, running(redis_command, cache.ping):
        start = time.perf_counter()
        with (
            running(command, is_ready, port=port, workers=workers, redis_url=redis_url) as process,
            closing(Client(port)) as client,
        ):
            yield Served(port, process, client, cache, time.perf_counter() - start)
