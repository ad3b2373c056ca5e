"""What one worker's requests share."""

from typing import cast

from flask import current_app

import countwise
from countwise_api.access.keyring import Keyring
from countwise_api.access.rate_limits import RateLimiter
from countwise_api.cache import open_cache
from countwise_api.database.link import DatabaseLink
from countwise_api.lti.courier import Courier
from countwise_api.lti.tool import Tool
from countwise_api.redis_link import RedisLink
from countwise_api.server.cores import engine_threads
from countwise_api.workload import Workload
from countwise_shared.settings import Settings


class Resources:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.model_version = countwise.model_version()
        self.redis = RedisLink(settings.redis_url) if settings.redis_url else None
        self.cache = open_cache(self.redis)
        self.rate_limiter = RateLimiter(self.redis)
        self.workload = Workload(engine_threads(settings), settings.queue)
        self.keyring = Keyring(settings)
        self.database = DatabaseLink(settings, self.keyring.read)
        self.sessions = self.database.sessions
        self.lti = Tool(settings.lti_url, self.sessions) if settings.lti_url else None
        self.courier = Courier(self.lti) if self.lti else None

    def close(self) -> None:
        if self.courier:
            self.courier.close()
        self.workload.close()
        self.database.close()
        if self.redis:
            self.redis.client.close()


def resources() -> Resources:
    return cast(Resources, current_app.extensions["countwise"])
