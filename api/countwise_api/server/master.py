"""The gunicorn master: loads the models once, then forks workers that share them."""

import ctypes
import gc
import logging
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger
from pydantic import SecretStr

from countwise_api.access.keys import new_secret
from countwise_api.database.connection import is_away
from countwise_api.database.schema import migrate
from countwise_api.server.bot import BotProcess
from countwise_api.server.cores import process_count
from countwise_shared.logs import configure_logging
from countwise_shared.settings import Settings

log = logging.getLogger(__name__)

SPARE_THREADS = 32  # for cache hits, health checks and refusals while both queues are full
M_ARENA_MAX = -8  # from malloc.h
LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# A thread doesn't survive the fork, and a worker that then waits for it hangs or aborts.
NO_LIBRARY_THREADS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


def serve(settings: Settings) -> None:
    if settings.telegram_token:
        settings = settings.model_copy(update={"bot_key": SecretStr(new_secret())})
    configure_logging(settings)
    if not is_away(settings):  # otherwise the workers migrate it when it is back
        migrate(settings)

    master = os.getpid()
    # Libraries read these variables on import, so the imports below must come after.
    metrics_folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp("-countwise")
    os.environ.update(NO_LIBRARY_THREADS)
    if platform.libc_ver()[0] == "glibc":  # whose heap for each thread would waste 50 MB a worker
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    # spaCy imports PyTorch wherever it is installed, which would waste a second and 200 MB.
    sys.modules.setdefault("torch", None)  # type: ignore[arg-type]
    try:
        import countwise
        from countwise_api.app import create_app

        countwise.load()
        gc.freeze()  # or each worker's collector would touch, and so copy, the models' pages
        sys.setswitchinterval(0.001)  # a short request waits this long for an essay at each turn
        Master(Application(settings, create_app), settings).run()
    finally:
        if os.getpid() == master:  # workers leave through here too
            shutil.rmtree(metrics_folder)


class Application(BaseApplication):
    def __init__(self, settings: Settings, create_app: Callable[[Settings], Flask]) -> None:
        self._settings, self._create_app = settings, create_app
        super().__init__()

    def load_config(self) -> None:
        settings = self._settings
        options = {
            "bind": _authority(settings.host, settings.port),
            "workers": process_count(settings),
            "worker_class": "countwise_api.server.worker.Worker",
            "threads": 2 * settings.queue + SPARE_THREADS,
            "worker_connections": 2 * settings.queue + 1000,
            "keepalive": 75,  # longer than clients and nginx keep an idle connection
            "forwarded_allow_ips": "",  # COUNTWISE_TRUSTED_PROXIES alone decides whom to trust
            "control_socket_disable": True,
            "logger_class": RedactedLogger,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return self._create_app(self._settings)


class RedactedLogger(Logger):
    def setup(self, cfg: Any) -> None:
        self.error_log = logging.getLogger("gunicorn")  # which goes to the redacting handler


class Master(Arbiter):
    def __init__(self, application: Application, settings: Settings) -> None:
        self._url = "http://" + _authority(
            LOOPBACK_FOR.get(settings.host, settings.host), settings.port
        )
        self._bot = BotProcess(self._url, settings.bot_key) if settings.bot_key else None
        super().__init__(application)

    def start(self) -> None:
        super().start()
        log.info("Countwise is at %s, and its API's reference at %s/docs", self._url, self._url)

    def manage_workers(self) -> None:
        """Gunicorn calls this every second."""
        super().manage_workers()
        if self._bot:
            self._bot.keep_running()

    def stop(self, graceful: bool = True) -> None:
        if self._bot:
            self._bot.stop()  # first, since it needs the API to finish its replies
        super().stop(graceful)


def _authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
