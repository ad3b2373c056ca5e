"""Facts that a browser carries from one request to the next, signed so that it can't alter them.

They travel in forms and not in cookies, which a browser may deny to a page in an LMS's frame.
The browser can read them, so none that a pupil gets may hold an answer.
"""

import hashlib
import time
from typing import ClassVar

from itsdangerous import BadData, URLSafeSerializer
from pydantic import BaseModel
from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session, sessionmaker
from werkzeug.exceptions import Forbidden

from countwise_api.lti.tables import Spent

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Sealed(BaseModel):
    lifetime: ClassVar[int] = DAY
    refusal: ClassVar[str] = "This page has expired. Open the activity again from your course."


class SingleUse(Sealed):
    id: str


class Seals:
    def __init__(self, secret: str) -> None:
        self._serializer = URLSafeSerializer(
            secret, signer_kwargs={"digest_method": hashlib.sha256}
        )

    def seal(self, facts: Sealed) -> str:
        contents = [int(time.time()) + facts.lifetime, facts.model_dump(mode="json")]
        return self._serializer.dumps(contents, salt=type(facts).__name__)

    def open[Facts: Sealed](self, kind: type[Facts], token: str) -> Facts:
        try:
            expires_at, facts = self._serializer.loads(token, salt=kind.__name__)
        except BadData:
            raise Forbidden(kind.refusal) from None
        if expires_at <= time.time():
            raise Forbidden(kind.refusal)
        return kind.model_validate(facts)


def spend(sessions: sessionmaker[Session], facts: SingleUse) -> None:
    """Refuses all uses but the first, whichever workers they reach at whatever moment."""
    now = time.time()
    try:
        with sessions.begin() as session:
            # The extra hour is for a replica whose clock is behind.
            session.execute(delete(Spent).where(Spent.expires_at < now - HOUR))
            session.add(Spent(id=facts.id, expires_at=now + facts.lifetime))
    except IntegrityError:
        raise Forbidden(facts.refusal) from None


def refund(sessions: sessionmaker[Session], facts: SingleUse) -> None:
    with sessions.begin() as session:
        session.execute(delete(Spent).where(Spent.id == facts.id))
