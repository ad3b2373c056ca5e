"""Gunicorn's threaded worker, guarded against clients that go silent."""

import logging
import socket
import struct
from contextlib import suppress
from typing import Any

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import ThreadWorker

STALL_SECONDS = 15
_TIMEVAL = struct.pack("ll", STALL_SECONDS, 0)


class Worker(ThreadWorker):
    def init_process(self) -> None:
        self.log.error_log.addFilter(_is_no_stall)
        super().init_process()

    def handle(self, conn: Any) -> Any:
        # Gunicorn reads and writes with no time limit, and clears any that Python sets. A phone
        # that loses its signal in the middle of a request would keep this thread for good.
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            conn.sock.setsockopt(socket.SOL_SOCKET, option, _TIMEVAL)
        stays_open = super().handle(conn)
        if not stays_open:
            # Gunicorn gives the client 2 s to hang up, on the thread that accepts all requests.
            # Waiting here instead leaves it nothing to wait for.
            with suppress(OSError):
                close_graceful(conn.sock.dup())
                conn.sock.shutdown(socket.SHUT_RD)
        return stays_open


def _is_no_stall(record: logging.LogRecord) -> bool:
    return not (record.exc_info and record.exc_info[0] is BlockingIOError)
