"""Connections that give up soon, and never put stored values in an error message."""

import sqlite3
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping, TransactionStatus
from sqlalchemy import URL, Engine, create_engine, event, make_url

from countwise_shared.settings import Settings

WAIT_SECONDS = 10
CONNECT_SECONDS = 3


def connect(settings: Settings, answer_seconds: float | None = None) -> Engine:
    """`answer_seconds` is how long PostgreSQL may take over one statement."""
    if settings.database_url:
        return _postgresql(make_url(settings.database_url.get_secret_value()), answer_seconds)
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _sqlite(URL.create("sqlite", database=str(settings.data_dir / "countwise.sqlite3")))


def is_away(settings: Settings) -> bool:
    """Is PostgreSQL stopped, starting, hung or out of reach? Not if it only refuses a password."""
    if not settings.database_url:
        return False
    engine = connect(settings)
    _, parameters = engine.dialect.create_connect_args(engine.url)
    address = {name: parameters.get(name) for name in ("host", "hostaddr", "port", "user")}
    ping = PGconn.ping(make_conninfo("", **address, connect_timeout=CONNECT_SECONDS).encode())
    return ping in (Ping.REJECT, Ping.NO_RESPONSE)


def _postgresql(url: URL, answer_seconds: float | None) -> Engine:
    class Impatient(psycopg.Connection[Any]):
        """The kernel of a hung server still acknowledges packets, so no TCP time-out comes."""

        def wait(self, *args: Any, **kwargs: Any) -> Any:
            try:
                return super().wait(*args, **{"timeout": answer_seconds, **kwargs})
            except psycopg.OperationalError:
                if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                    self.pgconn.finish()  # its answer is still due, so it can't be used again
                raise

    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        hide_parameters=True,
        pool_pre_ping=True,
        pool_timeout=answer_seconds or WAIT_SECONDS,
        connect_args={"connect_timeout": CONNECT_SECONDS, "tcp_user_timeout": WAIT_SECONDS * 1000},
    )
    event.listen(
        engine, "do_connect", lambda _, __, args, kwargs: Impatient.connect(*args, **kwargs)
    )
    return engine


def _sqlite(url: URL) -> Engine:
    engine = create_engine(
        url, hide_parameters=True, pool_timeout=WAIT_SECONDS, connect_args={"timeout": WAIT_SECONDS}
    )
    event.listen(engine, "connect", _configure_sqlite)
    # Taking the write lock at once makes transactions queue. Taken midway, it makes one fail.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver must not begin transactions of its own
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
