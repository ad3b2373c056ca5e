"""Poll answers and changes of a group's id, which nobody would send a second time.

Each is written to the journal before Telegram learns that it arrived, and stays there until the
API has stored it. The API takes a repeat as done.
"""

import asyncio
import logging
import time

import httpx
from telegram import Update

from countwise_bot.api.client import Api, ApiError, MissingError, RefusedError
from countwise_bot.api.stored import GroupData, LearnerData
from countwise_bot.receiving.journal import Chore, Journal
from countwise_shared.classroom import NAME_CHARACTERS

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
UNKNOWN_POLL_SECONDS = 180
"""An answer can overtake the note of its poll. After this long, the poll's quiz is gone."""


class Chores:
    def __init__(self, journal: Journal, api: Api, speed: float) -> None:
        self._journal = journal
        self._api = api
        self._speed = speed

    def note(self, update: Update) -> None:
        if chore := self._chore_in(update):
            self._journal.add_chore(chore)

    async def do(self, update: Update) -> httpx.Response | None:
        """The API's answer, or None if the chore has to wait."""
        chore = self._chore_in(update)
        try:
            return await self._post(chore) if chore else None
        except ApiError as error:
            log.warning("An update is kept to be stored later: %s", error)
            return None

    def forget(self, learner: LearnerData) -> None:
        self._journal.drop_chores(learner.path("answers"))

    async def keep_sweeping(self) -> None:
        while True:
            noted_before = time.time()
            await asyncio.sleep(SWEEP_SECONDS / self._speed)
            await self._sweep(noted_before)

    async def _sweep(self, noted_before: float) -> None:
        after = 0
        # One at a time, since `/forget` may remove some meanwhile.
        while chore := self._journal.next_chore(after, noted_before):
            after = chore.update_id
            try:
                await self._post(chore)
            except MissingError, RefusedError:
                if time.time() - chore.noted > UNKNOWN_POLL_SECONDS / self._speed:
                    self._journal.finish_chore(chore)
            except ApiError:
                return

    async def _post(self, chore: Chore) -> httpx.Response:
        response = await self._api.call("POST", chore.path, patient=False, json=chore.body)
        self._journal.finish_chore(chore)
        return response

    def _chore_in(self, update: Update) -> Chore | None:
        answer, message = update.poll_answer, update.message
        body: dict[str, object]
        # A vote in a chat's name comes with a stand-in user.
        if answer and answer.user and answer.option_ids and not answer.voter_chat:
            path = LearnerData(self._api, answer.user.id).path("answers")
            name = answer.user.full_name[:NAME_CHARACTERS]
            body = {"poll": answer.poll_id, "option": answer.option_ids[0], "name": name}
        elif message and (message.migrate_to_chat_id or message.migrate_from_chat_id):
            old = message.migrate_from_chat_id or message.chat_id
            path = GroupData(self._api, old).path("move")
            body = {"to": str(message.migrate_to_chat_id or message.chat_id)}
        else:
            return None
        return Chore(update.update_id, time.time(), path, body)
