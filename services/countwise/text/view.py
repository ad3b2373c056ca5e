"""A rewritten text that remembers where each character came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self


class Swap(NamedTuple):
    start: int
    end: int
    text: str


def apply_swaps(text: str, swaps: Iterable[Swap]) -> str:
    """Swaps are in order and don't overlap."""
    parts: list[str] = []
    at = 0
    for swap in swaps:
        parts += text[at : swap.start], swap.text
        at = swap.end
    return "".join(parts) + text[at:]


@dataclass(frozen=True)
class View:
    source: str
    text: str
    starts: list[int]
    ends: list[int]
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`."""

    @classmethod
    def of(cls, source: str) -> Self:
        return cls(source, source, list(range(len(source))), list(range(1, len(source) + 1)))

    def swapped(self, swaps: list[Swap]) -> View:
        starts: list[int] = []
        ends: list[int] = []
        at = 0
        for swap in swaps:
            start, end = self.source_span(swap.start, swap.end)
            starts += self.starts[at : swap.start] + [start] * len(swap.text)
            ends += self.ends[at : swap.start] + [end] * len(swap.text)
            at = swap.end
        text = apply_swaps(self.text, swaps)
        return View(self.source, text, starts + self.starts[at:], ends + self.ends[at:])

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        if start < end:
            return self.starts[start], self.ends[end - 1]
        at = self.starts[start] if start < len(self.text) else len(self.source)
        return at, at

    def source_swaps(self, swap: Swap) -> list[Swap]:
        """A swap as it falls on the source, split around markup and line breaks, which stay."""
        start, end = swap.start, swap.end
        if not swap.text and self._must_stay(end - 1) and self.text[start - 1 : start] == " ":
            start, end = start - 1, end - 1  # take the space before the word instead
        runs: list[list[int]] = []
        for at in range(start, end):
            if self._must_stay(at):
                continue
            if runs and runs[-1][1] >= self.starts[at]:
                runs[-1][1] = self.ends[at]
            else:
                runs.append([self.starts[at], self.ends[at]])
        *cleared, last = runs or [list(self.source_span(start, start))]
        words = swap.text.split(" ")
        gaps = [at for at in range(start, end) if self._must_stay(at)]
        if len(words) == len(runs) == len(gaps) + 1:  # the kept breaks serve as the spaces
            return [Swap(a, b, word) for (a, b), word in zip(runs, words, strict=True)]
        return [*(Swap(a, b, "") for a, b in cleared), Swap(last[0], last[1], swap.text)]

    def _must_stay(self, at: int) -> bool:
        """Is this a space that stands for a line break or for markup?"""
        original = self.source[self.starts[at] : self.ends[at]]
        return self.text[at] == " " and ("<" in original or original.splitlines() != [original])
