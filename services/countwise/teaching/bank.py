"""The example bank, as `countwise train bank` compiles it from data/bank/*.toml."""

import lzma
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter

from countwise.countability.nouns import Noun, clean_word, find_noun, noun_of
from countwise.store import DATA
from countwise.teaching.records import Entry
from countwise.text.english import WORD
from countwise_shared.results import Reading
from countwise_shared.teaching import Level

FILE = "bank.json.xz"
LEVELS: tuple[Level, ...] = get_args(Level)
READINGS: tuple[Reading, ...] = get_args(Reading)


@dataclass(frozen=True)
class Bank:
    nouns: dict[str, tuple[Entry, ...]]

    @staticmethod
    def load(folder: Path) -> Bank:
        return TypeAdapter(Bank).validate_json(lzma.decompress((folder / FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(lzma.compress(TypeAdapter(Bank).dump_json(self)))


@cache
def bank() -> Bank:
    return Bank.load(DATA)


@cache
def names() -> frozenset[str]:
    """Words such as "tom" that the bank has only with a capital inside a sentence."""
    texts = [s.text for entries in bank().nouns.values() for e in entries for s in e.examples]
    words = {word for text in texts for word in WORD.findall(text)[1:]}
    return frozenset({word.lower() for word in words} - words)


def entries_of(lemma: str) -> tuple[Entry, ...]:
    return bank().nouns.get(lemma, ())


def look_up(word: str) -> Noun:
    """The bank's own heading comes first, since "glasses" and "manners" are not just plurals."""
    cleaned = clean_word(word)
    return noun_of(cleaned) if cleaned in bank().nouns else find_noun(word)


def readings_of(noun: Noun) -> tuple[Reading, ...]:
    """The readings worth teaching: the bank's, or else those that the noun's class allows."""
    if listed := {entry.reading for entry in entries_of(noun.lemma)}:
        return tuple(reading for reading in READINGS if reading in listed)
    if noun.noun_class in ("countable", "singular only", "plural only"):
        return ("countable",)
    return ("uncountable",) if noun.noun_class == "uncountable" else READINGS


def levels_below(level: Level | None, wanted: Level | None) -> int:
    """Negative when `level` is too hard. What has no level suits everyone."""
    return LEVELS.index(wanted) - LEVELS.index(level) if level and wanted else 0
