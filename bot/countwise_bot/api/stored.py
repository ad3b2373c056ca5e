"""The API's stored data, for one group or one person.

The ids are those of an update's chat and sender, never a button's, whose data a client can forge.
No call waits for a database that is down, so the bot stays free to correct.
"""

from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import quote

from pydantic import BaseModel

from countwise_bot.api.client import Api
from countwise_shared import classroom as models
from countwise_shared.catalogue import Language
from countwise_shared.classroom import StoredQuiz
from countwise_shared.results import Kind
from countwise_shared.teaching import CheckRequest, ExampleCheck

SIDE_CALL_SECONDS = 8
"""For the calls that go with a correction."""


@dataclass(frozen=True)
class _Data[Settings: models.LearnerSettings]:
    api: Api
    id: int
    language: Language = "en"

    folder: ClassVar[str]

    def path(self, *parts: object) -> str:
        # With its dots escaped, no part can step out of this id's folder.
        escaped = (quote(str(part), safe="").replace(".", "%2E") for part in parts)
        return "/".join((self.folder, str(self.id), *escaped))

    async def latest_quiz(self) -> StoredQuiz | None:
        found = await self._fetch(models.StoredQuizzes, "GET", "quizzes", params={"limit": 1})
        return next(iter(found.quizzes), None)

    async def _settings(self, model: type[Settings], changes: dict[str, object]) -> Settings:
        if changes:
            return await self._fetch(model, "PATCH", "settings", json=changes)
        return await self._fetch(model, "GET", "settings", seconds=SIDE_CALL_SECONDS)

    async def _fetch[Model: BaseModel](
        self, model: type[Model], method: str, *parts: object, patient: bool = False, **options: Any
    ) -> Model:
        path = self.path(*parts)
        return await self.api.fetch(model, method, path, self.language, patient=patient, **options)

    async def _call(self, method: str, *parts: object, **options: Any) -> None:
        await self.api.call(method, self.path(*parts), patient=False, **options)


class GroupData(_Data[models.GroupSettings]):
    folder = "/groups"

    async def settings(self, **changes: object) -> models.GroupSettings:
        return await self._settings(models.GroupSettings, changes)

    async def examples(self, lemma: str | None = None) -> list[models.SavedExample]:
        query = {"lemma": lemma} if lemma else {}
        return (await self._fetch(models.SavedExamples, "GET", "examples", params=query)).examples

    async def save(self, request: CheckRequest) -> ExampleCheck:
        return await self._fetch(ExampleCheck, "POST", "examples", json=request.model_dump())

    async def remove(self, example: str) -> None:
        await self._call("DELETE", "examples", example)

    async def move(self, to: int) -> None:
        await self._call("POST", "move", json={"to": str(to)})


class LearnerData(_Data[models.LearnerSettings]):
    folder = "/learners"

    async def settings(self, **changes: object) -> models.LearnerSettings:
        return await self._settings(models.LearnerSettings, changes)

    async def note_mistakes(self, source: str, kinds: list[Kind]) -> None:
        body = {"kinds": kinds[: models.TEXT_MISTAKES]}
        await self._call("POST", "mistakes", source, json=body, seconds=SIDE_CALL_SECONDS)

    async def withdraw(self, source: str, kind: str, number: str) -> None:
        await self._call("DELETE", "mistakes", source, kind, number)

    async def progress(self) -> models.Progress:
        return await self._fetch(models.Progress, "GET", "progress")

    async def erase(self) -> None:
        await self._call("DELETE")

    async def draft(self, request: models.DraftRequest) -> StoredQuiz:
        return await self._fetch(StoredQuiz, "POST", "quizzes", json=request.model_dump())

    async def quiz(self, quiz: str) -> StoredQuiz:
        return await self._fetch(StoredQuiz, "GET", "quizzes", quiz)

    async def address(self, quiz: str, to: models.Destination) -> StoredQuiz:
        body = to.model_dump()
        return await self._fetch(StoredQuiz, "PUT", "quizzes", quiz, "destination", json=body)

    async def drop(self, quiz: str, item: str) -> StoredQuiz:
        return await self._fetch(StoredQuiz, "DELETE", "quizzes", quiz, "questions", item)

    async def replace(self, quiz: str, item: str) -> StoredQuiz:
        return await self._fetch(StoredQuiz, "POST", "quizzes", quiz, "questions", item, "replace")

    async def note_poll(self, quiz: str, item: str, poll: str) -> StoredQuiz:
        """The one call that does wait: the poll is out, and its answers are coming."""
        parts = ("quizzes", quiz, "questions", item, "poll")
        return await self._fetch(StoredQuiz, "PUT", *parts, json={"poll": poll}, patient=True)
