"""What the benchmarks work on, how they time it, and the rows that they report."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Literal, NamedTuple

from more_itertools import constrained_batches

import countwise
from countwise_shared.results import NounReading

Unit = Literal["ms", "s", "MB", "words/s", "requests/s"]

SAMPLE_SENTENCES = 200
ESSAY_CHARACTERS = 2_000


@dataclass(frozen=True)
class Workload:
    lines: list[str]
    """Distinct sentences."""
    peer: str | None
    """A command that corrects lines."""
    requests: int
    """How many the memory benchmark sends."""

    @property
    def words(self) -> int:
        return words_in(self.lines)

    @property
    def sample(self) -> list[str]:
        return self.lines[:: max(1, len(self.lines) // SAMPLE_SENTENCES)]

    @cached_property
    def nouns(self) -> dict[str, NounReading]:
        """The most instructive noun of each sample sentence that has one."""
        read = ((line, countwise.countability(line)) for line in self.sample)
        return {line: found.nouns[found.focus] for line, found in read if found.focus is not None}

    def texts(self, characters: int = ESSAY_CHARACTERS) -> list[str]:
        """The lines run together into texts of up to this length."""
        batches = constrained_batches(
            self.lines, characters, get_len=lambda line: len(line) + 1, strict=False
        )
        return [" ".join(batch) for batch in batches]


class Row(NamedTuple):
    """A target bounds the ratio, or the figure itself where there is nothing to compare it with."""

    path: str
    figure: float
    unit: Unit
    against: tuple[str, float] | None = None
    at_least: float | None = None
    at_most: float | None = None

    def cells(self) -> tuple[str, ...]:
        judged = self.figure / self.against[1] if self.against else self.figure
        suffix = "×" if self.against else f" {self.unit}"
        target = ""
        if self.at_least is not None:
            target = f"≥ {self.at_least:g}{suffix}" + ", missed" * (judged < self.at_least)
        if self.at_most is not None:
            target = f"≤ {self.at_most:g}{suffix}" + ", missed" * (judged > self.at_most)
        against = f"{self.against[0]}: {_rounded(self.against[1])}" if self.against else ""
        ratio = f"{judged:.2f}×" if self.against else ""
        return self.path, f"{_rounded(self.figure)} {self.unit}", against, ratio, target


def _rounded(figure: float) -> str:
    return (
        f"{figure:,.0f}" if figure >= 100 else f"{figure:.1f}" if figure >= 1 else f"{figure:.2f}"
    )


def words_in(lines: Iterable[str]) -> int:
    return sum(len(line.split()) for line in lines)


def seconds[T](work: Callable[[T], object], given: T) -> float:
    start = time.perf_counter()
    work(given)
    return time.perf_counter() - start


def medians[T](inputs: Iterable[T], *works: Callable[[T], object]) -> list[float]:
    """Each work's median milliseconds. They take turns, so that a slow spell hits them alike."""
    timings = [[seconds(work, given) for work in works] for given in inputs]
    return [1000 * median(column) for column in zip(*timings, strict=True)]
