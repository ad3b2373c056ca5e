"""`@bot paper` or `@bot My sister is doctor.`, typed in any chat. Nothing is recorded."""

import asyncio
from contextlib import suppress

from telegram import InlineQueryResultArticle, InputTextMessageContent, Update
from telegram.constants import MessageLimit
from telegram.error import BadRequest

from countwise_bot.api.client import NoSuchNounError
from countwise_bot.api.engine import Engine
from countwise_bot.rendering.correction import render_correction
from countwise_bot.rendering.examples import render_examples, sentence_of
from countwise_bot.rendering.nouns import render_card
from countwise_bot.rendering.rich import Rich, italic
from countwise_bot.rendering.splitting import shorten
from countwise_bot.rendering.words import words
from countwise_bot.turn import Context, Services
from countwise_bot.wishes import examples_wish

NOUN_WORDS = 2

type Offer = tuple[str, str, Rich]
"""A title, the line under it, and the message that a tap sends."""


async def answer_query(update: Update, context: Context) -> None:
    query = update.inline_query
    assert query
    engine, asked = await Services.of(context).engine_for(query.from_user), query.query.strip()
    offers: list[Offer] = []
    if asked:
        about_noun = await _about_noun(engine, asked)
        offers = await _corrections(engine, asked, even_if_right=not about_noun) + about_noun
    results = []
    for number, (title, description, message) in enumerate(offers):
        text = shorten(message, MessageLimit.MAX_TEXT_LENGTH)
        content = InputTextMessageContent(text.text, entities=text.entities())
        results.append(
            InlineQueryResultArticle(str(number), title, content, description=description)
        )
    with suppress(BadRequest):  # The user has typed on, or gone.
        # Personal, or Telegram would show one user's language to the next.
        await query.answer(results, is_personal=True)


async def _corrections(engine: Engine, text: str, *, even_if_right: bool) -> list[Offer]:
    correction, language = await engine.correct(text), engine.language
    if not correction.english or not (correction.edits or even_if_right):
        return []
    if not correction.edits:
        return [(words(language, "inline.unchanged"), correction.notice, Rich(text))]
    nouns = (await engine.countability(text)).nouns
    explained = render_correction(text, correction, nouns, language)
    return [
        (words(language, "inline.corrected"), correction.corrected, Rich(correction.corrected)),
        (
            words(language, "inline.explained"),
            correction.notice,
            explained + "\n\n" + italic(correction.notice),
        ),
    ]


async def _about_noun(engine: Engine, asked: str) -> list[Offer]:
    wish = examples_wish(asked)
    if not wish or len(wish[0].split()) > NOUN_WORDS:
        return []
    word, wanted = wish
    try:
        card, found = await asyncio.gather(engine.card(word), engine.examples(word, wanted))
    except NoSuchNounError as error:
        if " " in word or not error.nearest or error.nearest[0] == word:
            return []
        return await _about_noun(engine, error.nearest[0])
    language = engine.language
    offers = [(card.lemma, card.summary, render_card(card, language))]
    if found.examples:
        title = words(language, "noun.examples")
        offers.append((title, card.lemma, render_examples(found, [], language)))
    for example in found.examples:
        label = words(language, f"class.{example.reading}")
        offers.append((example.text, f"{label} · {example.source}", sentence_of(example)))
    return offers
