"""A text comes in, and its correction and graph go out."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from countwise_bot.asking import answers_a_hint, essay_in
from countwise_bot.handlers.essays import check_file
from countwise_bot.handlers.feedback import feedback_buttons, record_mistakes
from countwise_bot.handlers.graph import send_graph
from countwise_bot.rendering.buttons import (
    REVEAL,
    fingerprint,
    graph_buttons,
    keyboard,
    one_button,
)
from countwise_bot.rendering.correction import render_correction, render_hint
from countwise_bot.rendering.rich import Rich, italic
from countwise_bot.rendering.words import words
from countwise_bot.turn import Turn
from countwise_shared.classroom import GroupSettings

SENTENCE_WORDS = 3


async def check(turn: Turn) -> None:
    if turn.subject and essay_in(turn.subject):
        await check_file(turn)
    elif turn.subject and answers_a_hint(turn.subject) and len(turn.text.split()) < SENTENCE_WORDS:
        # Out of its sentence, "a doctor" and "doctor" would both be praised.
        await turn.say("hint.whole")
    elif turn.text:
        await _answer(turn, hint=turn.settings.hints)
    else:
        await turn.say("check.usage")


async def reveal(turn: Turn, stamp: str) -> None:
    if turn.has_text(stamp):
        await _answer(turn, hint=False)
    else:
        await turn.say("trouble.gone")


async def overhear(turn: Turn) -> None:
    """Where admins have asked for every message to be checked, speak only of a sure mistake."""
    wanted = isinstance(turn.settings, GroupSettings) and turn.settings.check_all
    is_own_writing = not (turn.message.via_bot or turn.message.forward_origin)
    if wanted and is_own_writing and (await turn.engine.correct(turn.text)).edits:
        await check(turn)


async def _answer(turn: Turn, *, hint: bool) -> None:
    text, engine, language = turn.text, turn.engine, turn.language
    is_second_try = bool(turn.subject and answers_a_hint(turn.subject))
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(turn.typing())
        # All start now, and the correction goes out without waiting for the picture.
        correcting = await stack.enter_async_context(_begun(engine.correct(text)))
        reading = await stack.enter_async_context(_begun(engine.countability(text)))
        drawing = None
        if turn.settings.graphs:
            drawing = await stack.enter_async_context(_begun(engine.graph(text)))

        correction = await correcting
        if not correction.english:
            await turn.say("input.not_english")
            return
        if not is_second_try and not (turn.update.callback_query and turn.settings.hints):
            recording = asyncio.create_task(record_mistakes(turn, correction))
            stack.push_async_callback(asyncio.wait, [recording])
        countability = await reading
        nouns, focus, footer = countability.nouns, countability.focus, italic(correction.notice)
        if hint and correction.edits:  # The graph would give the answer away.
            show = one_button(language, "hint.show", REVEAL, fingerprint(text))
            await turn.reply(render_hint(text, correction, nouns, language), show, footer)
            return
        rendered = render_correction(text, correction, nouns, language)
        if is_second_try and not correction.edits and not correction.suggestions:
            rendered = Rich(words(language, "hint.solved"))
        graphs = [] if drawing else graph_buttons(text, nouns)
        await turn.reply(rendered, keyboard(feedback_buttons(turn, correction), *graphs), footer)
        if drawing and focus is not None:
            await send_graph(turn, text, nouns, nouns[focus], await drawing)


@asynccontextmanager
async def _begun[Result](call: Coroutine[Any, Any, Result]) -> AsyncIterator[asyncio.Task[Result]]:
    """A call running in the background. Its failure matters only if its result is awaited."""
    task = asyncio.create_task(call)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
