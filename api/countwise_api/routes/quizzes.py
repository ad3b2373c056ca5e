"""The quizzes that one person makes: a teacher for a class, or a learner for practice."""

from collections.abc import Callable

from apiflask import APIBlueprint

from countwise_api.answers import in_turn
from countwise_api.classroom import quizzes, results
from countwise_api.classroom.store import Store, callers_store
from countwise_api.classroom.tables import Quiz
from countwise_api.language import translated
from countwise_api.routes import classroom_samples as samples
from countwise_shared import classroom as models
from countwise_shared.catalogue import Language
from countwise_shared.classroom import LearnerPath, QuestionPath, QuizPath, StoredQuiz

blueprint = APIBlueprint("quizzes", __name__, url_prefix="/v1/learners/<learner>/quizzes")


@blueprint.post("")
@translated
@blueprint.input(LearnerPath, location="path")
@blueprint.input(models.DraftRequest, arg_name="body", example=samples.DRAFT_REQUEST)
@blueprint.output(StoredQuiz, example=samples.QUIZ)
def draft(
    learner: str, path_data: LearnerPath, body: models.DraftRequest, language: Language
) -> StoredQuiz:
    """Draw questions and keep them as a draft"""
    quiz = in_turn(lambda: quizzes.draw(body, learner, language), len(body.text or ""))
    with callers_store() as store:
        quizzes.keep(store, quiz)
        return results.report(quiz)


@blueprint.get("")
@blueprint.input(LearnerPath, location="path")
@blueprint.input(models.QuizzesQuery, location="query", arg_name="query")
@blueprint.output(models.StoredQuizzes, example=samples.QUIZZES)
def list_given(
    learner: str, path_data: LearnerPath, query: models.QuizzesQuery
) -> models.StoredQuizzes:
    """List the quizzes that a teacher has given, with their results"""
    with callers_store() as store:
        return results.latest(store, Quiz.maker_id == learner, query.limit)


@blueprint.get("/<quiz>")
@blueprint.input(QuizPath, location="path", arg_name="path")
@blueprint.output(StoredQuiz, example=samples.QUIZ)
def read(path: QuizPath, **_: str) -> StoredQuiz:
    """Read a quiz, with its results by pupil and by question"""
    with callers_store() as store:
        return results.report(quizzes.made_by(store, path.learner, path.quiz))


@blueprint.put("/<quiz>/destination")
@blueprint.input(QuizPath, location="path", arg_name="path")
@blueprint.input(models.Destination, arg_name="body", example=samples.DESTINATION)
@blueprint.output(StoredQuiz, example=samples.QUIZ)
def address(path: QuizPath, body: models.Destination, **_: str) -> StoredQuiz:
    """Choose a draft's class"""
    return _changed(path, lambda _, quiz: quizzes.address(quiz, body))


@blueprint.delete("/<quiz>/questions/<question>")
@blueprint.input(QuestionPath, location="path", arg_name="path")
@blueprint.output(StoredQuiz, example=samples.QUIZ)
def drop(path: QuestionPath, **_: str) -> StoredQuiz:
    """Drop a question from a draft"""
    return _changed(path, lambda _, quiz: quizzes.drop(quiz, path.question))


@blueprint.post("/<quiz>/questions/<question>/replace")
@blueprint.input(QuestionPath, location="path", arg_name="path")
@blueprint.output(StoredQuiz, example=samples.QUIZ)
def replace(path: QuestionPath, **_: str) -> StoredQuiz:
    """Swap a draft's question for one that has not been shown"""
    return _changed(path, lambda _, quiz: quizzes.replace(quiz, path.question))


@blueprint.put("/<quiz>/questions/<question>/poll")
@blueprint.input(QuestionPath, location="path", arg_name="path")
@blueprint.input(models.PollRequest, arg_name="body", example=samples.POLL_REQUEST)
@blueprint.output(StoredQuiz, example=samples.QUIZ)
def put(path: QuestionPath, body: models.PollRequest, **_: str) -> StoredQuiz:
    """Note that a question has been put, which ends the draft"""
    return _changed(path, lambda store, quiz: quizzes.put(store, quiz, path.question, body.poll))


def _changed(path: QuizPath, change: Callable[[Store, Quiz], None]) -> StoredQuiz:
    with callers_store() as store:
        quiz = quizzes.made_by(store, path.learner, path.quiz)
        change(store, quiz)
        return results.report(quiz)
