"""The API's routes that store nothing, in one person's language and variety."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from pydantic import BaseModel

from countwise_bot.api.client import Api
from countwise_shared import teaching
from countwise_shared.catalogue import Language
from countwise_shared.documents import CorrectedDocuments
from countwise_shared.results import Correction, Countability, Cues, Kind, Variety

DOCUMENT_SECONDS = 600
"""A class's essays take far longer than a sentence."""


@dataclass(frozen=True)
class Engine:
    api: Api
    language: Language
    variety: Variety

    async def correct(self, text: str) -> Correction:
        return await self._fetch(Correction, "POST", "/correct", json=self._about(text))

    async def countability(self, text: str) -> Countability:
        return await self._fetch(Countability, "POST", "/countability", json=self._about(text))

    async def graph(self, text: str, start: int | None = None) -> bytes:
        """The PNG for the noun at `start`, or for the most instructive one."""
        body = self._about(text) | {"start": start}
        return (await self.api.call("POST", "/countability/graph", json=body)).content

    async def documents(self, name: str, content: bytes) -> CorrectedDocuments:
        form = {"files": {"file": (name, content)}, "data": {"variety": self.variety}}
        async with self.api.uploads:
            return await self._fetch(
                CorrectedDocuments, "POST", "/documents", seconds=DOCUMENT_SECONDS, **form
            )

    async def card(self, word: str) -> teaching.NounCard:
        return await self._fetch(teaching.NounCard, "GET", _noun_path(word, "card"))

    async def examples(self, word: str, query: teaching.ExamplesQuery) -> teaching.Examples:
        path, wishes = _noun_path(word, "examples"), query.model_dump(exclude_none=True)
        return await self._fetch(teaching.Examples, "GET", path, params=wishes)

    async def cues(self, word: str) -> Cues:
        return await self._fetch(Cues, "GET", _noun_path(word, "cues"))

    async def cues_chart(self, word: str) -> bytes:
        return (await self.api.call("GET", _noun_path(word, "cues/chart"))).content

    async def improve(self, request: teaching.ExampleRequest) -> teaching.Improvement:
        body = request.model_dump()
        return await self._fetch(teaching.Improvement, "POST", "/examples/improve", json=body)

    async def improve_graph(self, request: teaching.ExampleRequest) -> bytes:
        return await self._picture("/examples/improve/graph", request)

    async def compare(self, request: teaching.CompareRequest) -> bytes:
        return await self._picture("/examples/compare", request)

    async def progress_chart(self, periods: Sequence[teaching.Period]) -> bytes:
        return await self._picture("/charts/progress", teaching.ProgressRequest(periods=[*periods]))

    async def rule(self, kind: str, reason: str = "") -> teaching.Rule:
        path, query = f"/rules/{quote(kind, safe='')}", {"reason": reason} if reason else {}
        return await self._fetch(teaching.Rule, "GET", path, params=query)

    async def names_of(self, kinds: Iterable[Kind]) -> dict[Kind, str]:
        return {rule.kind: rule.title for rule in await asyncio.gather(*map(self.rule, kinds))}

    def _about(self, text: str) -> dict[str, object]:
        return {"text": text, "variety": self.variety}

    async def _fetch[Model: BaseModel](
        self, model: type[Model], method: str, path: str, **options: object
    ) -> Model:
        return await self.api.fetch(model, method, path, self.language, **options)

    async def _picture(self, path: str, request: BaseModel) -> bytes:
        return (await self.api.call("POST", path, json=request.model_dump(mode="json"))).content


def _noun_path(word: str, part: str) -> str:
    return f"/nouns/{quote(word, safe='')}/{part}"
