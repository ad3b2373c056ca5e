"""What follows a correction: the learner's record, "Why?" and "This is wrong"."""

import asyncio
import logging

from telegram import Message

from countwise_bot.api.client import ApiError
from countwise_bot.people import author_of
from countwise_bot.rendering import buttons
from countwise_bot.rendering.buttons import Row, button, fingerprint, in_rows, keyboard, short_label
from countwise_bot.rendering.correction import phrase_after
from countwise_bot.rendering.learning import render_rule
from countwise_bot.rendering.rich import join
from countwise_bot.rendering.words import words
from countwise_bot.turn import Turn
from countwise_shared.edits import by_group, main_edits, mistakes_of
from countwise_shared.results import Correction

log = logging.getLogger(__name__)

MOST_RULES = 8
CHOICES_IN_A_MESSAGE = 40


async def record_mistakes(turn: Turn, correction: Correction) -> None:
    """Only a person's own words, checked for them. The correction doesn't depend on it."""
    subject, person = turn.subject, turn.person
    if correction.edits and subject and person and author_of(subject) == person:
        try:
            await turn.learner.note_mistakes(_source(subject), mistakes_of(correction))
        except ApiError as error:
            log.warning("A text's mistakes were not counted: %s", error)


def feedback_buttons(turn: Turn, correction: Correction) -> Row:
    if not correction.edits:
        return []
    stamp, kinds = fingerprint(turn.text), mistakes_of(correction)
    label = words(turn.language, "check.wrong")
    wrong = button(label, buttons.WHICH, stamp)
    if len(kinds) == 1:
        wrong = button(label, buttons.WRONG, kinds[0], 0)
    return [button(words(turn.language, "check.why"), buttons.WHY, stamp), wrong]


async def explain_edits(turn: Turn, stamp: str) -> None:
    if correction := await _correct_again(turn, stamp):
        edits = main_edits(correction)
        reasons = list(dict.fromkeys((edit.kind, edit.reason) for edit in edits))[:MOST_RULES]
        rules = await asyncio.gather(*(turn.engine.rule(*reason) for reason in reasons))
        await turn.reply(join("\n\n", dict.fromkeys(map(render_rule, rules))))


async def show_rule(turn: Turn, data: str) -> None:
    kind, _, reason = data.partition(":")
    await turn.reply(render_rule(await turn.engine.rule(kind, reason)))


async def ask_which(turn: Turn, stamp: str) -> None:
    if correction := await _correct_again(turn, stamp):
        nouns = (await turn.engine.countability(turn.text)).nouns
        kinds, choices = mistakes_of(correction), []
        for index, edits in enumerate(by_group(correction.edits)):
            label = f"{index + 1}. {short_label(phrase_after(turn.text, edits, nouns))}"
            kind = kinds[index]
            choices.append(button(label, buttons.WRONG, kind, kinds[:index].count(kind)))
        for some in in_rows(choices, CHOICES_IN_A_MESSAGE):
            await turn.say("check.which", keyboard(*in_rows(some, 2)))


async def withdraw(turn: Turn, data: str) -> None:
    assert turn.subject
    kind, _, number = data.partition(":")
    await turn.learner.withdraw(_source(turn.subject), kind, number)
    await turn.say("check.withdrawn")


async def _correct_again(turn: Turn, stamp: str) -> Correction | None:
    if turn.has_text(stamp) and (correction := await turn.engine.correct(turn.text)).edits:
        return correction
    await turn.say("trouble.gone")
    return None


def _source(message: Message) -> str:
    return f"{message.chat_id}:{message.message_id}"
