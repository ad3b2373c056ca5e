"""Each worker keeps every key's hash in memory, so no request waits on the database for one."""

import limits
from sqlalchemy.orm import Session

from countwise_api.access.callers import OPERATOR, Caller
from countwise_api.access.keys import all_keys, digest_of
from countwise_shared.settings import Settings


class Keyring:
    def __init__(self, settings: Settings) -> None:
        self._default_limit = settings.rate_limit
        own_keys = filter(None, (settings.api_key, settings.bot_key))
        self._own = {digest_of(key.get_secret_value()): OPERATOR for key in own_keys}
        self._issued: dict[str, Caller] = {}
        self.loaded = False
        self.ever_issued = False

    def holder_of(self, secret: str) -> Caller | None:
        digest = digest_of(secret)
        return self._own.get(digest) or self._issued.get(digest)

    def read(self, session: Session) -> None:
        keys = all_keys(session)
        self._issued = {
            key.digest: Caller(key.id, limits.parse(key.rate_limit or self._default_limit))
            for key in keys
            if not key.revoked_at
        }
        self.ever_issued = bool(keys)
        self.loaded = True
