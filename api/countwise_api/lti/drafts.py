"""A quiz as a teacher is building it. It lives in their page until they place it."""

import re
from typing import Self

from pydantic import Field, ValidationError
from werkzeug.datastructures import MultiDict

import countwise
from countwise_api.answers import in_turn
from countwise_api.lti.seals import Sealed
from countwise_api.problems import input_error_of
from countwise_shared.catalogue import Language, language_of
from countwise_shared.teaching import EXCLUDED_ITEMS, ExercisesRequest, Item, Quiz


class Draft(Sealed):
    wanted: ExercisesRequest
    language: Language
    items: list[Item] = Field(default_factory=list)
    seen: list[str] = Field(default_factory=list)
    notice: str | None = None

    @classmethod
    def from_form(cls, form: MultiDict[str, str]) -> Self:
        nouns = re.split(r"[,;、，\n]", form.get("nouns", ""))
        fields = {
            "nouns": [noun.strip() for noun in nouns if noun.strip()],
            "topic": form.get("topic") or None,
            "text": form.get("text", "").replace("\r\n", "\n").strip() or None,
            "level": form.get("level") or None,
            "types": form.getlist("types"),
            "count": form.get("count", type=int),
        }
        try:
            wanted = ExercisesRequest.model_validate(fields)
        except ValidationError as invalid:
            raise input_error_of(invalid) from None
        for noun in wanted.nouns:
            try:
                countwise.noun(noun)
            except countwise.NounNotFoundError as error:
                raise countwise.InputError("nouns", f"“{noun}”: {error}") from None
        draft = cls(wanted=wanted, language=language_of(form.get("language")))
        quiz = draft._draw(wanted.count)
        draft.items, draft.notice = quiz.items, quiz.notice
        return draft

    def remove(self, index: int) -> None:
        del self.items[index]
        self.notice = f"Question {index + 1} was removed."

    def replace(self, index: int) -> None:
        if fresh := self._draw(1).items:
            self.items[index] = fresh[0]
            self.notice = f"Question {index + 1} was replaced."
        else:
            self.notice = f"No other question matches, so question {index + 1} stays."

    def _draw(self, count: int) -> Quiz:
        choice = self.wanted.model_dump(include={"nouns", "topic", "text", "level", "types"})
        exclude = [*self.seen, *(item.id for item in self.items)][-EXCLUDED_ITEMS:]
        choice |= {"count": count, "exclude": exclude, "language": self.language}
        quiz = in_turn(lambda: countwise.exercises(**choice), len(self.wanted.text or ""))
        self.seen += [item.id for item in quiz.items]
        return quiz
