"""When a reply fails, the user hears of it and can try again with one tap."""

import logging
import traceback
from collections.abc import Awaitable, Callable

from telegram import Bot, Update
from telegram.error import BadRequest, ChatMigrated, Forbidden, NetworkError, TelegramError

from countwise_bot.api.client import ApiError, MissingError, StorageError, TooLongError
from countwise_bot.asking import command_in, essay_in, is_unasked
from countwise_bot.handlers import authoring, check, examples, noun
from countwise_bot.receiving.journal import Debt, Journal
from countwise_bot.rendering.buttons import again_button
from countwise_bot.rendering.words import phrase
from countwise_bot.sending.replies import send_text
from countwise_bot.turn import Context, Turn
from countwise_shared import limits

log = logging.getLogger(__name__)

REPEATABLE = {
    "check": check.check,
    "noun": noun.look_up,
    "examples": examples.show_examples,
    "cues": authoring.cues,
    "improve": authoring.improve,
    "compare": authoring.compare,
}
"""In a group anyone can press "Try again", so it repeats only these harmless commands."""


async def on_error(update: object, context: Context) -> None:
    error = context.error
    if isinstance(error, Forbidden):  # The user blocked the bot, or the group removed it.
        return
    if isinstance(error, ApiError | TelegramError):
        log.warning("%s: %s", type(error).__name__, error)
    elif error:
        # An unforeseen error's own message is left out, since it may quote a learner's text.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s while answering\n%s", type(error).__name__, frames)
    if not isinstance(update, Update) or not update.effective_chat or is_unasked(update):
        return
    turn = await Turn.of(update, context)
    await _tell(lambda: _answer_failure(turn, error))


async def _tell(apologise: Callable[[], Awaitable[object]]) -> None:
    """An apology is the user's last chance of a reply, so it outlasts any outage of Telegram."""
    while True:
        try:
            await apologise()
        except (TelegramError, ApiError) as failure:
            # Each try has paused for two minutes before it raises this.
            if isinstance(failure, NetworkError) and not isinstance(failure, BadRequest):
                continue
            log.warning("A user could not be told of a failure: %s", failure)
        return


async def _answer_failure(turn: Turn, error: Exception | None) -> None:
    match error:
        case ChatMigrated() if not turn.is_private:
            await turn.group.move(error.new_chat_id)
        case TooLongError():
            await turn.say("input.too_long", limit=limits.TEXT_CHARACTERS)
        case StorageError():
            await turn.say("trouble.storage")
        case MissingError():
            await turn.say("trouble.missing")
        case _:
            await turn.say("trouble.failed", again_button(turn.language))


async def apologise_for_restart(bot: Bot, journal: Journal, debt: Debt) -> None:
    """Answering by itself could bring the bot down again, if this message was the cause."""
    apology = phrase(debt.language, "trouble.restarted")
    await _tell(lambda: send_text(bot, debt.place, apology, again_button(debt.language)))
    journal.settle(debt.update_id)


async def try_again(turn: Turn, _: str) -> None:
    command = command_in(turn.subject) if turn.subject else None
    handle = REPEATABLE.get(command.name if command else "check")
    if handle and turn.subject and (turn.text or essay_in(turn.subject)):
        await handle(turn)
    else:
        await turn.say("trouble.send_again")
