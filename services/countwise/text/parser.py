"""Tags and dependencies from the shipped spaCy pipeline."""

from collections.abc import Iterable, Iterator
from functools import cache
from threading import Lock

import spacy
from cachetools import TTLCache
from more_itertools import constrained_batches
from spacy.language import Language

from countwise.store import DATA
from countwise.text.sentence import Sentence, sentences_of

FOLDER = "parser"
# Texts parse quicker together, but other threads wait for the whole batch.
BATCH_CHARACTERS = 1_000

_lock = Lock()
# A sentence is often corrected, read and drawn in turn.
RECENT: TTLCache[str, list[Sentence]] = TTLCache(maxsize=128, ttl=60)


@cache
def pipeline() -> Language:
    return spacy.load(DATA / FOLDER)


def parse(text: str) -> list[Sentence]:
    return next(parse_each([text]))


def parse_each(texts: Iterable[str]) -> Iterator[list[Sentence]]:
    for batch in constrained_batches(texts, BATCH_CHARACTERS, strict=False):
        with _lock:
            parsed = {text: found for text in batch if (found := RECENT.get(text))}
            if new := [text for text in batch if text not in parsed]:
                # The zone keeps users' words out of the vocabulary, and only one may be open.
                with pipeline().memory_zone():
                    parsed |= zip(new, map(sentences_of, pipeline().pipe(new)), strict=True)
            RECENT.update(parsed)
        yield from (parsed[text] for text in batch)
