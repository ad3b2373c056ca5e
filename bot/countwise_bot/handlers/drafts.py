"""The buttons under a quiz's preview. The API finds a quiz only for the person who made it."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from telegram.error import BadRequest, ChatMigrated, Forbidden

from countwise_bot.api.client import MissingError, RefusedError
from countwise_bot.api.stored import GroupData
from countwise_bot.people import administers
from countwise_bot.rendering.quizzes import render_quiz, render_results, results_button
from countwise_bot.sending.polls import send_polls
from countwise_bot.turn import Turn
from countwise_shared.classroom import StoredQuiz

# A quiz can have several previews, and each has a Send button.
_SENDING: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def turn_page(turn: Turn, data: str) -> None:
    quiz_id, page = data.split(":")
    await _show(turn, await turn.learner.quiz(quiz_id), int(page))


async def drop(turn: Turn, data: str) -> None:
    await _edit(turn, data, turn.learner.drop)


async def replace(turn: Turn, data: str) -> None:
    await _edit(turn, data, turn.learner.replace)


async def send(turn: Turn, quiz_id: str) -> None:
    if sent := await put_to_class(turn, quiz_id):
        await _show(turn, sent)


async def show_results(turn: Turn, quiz_id: str) -> None:
    quiz = await turn.learner.quiz(quiz_id)
    await turn.reply(render_results(quiz, turn.language), results_button(quiz, turn.language))


async def put_to_class(turn: Turn, quiz_id: str) -> StoredQuiz | None:
    """The quiz as sent, or None after saying what stood in the way."""
    async with _SENDING.setdefault(quiz_id, asyncio.Lock()):
        return await _put(turn, await turn.learner.quiz(quiz_id))


async def _put(turn: Turn, quiz: StoredQuiz) -> StoredQuiz | None:
    assert turn.person
    try:
        # Asked again, since a preview can outlast its teacher's rights.
        if quiz.group and not await administers(turn.bot, turn.person, int(quiz.group)):
            await turn.say("guard.admins")
            return None
        return await send_polls(turn.bot, turn.learner, quiz)
    except ChatMigrated as moved:
        assert quiz.group
        await GroupData(turn.services.api, int(quiz.group)).move(moved.new_chat_id)
        return await _put(turn, await turn.learner.quiz(quiz.id))
    except BadRequest, Forbidden:
        await turn.say("quiz.cannot_post")
        return None


async def _edit(turn: Turn, data: str, change: Callable[[str, str], Awaitable[StoredQuiz]]) -> None:
    quiz_id, item_id, page = data.split(":")
    try:
        quiz = await change(quiz_id, item_id)
    except MissingError, RefusedError:  # A double tap, or a preview of a quiz since sent.
        quiz = await turn.learner.quiz(quiz_id)
    await _show(turn, quiz, int(page))


async def _show(turn: Turn, quiz: StoredQuiz, page: int = 0) -> None:
    await turn.rewrite(*render_quiz(quiz, page, turn.bot.username, turn.language))
