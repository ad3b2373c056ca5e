"""Who may press a button. A guard returns the key of its refusal, or None."""

from collections.abc import Awaitable, Callable

from countwise_bot.people import author_of
from countwise_bot.turn import Turn

type Guard = Callable[[Turn, str], Awaitable[str | None]]


async def for_admins(turn: Turn, _: str) -> str | None:
    return None if await turn.is_in_charge() else "guard.admins"


async def for_the_author(turn: Turn, _: str) -> str | None:
    if turn.subject is None:
        return "trouble.gone"
    return None if author_of(turn.subject) == turn.person else "guard.author"


async def for_the_asker(turn: Turn, user_id: str) -> str | None:
    return None if turn.person and str(turn.person.id) == user_id else "guard.asker"
