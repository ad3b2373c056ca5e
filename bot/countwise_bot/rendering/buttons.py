"""Buttons, and the 64 bytes of data that each carries. None carries a user's text."""

from collections.abc import Callable, Sequence
from zlib import crc32

from telegram import InlineKeyboardButton, InlineKeyboardMarkup
from telegram.constants import InlineKeyboardButtonLimit

from countwise_bot.rendering.rich import Rich
from countwise_bot.rendering.splitting import shorten
from countwise_bot.rendering.words import words
from countwise_shared.catalogue import Language
from countwise_shared.results import NounReading

AGAIN, GRAPH, WHY, RULE, REVEAL = "again", "graph", "why", "rule", "reveal"
WHICH, WRONG, PRACTISE, FORGET, SET = "which", "wrong", "practise", "forget", "set"
NOUN, EXAMPLES, CUES, SAVED, UNSAVE = "noun", "ex", "cues", "saved", "unsave"
TEACHER, DRILL, PAGE, DROP, REPLACE = "teacher", "drill", "page", "drop", "replace"
SEND, RESULTS = "send", "results"

QUIZ_LINK = "quiz-"
"""Opens the argument of `/start` in a link that carries a quiz."""
MOST_NOUNS = 12
IN_A_ROW = 3
LABEL_CHARACTERS = 20


type Row = Sequence[InlineKeyboardButton]


def button(label: str, name: str, *values: object) -> InlineKeyboardButton:
    return InlineKeyboardButton(label, callback_data=f"{name}:" + ":".join(map(str, values)))


def keyboard(*rows: Row) -> InlineKeyboardMarkup | None:
    """Leaves out a button whose data is too long for Telegram, and any empty row."""
    most = InlineKeyboardButtonLimit.MAX_CALLBACK_DATA
    fitting = ([b for b in row if len(str(b.callback_data).encode()) <= most] for row in rows)
    kept = [row for row in fitting if row]
    return InlineKeyboardMarkup(kept) if kept else None


def in_rows(buttons: Row, width: int = IN_A_ROW) -> list[Row]:
    return [buttons[first : first + width] for first in range(0, len(buttons), width)]


def page_buttons(page: int, has_next: bool, name: str, *values: object) -> Row:
    back, on = button("◀", name, *values, page - 1), button("▶", name, *values, page + 1)
    return [back] * (page > 0) + [on] * has_next


def one_button(
    language: Language, key: str, name: str, *values: object
) -> InlineKeyboardMarkup | None:
    return keyboard([button(words(language, key), name, *values)])


def link_button(label: str, bot: str, argument: str, to: str = "start") -> InlineKeyboardButton:
    """Sends `/start argument` to the bot: in private, or with `startgroup` in a chosen group."""
    return InlineKeyboardButton(label, url=f"https://t.me/{bot}?{to}={argument}")


def again_button(language: Language) -> InlineKeyboardMarkup | None:
    return one_button(language, "trouble.again", AGAIN)


def graph_buttons(
    text: str, nouns: Sequence[NounReading], shown: NounReading | None = None
) -> list[Row]:
    """One for each noun and reading but the one shown. In a long text, corrected nouns win."""
    distinct: dict[tuple[str, str], NounReading] = {}
    for noun in sorted(nouns, key=lambda noun: not noun.flagged):
        distinct.setdefault((noun.lemma, noun.reading), noun)
    if shown:
        distinct.pop((shown.lemma, shown.reading), None)
    chosen = sorted(list(distinct.values())[:MOST_NOUNS], key=lambda noun: noun.start)
    stamp = fingerprint(text)
    return in_rows(
        [
            button(
                f"📈 {short_label(noun.word)}{_which_use(noun, nouns)}", GRAPH, noun.start, stamp
            )
            for noun in chosen
        ]
    )


def noun_buttons(
    lemmas: Sequence[str], name: str = NOUN, data: Callable[[str], str] = str
) -> InlineKeyboardMarkup | None:
    buttons = [button(short_label(lemma), name, data(lemma)) for lemma in lemmas[:MOST_NOUNS]]
    return keyboard(*in_rows(buttons))


def fingerprint(text: str) -> str:
    """Tells a button that its text was edited, after which its offset means another word."""
    return f"{crc32(text.encode()):x}"


def _which_use(noun: NounReading, nouns: Sequence[NounReading]) -> str:
    uses = [other for other in nouns if other.lemma == noun.lemma]
    differ = any(other.reading != noun.reading for other in uses)
    return f" ({uses.index(noun) + 1})" if differ else ""


def short_label(word: str) -> str:
    return shorten(Rich(word), LABEL_CHARACTERS).text
