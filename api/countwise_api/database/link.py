"""The database as a part that may fail: while it is down, no request waits for it."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.orm import Session, sessionmaker

from countwise_api.database.connection import connect
from countwise_api.database.schema import upgrade
from countwise_shared.settings import Settings

log = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
CHECK_ANSWER_SECONDS = 2
REQUEST_ANSWER_SECONDS = 5
FIRST_CHECK_SECONDS = 10  # gunicorn kills a worker that takes 30 to start


class DatabaseDownError(SQLAlchemyError):
    pass


class DatabaseLink:
    """Migrates the database once it answers, and from then on checks it by calling `read`."""

    def __init__(self, settings: Settings, read: Callable[[Session], None]) -> None:
        self._settings, self._read = settings, read
        self._for_requests = connect(settings, REQUEST_ANSWER_SECONDS)
        # A pool of its own, so that a crowd of requests is not taken for an outage.
        self._for_checks = connect(settings, CHECK_ANSWER_SECONDS)
        self.sessions: sessionmaker[Session] = sessionmaker(
            self._for_requests, class_=_Session, expire_on_commit=False, link=self
        )
        self.answers = False
        self._migrated = False
        self._checking = threading.Lock()
        self._checked, self._closed = threading.Event(), threading.Event()
        threading.Thread(target=self._keep_checking, daemon=True).start()
        self._checked.wait(FIRST_CHECK_SECONDS)

    def check(self) -> None:
        with self._checking:
            answered, first = self.answers, not self._checked.is_set()
            try:
                if not self._migrated:
                    upgrade(self._settings)
                    self._migrated = True
                with Session(self._for_checks) as session:
                    self._read(session)
            except Exception as error:  # if this thread ended, a revoked key would work for good
                self.answers = False
                if answered or first:
                    cause = error.orig if isinstance(error, DBAPIError) else error
                    log.warning("The database is not answering, so nothing is stored: %s", cause)
            else:
                self.answers = True
                if not (answered or first):
                    log.info("The database is answering again")
            self._checked.set()

    def close(self) -> None:
        self._closed.set()
        self._for_requests.dispose()

    def _keep_checking(self) -> None:
        while not self._closed.is_set():
            self.check()
            self._closed.wait(CHECK_SECONDS)
        self._for_checks.dispose()


class _Session(Session):
    def __init__(self, link: DatabaseLink, **options: Any) -> None:
        super().__init__(**options)
        self._link = link

    def get_bind(self, *args: Any, **kwargs: Any) -> Engine | Connection:
        """Every statement passes here. Waiting would use up the threads that correction needs."""
        if not self._link.answers:
            raise DatabaseDownError
        return super().get_bind(*args, **kwargs)
