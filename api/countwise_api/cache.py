"""Finished replies and checked sentences, kept in Redis or in the worker's memory."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from typing import cast

from pydantic_core import to_json

from countwise.articles.sentence_cache import MemoryStore, Store
from countwise_api.redis_link import RedisLink

LIFETIME_SECONDS = 12 * 3600
MEMORY_BYTES = 32_000_000
CHECKSUM_BYTES = 4


def open_cache(link: RedisLink | None) -> Store:
    return RedisStore(link) if link else MemoryStore(MEMORY_BYTES, LIFETIME_SECONDS)


class RedisStore:
    """An entry starts with a checksum of its key and value, so a damaged one is a miss."""

    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        found = cast(
            list[bytes | None] | None, self._link.attempt(lambda: self._link.client.mget(keys))
        )
        return list(map(_intact, keys, found or [None] * len(keys), strict=False))

    def put_many(self, entries: Mapping[str, bytes]) -> None:
        commands = self._link.client.pipeline(transaction=False)
        for key, value in entries.items():
            commands.set(key, _checksum(key, value) + value, ex=LIFETIME_SECONDS)
        self._link.attempt(commands.execute)


class Shelf:
    """The part of a store that holds one kind of entry within one scope. Its names hold no text."""

    def __init__(self, store: Store, kind: str, scope: Sequence[str]) -> None:
        self._store, self._kind, self._scope = store, kind, to_json(scope)

    def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        return self._store.get_many([self._name(key) for key in keys])

    def put_many(self, entries: Mapping[str, bytes]) -> None:
        self._store.put_many({self._name(key): value for key, value in entries.items()})

    def _name(self, key: str) -> str:
        return f"countwise:{self._kind}:{hashlib.sha256(self._scope + key.encode()).hexdigest()}"


def _intact(key: str, entry: bytes | None) -> bytes | None:
    if entry and entry[:CHECKSUM_BYTES] == _checksum(key, value := entry[CHECKSUM_BYTES:]):
        return value
    return None


def _checksum(key: str, value: bytes) -> bytes:
    return zlib.crc32(value, zlib.crc32(key.encode())).to_bytes(CHECKSUM_BYTES)
