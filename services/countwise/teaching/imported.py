"""A school's own examples, in one SQLite file in a folder that the caller names."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import get_args

from countwise.errors import InputError
from countwise.teaching.records import Scored
from countwise_shared.results import Reading

FILE = "examples.sqlite3"
FORMAT_VERSION = 1

_SCHEMA = """
CREATE TABLE IF NOT EXISTS example (
    lemma TEXT NOT NULL,
    text TEXT NOT NULL,
    reading TEXT,
    probability REAL NOT NULL,
    spans TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (lemma, text)
) WITHOUT ROWID"""
# `Scored.merit` in SQL, so that an index finds the best examples without reading the rest
_MERIT = """
CASE reading WHEN 'countable' THEN probability WHEN 'uncountable' THEN 1 - probability
    ELSE 1 - abs(2 * probability - 1) END
- 0.03 * (length(text) - length(replace(text, ' ', '')) + 1)"""
_INDEX = f"CREATE INDEX IF NOT EXISTS best ON example (lemma, reading, ({_MERIT}) DESC, text)"
_BEST = f"""
SELECT text, reading, probability, spans, source FROM example WHERE lemma = ? AND reading IS ?
ORDER BY ({_MERIT}) DESC, text LIMIT ?"""

type Credited = tuple[Scored, str]


@contextmanager
def _opened(folder: Path) -> Iterator[tuple[sqlite3.Connection, bool]]:
    """The connection, and whether the file has its table yet."""
    try:
        with closing(sqlite3.connect(folder / FILE, timeout=30)) as connection, connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version not in (0, FORMAT_VERSION):
                raise sqlite3.DatabaseError(f"its format is {version}, not {FORMAT_VERSION}")
            yield connection, version != 0
    except sqlite3.DatabaseError as error:
        advice = "If it is damaged, move it away and import again."
        raise InputError(
            "folder", f"The data folder's {FILE} can't be used: {error}. {advice}"
        ) from None


def imported_examples(folder: Path, lemma: str, most: int) -> list[Credited]:
    """The best `most` for each reading, and as many that allow either."""
    if not (folder / FILE).exists():
        return []
    with _opened(folder) as (connection, ready):
        readings = (*get_args(Reading), None) if ready else ()
        rows = [row for r in readings for row in connection.execute(_BEST, (lemma, r, most))]
    found = []
    for text, reading, probability, spans, source in rows:
        noun, *cues = map(tuple, json.loads(spans))
        found.append((Scored(text, reading, probability, noun, tuple(cues)), source))
    return found


def add_examples(folder: Path, examples: Iterable[tuple[str, Credited]]) -> int:
    """Store all or none. Returns how many were new."""
    rows = [
        (lemma, s.text, s.reading, s.probability, json.dumps([s.noun, *s.cues]), source)
        for lemma, (s, source) in examples
    ]
    folder.mkdir(parents=True, exist_ok=True)
    with _opened(folder) as (connection, ready):
        connection.execute("BEGIN IMMEDIATE")
        if not ready:
            connection.execute(_SCHEMA)
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        connection.execute(_INDEX)
        insert = "INSERT OR IGNORE INTO example VALUES (?, ?, ?, ?, ?, ?)"
        return connection.executemany(insert, rows).rowcount


def imports_version(folder: Path) -> int:
    """Changes with each import; for cache keys."""
    path = folder / FILE
    return path.stat().st_mtime_ns if path.exists() else 0
