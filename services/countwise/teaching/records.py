"""A sentence with all that teaching needs worked out, so that serving it takes no parse."""

from dataclasses import dataclass

from countwise_shared.results import Kind, Reading
from countwise_shared.teaching import ExerciseType, Level, Topic

type Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Scored:
    text: str
    reading: Reading | None
    """None where either fits."""
    probability: float
    noun: Span
    cues: tuple[Span, ...]

    @property
    def merit(self) -> float:
        """A good example has a strong cue and is short (Nagata, section 5.3)."""
        clarity = {"countable": self.probability, "uncountable": 1 - self.probability}
        balance = 1 - abs(2 * self.probability - 1)
        return clarity.get(self.reading or "", balance) - 0.03 * len(self.text.split())


@dataclass(frozen=True, slots=True)
class Gap:
    """A place where the written words are right and each of `wrong` is clearly not."""

    types: tuple[ExerciseType, ...]
    kind: Kind
    span: Span
    """Empty where the answer is "no article"."""
    wrong: tuple[str, ...]
    """A find-the-error question uses the first."""
    reason: str
    values: dict[str, str]
    """For the reason's message."""


@dataclass(frozen=True, slots=True)
class Worked:
    """A sentence, and the questions that one of its nouns allows."""

    text: str
    lemma: str
    gaps: tuple[Gap, ...]
    cuts: tuple[int, ...]
    """Where a find-the-error question splits the sentence."""
    level: Level | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One meaning of a noun. The entry for its ambiguous sentences has no reading."""

    reading: Reading | None
    gloss: str | None
    level: Level | None
    topics: tuple[Topic, ...]
    partitives: tuple[str, ...]
    examples: tuple[Scored, ...]
    worked: tuple[Worked, ...]
