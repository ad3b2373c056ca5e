"""The way from a view to the engine: the cache first, then a place in the queue."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from importlib.metadata import version

from flask import Response
from pydantic import BaseModel
from pydantic_core import to_json

from countwise.articles.sentence_cache import sentences_kept_in
from countwise_api.access.guard import caller
from countwise_api.cache import Shelf
from countwise_api.metrics import CACHE_LOOKUPS
from countwise_api.resources import resources

API_VERSION = version("countwise")


class Question:
    """One call on the engine. `inputs` name it and must hold all that its answer depends on."""

    def __init__(self, inputs: Sequence[object], work: Callable[[], BaseModel | bytes]) -> None:
        # With the caller in the scope, a hit can't reveal what another key's users have written.
        scope = API_VERSION, resources().model_version, caller().id
        self._replies = Shelf(resources().cache, "cache", scope)
        self._sentences = Shelf(resources().cache, "sentence", scope)
        self._key = to_json(inputs).decode()
        self._work = work

    def recall(self) -> bytes | None:
        (body,) = self._replies.get_many([self._key])
        CACHE_LOOKUPS.labels("miss" if body is None else "hit").inc()
        return body

    def work_out(self, executor: Executor) -> bytes:
        result = executor.submit(self._work_with_cached_sentences).result()
        body = result if isinstance(result, bytes) else result.model_dump_json().encode()
        self._replies.put_many({self._key: body})
        return body

    def _work_with_cached_sentences(self) -> BaseModel | bytes:
        with sentences_kept_in(self._sentences):
            return self._work()


def answer(
    inputs: Sequence[object],
    work: Callable[[], BaseModel | bytes],
    *,
    characters: int = 0,
    media_type: str = "application/json",
) -> Response:
    """The cached reply, or else `work`'s, which runs on another thread outside the request."""
    question = Question(inputs, work)
    if (body := question.recall()) is not None:
        return reply(body, hit=True, media_type=media_type)
    with resources().workload.place(characters) as executor:
        return reply(question.work_out(executor), hit=False, media_type=media_type)


def in_turn[T](work: Callable[[], T], characters: int) -> T:
    """Queue work whose result is not cached."""
    with resources().workload.place(characters) as executor:
        return executor.submit(work).result()


def reply(body: bytes | str, *, hit: bool, media_type: str = "application/json") -> Response:
    return Response(body, content_type=media_type, headers={"X-Cache": "hit" if hit else "miss"})
