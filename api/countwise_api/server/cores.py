"""How the server spreads over cores: one for each worker, and two if it is told no number."""

from countwise_shared.settings import Settings

DEFAULT_CORES = 2


def process_count(settings: Settings) -> int:
    # Without Redis, a second worker would have a cache and rate limits of its own.
    return settings.workers or (DEFAULT_CORES if settings.redis_url else 1)


def engine_threads(settings: Settings) -> int:
    """For each worker's short texts. Threads overlap only inside the tagger, unlike processes."""
    return (settings.workers or DEFAULT_CORES) // process_count(settings)
