"""What a check of one sentence yields, before it is put into the reader's language."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from countwise.text.view import Swap
from countwise_shared.results import Kind

APPLY_FROM = 0.62
SUGGEST_FROM = 0.47


@dataclass(frozen=True)
class Reason:
    name: str
    values: dict[str, str] = field(default_factory=dict)
    noun: str = ""
    """Set where the reason changes if this lemma was mentioned earlier in the text."""


@dataclass(frozen=True)
class Step:
    swap: Swap
    kind: Kind
    reason: Reason


@dataclass(frozen=True)
class Finding:
    """The steps that mend one phrase, in order."""

    steps: tuple[Step, ...]
    confidence: float
    alternatives: tuple[Swap, ...] = ()
    bar: float = APPLY_FROM
    """The confidence that it needs to be applied."""
    wording: tuple[str, str] = ("", "")
    """The whole phrase as written and as mended, for asking about it."""

    @property
    def applies(self) -> bool:
        return self.confidence >= self.bar

    @property
    def span(self) -> tuple[int, int]:
        return self.steps[0].swap.start, self.steps[-1].swap.end

    def shifted(self, by: int) -> Finding:
        return self.moved(lambda start, end: (start + by, end + by))

    def moved(self, place: Callable[[int, int], tuple[int, int]]) -> Finding:
        def move(swap: Swap) -> Swap:
            return Swap(*place(swap.start, swap.end), swap.text)

        steps = tuple(replace(step, swap=move(step.swap)) for step in self.steps)
        return replace(self, steps=steps, alternatives=tuple(map(move, self.alternatives)))
