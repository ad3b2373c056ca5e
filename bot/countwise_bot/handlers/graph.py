"""A noun's graph, with buttons for the text's other nouns."""

import asyncio
from collections.abc import Sequence

from countwise_bot.api.client import NoSuchNounError, RefusedError
from countwise_bot.rendering.buttons import graph_buttons, keyboard
from countwise_bot.rendering.nouns import render_caption
from countwise_bot.turn import Turn
from countwise_shared.results import NounReading


async def send_graph(
    turn: Turn, text: str, nouns: Sequence[NounReading], noun: NounReading, image: bytes
) -> None:
    caption = render_caption(noun, turn.language)
    buttons = keyboard(*graph_buttons(text, nouns, shown=noun))
    if turn.update.callback_query and turn.message.photo:
        await turn.services.photos.replace(turn.message, image, caption, buttons)
    else:
        await turn.show(image, caption, buttons)


async def show_chosen(turn: Turn, choice: str) -> None:
    offset, _, stamp = choice.partition(":")
    if not turn.has_text(stamp) or not offset.isdecimal():
        await turn.say("trouble.gone")
        return
    text, start = turn.text, int(offset)
    try:
        countability, image = await asyncio.gather(
            turn.engine.countability(text), turn.engine.graph(text, start)
        )
    except NoSuchNounError, RefusedError:  # Newer models see no noun there.
        await turn.say("trouble.gone")
        return
    noun = next(noun for noun in countability.nouns if noun.start == start)
    await send_graph(turn, text, countability.nouns, noun, image)
