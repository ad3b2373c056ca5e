"""What is stored for a class."""

from apiflask import APIBlueprint

import countwise
from countwise_api.answers import in_turn
from countwise_api.classroom import examples, lifetime, results, settings
from countwise_api.classroom.store import callers_store
from countwise_api.classroom.tables import Quiz
from countwise_api.language import translated
from countwise_api.routes import classroom_samples as samples
from countwise_api.routes.teaching_samples import CHECK, CHECK_REQUEST
from countwise_shared import classroom as models
from countwise_shared.catalogue import Language
from countwise_shared.classroom import GroupPath, GroupSettings
from countwise_shared.teaching import CheckRequest, ExampleCheck

blueprint = APIBlueprint("groups", __name__, url_prefix="/v1/groups/<group>")


@blueprint.get("/settings")
@blueprint.input(GroupPath, location="path")
@blueprint.output(GroupSettings, example=samples.GROUP_SETTINGS)
def read_settings(group: str, path_data: GroupPath) -> GroupSettings:
    """Read a group's settings"""
    with callers_store() as store:
        return GroupSettings.model_validate(settings.read(store, "group", group))


@blueprint.patch("/settings")
@blueprint.input(GroupPath, location="path")
@blueprint.input(GroupSettings, arg_name="body", example=samples.SETTINGS_CHANGE)
@blueprint.output(GroupSettings, example=samples.GROUP_SETTINGS)
def change_settings(group: str, path_data: GroupPath, body: GroupSettings) -> GroupSettings:
    """Change some of a group's settings"""
    with callers_store() as store:
        return GroupSettings.model_validate(settings.change(store, "group", group, body))


@blueprint.get("/examples")
@blueprint.input(GroupPath, location="path")
@blueprint.input(models.SavedQuery, location="query", arg_name="query")
@blueprint.output(models.SavedExamples, example=samples.SAVED)
def list_examples(
    group: str, path_data: GroupPath, query: models.SavedQuery
) -> models.SavedExamples:
    """List a group's own examples"""
    with callers_store() as store:
        return examples.listed(store, group, query.lemma)


@blueprint.post("/examples")
@translated
@blueprint.input(GroupPath, location="path")
@blueprint.input(CheckRequest, arg_name="body", example=CHECK_REQUEST)
@blueprint.output(ExampleCheck, example=CHECK)
def save_example(
    group: str, path_data: GroupPath, body: CheckRequest, language: Language
) -> ExampleCheck:
    """Check a sentence and, if it is `ok`, save it as an example"""
    check = in_turn(
        lambda: countwise.check_example(**dict(body), language=language), len(body.text)
    )
    if check.example:
        with callers_store() as store:
            examples.save(store, group, check.lemma, check.example)
    return check


@blueprint.delete("/examples/<example>")
@blueprint.input(models.ExamplePath, location="path")
@blueprint.output({}, status_code=204)
def remove_example(group: str, example: str, path_data: models.ExamplePath) -> str:
    """Remove a saved example"""
    with callers_store() as store:
        examples.remove(store, group, example)
    return ""


@blueprint.get("/quizzes")
@blueprint.input(GroupPath, location="path")
@blueprint.input(models.QuizzesQuery, location="query", arg_name="query")
@blueprint.output(models.StoredQuizzes, example=samples.QUIZZES)
def list_quizzes(
    group: str, path_data: GroupPath, query: models.QuizzesQuery
) -> models.StoredQuizzes:
    """List a group's quizzes, with their results"""
    with callers_store() as store:
        return results.latest(store, Quiz.group_id == group, query.limit)


@blueprint.post("/move")
@blueprint.input(GroupPath, location="path")
@blueprint.input(models.MoveRequest, arg_name="body", example=samples.MOVE_REQUEST)
@blueprint.output({}, status_code=204)
def move(group: str, path_data: GroupPath, body: models.MoveRequest) -> str:
    """Move all of a group's data to a new id"""
    with callers_store() as store:
        lifetime.move_group(store, group, body.to)
    return ""


@blueprint.delete("")
@blueprint.input(GroupPath, location="path")
@blueprint.output({}, status_code=204)
def erase(group: str, path_data: GroupPath) -> str:
    """Erase a group's settings, examples and quizzes"""
    with callers_store() as store:
        lifetime.erase_group(store, group)
    return ""
