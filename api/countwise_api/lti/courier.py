"""Delivers stored scores. Every worker runs a courier, and the database shares out the work."""

import logging
import threading
import time
from contextlib import suppress
from http import HTTPStatus

from pylti1p3.exception import LtiServiceException
from sqlalchemy import select, update
from sqlalchemy.exc import SQLAlchemyError

from countwise_api.lti.gradebook import Gradebooks
from countwise_api.lti.outbound import cause_of
from countwise_api.lti.seals import DAY, HOUR, MINUTE
from countwise_api.lti.tables import PlacedQuiz, Platform, Score
from countwise_api.lti.tool import Tool

log = logging.getLogger(__name__)

POLL_SECONDS = 5
FIRST_PAUSE = MINUTE  # longer than a try takes, so that no other worker joins in
LONGEST_PAUSE = HOUR
PATIENCE = 30 * DAY


class Courier:
    def __init__(self, tool: Tool) -> None:
        self._sessions = tool.sessions
        self._gradebooks = Gradebooks(tool)
        self._woken = threading.Event()
        self._closed = False
        threading.Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        self.wake()

    def _run(self) -> None:
        while not self._closed:
            self._woken.clear()
            with suppress(SQLAlchemyError):  # the database link reports an outage
                while not self._closed and (claimed := self._claim()):
                    self._deliver(*claimed)
            self._woken.wait(POLL_SECONDS)

    def _claim(self) -> tuple[Score, PlacedQuiz, Platform] | None:
        """Books the next try before making this one, so a worker that dies loses nothing."""
        now = time.time()
        due = select(Score).where(Score.due_at <= now).order_by(Score.tries, Score.due_at)
        with self._sessions.begin() as session:
            # On SQLite the transaction itself is the lock.
            score = session.scalar(due.limit(1).with_for_update(skip_locked=True))
            if not score:
                return None
            score.due_at = now + min(FIRST_PAUSE * 2**score.tries, LONGEST_PAUSE)
            score.tries += 1
            quiz = session.get_one(PlacedQuiz, score.quiz_id)
            return score, quiz, session.get_one(Platform, quiz.platform_id)

    def _deliver(self, score: Score, quiz: PlacedQuiz, platform: Platform) -> None:
        outcome: dict[str, object]
        try:
            self._gradebooks.send(platform, score, len(quiz.items))
            outcome = {"delivered_at": time.time(), "due_at": None, "failure": None}
        except Exception as error:  # no reply, however odd, may end the thread
            outcome = {"failure": cause_of(error)}
            log.warning("A score did not reach %s: %s", platform.name, outcome["failure"])
            if _has_newer_grade(error) or time.time() - score.marked_at > PATIENCE:
                outcome["due_at"] = None
        with self._sessions.begin() as session:
            session.execute(update(Score).where(Score.id == score.id).values(outcome))


def _has_newer_grade(error: Exception) -> bool:
    return (
        isinstance(error, LtiServiceException) and error.response.status_code == HTTPStatus.CONFLICT
    )
