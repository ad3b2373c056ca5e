"""Requests and results for examples, authoring help and exercises."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from countwise_shared.requests import Noun, Request, Text
from countwise_shared.results import (
    Cue,
    ImageFormat,
    Kind,
    NounClass,
    NounInfo,
    Reading,
    Result,
)

Level = Literal["A1", "A2", "B1", "B2", "C1"]
Topic = Literal[
    "animals", "arts", "body", "business", "clothes", "feelings", "food", "health", "home",
    "ideas", "language", "law", "leisure", "materials", "media", "money", "nature", "people",
    "places", "school", "science", "shopping", "society", "sport", "technology", "time",
    "travel", "weather", "work",
]  # fmt: skip
ExampleKind = Literal["typical", "ambiguous", "rare"]
ExerciseType = Literal["article", "quantifier", "partitive", "countability", "error"]
ExportFormat = Literal["gift", "moodle", "qti", "anki", "html"]

GAP = "____"
SENTENCE_CHARACTERS = 300
PAGE_EXAMPLES = 50
QUIZ_ITEMS = 100
QUIZ_NOUNS = 100
EXCLUDED_ITEMS = 2_000
CHART_PERIODS = 60

Sentence = Annotated[str, Field(min_length=1, max_length=SENTENCE_CHARACTERS)]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Title = Annotated[str, Field(min_length=1, max_length=200)]
Line = Annotated[str, Field(min_length=1, max_length=1_000)]


class Mark(Result):
    start: int
    end: int
    role: Literal["noun", "cue"]


class Example(Result):
    text: str
    reading: Reading
    """For an `ambiguous` example, where either fits: the one that the model leans to."""
    kind: ExampleKind
    probability: float = Field(ge=0, le=1)
    """Of the countable reading on context alone."""
    marks: list[Mark]
    """The noun and its cue words, in order and never overlapping."""
    gloss: str | None = None
    level: Level | None = None
    source: str
    """The credit to show with it."""


class Examples(Result):
    lemma: str
    noun_class: NounClass = Field(alias="class")
    examples: list[Example]
    """Best first. Unless one reading was asked for, the readings take turns."""
    next_offset: int | None
    """The `offset` that gives more, if there are more."""
    notice: str | None
    """Says why these are not quite what was asked for, or why there are none."""


class Meaning(Result):
    reading: Reading
    gloss: str
    level: Level
    topics: list[Topic]
    partitives: list[str]
    """Such as `a piece of`."""
    example: str


class NounCard(NounInfo):
    summary: str
    """One line: uncountable; some advice, a piece of advice; not “advices”."""
    say: list[str]
    avoid: list[str]
    meanings: list[Meaning]
    """Commonest first. None for a noun outside the bank."""


class TopicInfo(Result):
    name: Topic
    label: str
    nouns: int


class Topics(Result):
    topics: list[TopicInfo]


class ExampleCheck(Result):
    ok: bool
    lemma: str
    message: str
    example: Example | None
    """The sentence, scored and marked, when it is `ok`."""


class Candidate(Result):
    text: str
    probability: float = Field(ge=0, le=1)
    """Of the countable reading on context alone."""
    change: Literal["added", "swapped"]
    cue: str
    marks: list[Mark]


class Improvement(Result):
    lemma: str
    reading: Reading
    """The reading wanted."""
    probability: float = Field(ge=0, le=1)
    """Of the countable reading in the sentence as sent."""
    candidates: list[Candidate]
    """Best first. Each passes the threshold: 0.90 for countable, 0.10 for uncountable."""
    cues: list[Cue]
    """Words to try by hand."""
    message: str


class Item(Result):
    """A multiple-choice question with one right answer."""

    id: Name
    """The same question has the same id in every quiz and language."""
    type: ExerciseType
    kind: Kind
    """The kind of mistake that it practises."""
    instruction: Line
    text: Line
    """Gap-fills hold `____` once."""
    options: list[Line] = Field(min_length=2, max_length=6)
    answer: int = Field(ge=0, strict=True)
    """The index of the right option."""
    reason: Name
    """A stable name for the explanation, as in an edit."""
    explanation: Line
    solution: Line
    """The whole right sentence."""
    noun: Noun
    level: Level | None = None

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.answer >= len(self.options):
            raise ValueError("answer must be the index of an option")
        return self


class Quiz(Result):
    items: list[Item]
    seed: int
    notice: str | None
    """Says why there are fewer items than were asked for."""


class Rule(Result):
    kind: Kind
    title: str
    text: str
    wrong: str
    right: str


class ExamplesQuery(Request):
    reading: Reading | None = None
    kind: ExampleKind | None = None
    level: Level | None = None
    """This level or an easier one."""
    topic: Topic | None = None
    limit: int = Field(6, ge=1, le=PAGE_EXAMPLES)
    offset: int = Field(0, ge=0, le=10_000)


class ExampleRequest(Request):
    text: Sentence
    noun: Noun
    reading: Reading


class CheckRequest(Request):
    text: Sentence
    noun: Noun
    reading: Reading | None = None
    """Left out, it is taken from the sentence."""


class ImproveGraphRequest(ExampleRequest):
    format: ImageFormat = "png"


class CompareRequest(Request):
    first: Sentence
    second: Sentence
    noun: Noun | None = None
    """Left out, it is a noun that the two share."""
    format: ImageFormat = "png"


class ChartQuery(Request):
    format: ImageFormat = "png"


class QuizChoice(Request):
    """What a quiz is drawn from."""

    nouns: list[Noun] = Field([], max_length=QUIZ_NOUNS)
    topic: Topic | None = None
    text: Text | None = None
    """Cut the questions from this text instead of the bank."""
    level: Level | None = None
    """This level or an easier one."""
    types: list[ExerciseType] = Field([], max_length=20)
    kinds: list[Kind] = Field([], max_length=20)
    """Only questions that practise these kinds of mistake."""
    seed: int | None = Field(None, ge=0, le=2**53, strict=True)
    """The same seed gives the same quiz. Left out, one is drawn."""


class ExercisesRequest(QuizChoice):
    exclude: list[Name] = Field([], max_length=EXCLUDED_ITEMS)
    """Ids of questions to leave out, with any others cut from their sentences."""
    count: int = Field(10, ge=1, le=QUIZ_ITEMS, strict=True)
    format: Literal["json", ExportFormat] = "json"
    title: Title = "Countwise"


class ExportRequest(Request):
    items: list[Item] = Field(min_length=1, max_length=QUIZ_ITEMS)
    format: ExportFormat
    title: Title = "Countwise"


class RulePath(Request):
    kind: Kind = Field(examples=["missing_article"])


class RuleQuery(Request):
    reason: Name | None = None
    """An edit's or a question's. One without a rule of its own gets the kind's."""


class Period(Request):
    # Left to itself, pydantic would read a number as a Unix time.
    start: Annotated[date, BeforeValidator(lambda day: date.fromisoformat(str(day)))]
    counts: dict[Kind, Annotated[int, Field(ge=0, le=10**9, strict=True)]]


class ProgressRequest(Request):
    periods: list[Period] = Field(min_length=1, max_length=CHART_PERIODS)
    """Days or weeks, each with its mistakes by kind."""
    format: ImageFormat = "png"
