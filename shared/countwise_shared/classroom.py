"""Requests and results for what is stored about groups and learners."""

from datetime import date
from typing import Annotated

from pydantic import Field, StrictBool

from countwise_shared.catalogue import Language
from countwise_shared.requests import Request
from countwise_shared.results import Kind, Result, Variety
from countwise_shared.teaching import Example, Item, Level, Period, QuizChoice

ID_CHARACTERS = 64
NAME_CHARACTERS = 200
GROUP_EXAMPLES = 500
QUESTIONS = 20
"""Telegram lets a bot post this many polls in a group at once."""
TEXT_MISTAKES = 1_000

Id = Annotated[str, Field(max_length=ID_CHARACTERS, pattern=r"^[A-Za-z0-9_-][A-Za-z0-9_.:@-]*$")]
# PostgreSQL's text can't hold a NUL.
Label = Annotated[str, Field(min_length=1, max_length=NAME_CHARACTERS, pattern=r"^[^\x00]+$")]


class LearnerSettings(Request):
    """In a change, what is left out stays as it is."""

    language: Language | None = None
    """Of messages. With none, each person gets their own."""
    level: Level | None = None
    """For examples and quizzes that name none."""
    variety: Variety = "any"
    hints: StrictBool = False
    """Mark the place of a mistake, and show the answer only on request."""
    graphs: StrictBool = True
    """Send a graph with each correction."""


class GroupSettings(LearnerSettings):
    """In a change, what is left out stays as it is."""

    graphs: StrictBool = False
    """Send a graph with each correction."""
    check_all: StrictBool = False
    """Check every message, without being asked."""


class GroupPath(Request):
    group: Id = Field(examples=["7B"])


class ExamplePath(GroupPath):
    example: Id = Field(examples=["9d4c0e7a51b2"])


class LearnerPath(Request):
    learner: Id = Field(examples=["aiko"])


class SourcePath(LearnerPath):
    source: Id = Field(examples=["essay-3"])
    """The caller's name for one text."""


class MistakePath(SourcePath):
    kind: Kind = Field(examples=["missing_article"])
    number: int = Field(ge=0, lt=TEXT_MISTAKES, examples=[0])
    """Which of the text's mistakes of this kind, from 0."""


class QuizPath(LearnerPath):
    quiz: Id = Field(examples=["3f2a9c41d07be658"])


class QuestionPath(QuizPath):
    question: Id = Field(examples=["5c1f09ab7e-93d2"])
    """The item's `id`."""


class MoveRequest(Request):
    to: Id
    """The group's new id."""


class SavedQuery(Request):
    lemma: Label | None = None


class SavedExample(Result):
    id: str
    lemma: str
    example: Example


class SavedExamples(Result):
    examples: list[SavedExample]
    """Newest first."""


class MistakesRequest(Request):
    kinds: list[Kind] = Field(max_length=TEXT_MISTAKES)
    """One for each mistake in the text."""


class Review(Result):
    kind: Kind
    mistakes: int
    due: date
    """When to practise this kind next."""


class Progress(Result):
    today: date
    """Days are counted in UTC."""
    newcomer: bool
    """True until the learner has made a mistake or answered a question."""
    period_days: int
    periods: list[Period]
    """Days while the record is short, then weeks. None without a mistake."""
    reviews: list[Review]
    """One for each kind of mistake made, commonest first."""


class Destination(Request):
    group: Id | None = None
    """The class. With none, the quiz is its maker's own practice."""
    thread: Id | None = None
    """Where in the class it goes, such as a forum topic."""


class DraftRequest(QuizChoice, Destination):
    """Of a `text`, only the questions are stored."""

    title: Label = "Countwise"
    count: int = Field(10, ge=1, le=QUESTIONS, strict=True)


class PollRequest(Request):
    poll: Id
    """The name under which answers to the question will come."""


class AnswerRequest(PollRequest):
    option: int = Field(ge=0, strict=True)
    name: Label
    """The learner, as the teacher's results should show them."""


class Score(Result):
    right: int
    answered: int


class Verdict(Score):
    """The learner's score in this quiz so far."""

    group: str | None
    finished: bool
    """True for the one answer that completes the quiz."""


class PupilScore(Score):
    name: str
    missed: list[int]
    """The indices of the questions answered wrongly."""


class Question(Result):
    item: Item
    poll: str | None
    """None until the question has been put."""
    votes: list[int]
    """For each option."""


class StoredQuiz(Result):
    id: str
    title: str
    group: str | None
    thread: str | None
    notice: str | None
    """Says why there are fewer questions than were asked for."""
    questions: list[Question]
    spares: int
    """How many more questions can be replaced."""
    pupils: list[PupilScore]
    """Best first."""


class QuizzesQuery(Request):
    limit: int = Field(10, ge=1, le=50)


class StoredQuizzes(Result):
    quizzes: list[StoredQuiz]
    """Those that have been put to a class, newest first."""
