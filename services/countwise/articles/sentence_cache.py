"""Checked sentences, kept so that a resubmitted essay pays only for what changed."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Protocol

from cachetools import TTLCache
from pydantic import TypeAdapter

from countwise.articles.sentence_check import Checked, InContext, Options, check_sentences

OWN_BYTES = 4_000_000
ENTRY_OVERHEAD_BYTES = 400
LIFETIME_SECONDS = 3600

_CHECKED = TypeAdapter(Checked)


class Store(Protocol):
    """It may forget an entry, but never gives a wrong one."""

    def get_many(self, keys: Sequence[str]) -> list[bytes | None]: ...

    def put_many(self, entries: Mapping[str, bytes]) -> None: ...


class MemoryStore:
    def __init__(self, size: int, lifetime: float) -> None:
        self._entries: TTLCache[str, bytes] = TTLCache(size, lifetime, getsizeof=_weight)
        self._lock = Lock()

    def get_many(self, keys: Sequence[str]) -> list[bytes | None]:
        with self._lock:
            return [self._entries.get(key) for key in keys]

    def put_many(self, entries: Mapping[str, bytes]) -> None:
        with self._lock:
            self._entries.update(
                (key, value)
                for key, value in entries.items()
                if _weight(value) <= self._entries.maxsize
            )


def _weight(value: bytes) -> int:
    return len(value) + ENTRY_OVERHEAD_BYTES


_OWN = MemoryStore(OWN_BYTES, LIFETIME_SECONDS)
_store: ContextVar[Store] = ContextVar("store", default=_OWN)


@contextmanager
def sentences_kept_in(store: Store) -> Iterator[None]:
    """Use this store instead of the process's own. It must serve one version of the models."""
    token = _store.set(store)
    try:
        yield
    finally:
        _store.reset(token)


def recall_or_check(sentences: Sequence[InContext], options: Options) -> list[Checked]:
    store = _store.get()
    keys = {sentence: _key(sentence, options) for sentence in sentences}
    entries = zip(keys, store.get_many(list(keys.values())), strict=True)
    checked = {sentence: _CHECKED.validate_json(entry) for sentence, entry in entries if entry}
    if new := [sentence for sentence in keys if sentence not in checked]:
        checked |= zip(new, check_sentences(new, options), strict=True)
        store.put_many({keys[sentence]: _CHECKED.dump_json(checked[sentence]) for sentence in new})
    return [checked[sentence] for sentence in sentences]


def _key(sentence: InContext, options: Options) -> str:
    return hashlib.sha256(ascii((sentence, options)).encode()).hexdigest()
