"""A quiz as its teacher sees it: the preview before it is sent, and the results after."""

from telegram import InlineKeyboardMarkup

from countwise_bot.rendering import buttons
from countwise_bot.rendering.buttons import Row, button, keyboard, link_button, one_button
from countwise_bot.rendering.rich import Rich, bold, italic, join
from countwise_bot.rendering.words import phrase, words
from countwise_shared.catalogue import Language
from countwise_shared.classroom import PupilScore, Question, StoredQuiz
from countwise_shared.teaching import Item

PAGE = 5
"""This many of the longest questions fit in one message."""

type Screen = tuple[Rich, InlineKeyboardMarkup | None]


def render_quiz(quiz: StoredQuiz, page: int, bot: str, language: Language) -> Screen:
    """The quiz as it now stands, so that a button pressed late shows the truth."""
    sent, count = sum(bool(question.poll) for question in quiz.questions), len(quiz.questions)
    title = bold(f"📝 {quiz.title}")
    if not count:
        return join("\n\n", [title, quiz.notice or "", words(language, "quiz.empty")]), None
    if not sent:
        return _preview(quiz, title, min(page, (count - 1) // PAGE), bot, language)
    rows = [
        [button(words(language, "quiz.send_rest"), buttons.SEND, quiz.id)] * (sent < count),
        [button(words(language, "quiz.results"), buttons.RESULTS, quiz.id)],
    ]
    status = words(language, "quiz.sent", sent=sent, count=count)
    return join("\n", [title, status]), keyboard(*rows)


def _preview(quiz: StoredQuiz, title: Rich, page: int, bot: str, language: Language) -> Screen:
    count, first = len(quiz.questions), page * PAGE
    shown = list(enumerate((q.item for q in quiz.questions[first : first + PAGE]), first + 1))
    place = words(language, "quiz.page", first=first + 1, last=shown[-1][0], count=count)
    link = buttons.QUIZ_LINK + quiz.id
    blocks = [
        join("\n", [title, place, quiz.notice or ""]),
        *(_with_answer(number, item) for number, item in shown),
        italic(words(language, "quiz.how" if quiz.spares else "quiz.how_without_spares")),
        Rich() if quiz.group else phrase(language, "quiz.no_class", bot=bot, link=link),
    ]

    def for_each(sign: str, name: str) -> Row:
        return [button(f"{sign} {n}", name, quiz.id, item.id, page) for n, item in shown]

    sending = [button(words(language, "quiz.send"), buttons.SEND, quiz.id)]
    if not quiz.group:
        sending = [
            link_button(words(language, "quiz.choose_class"), bot, link, "startgroup"),
            button(words(language, "quiz.take_here"), buttons.SEND, quiz.id),
        ]
    return join("\n\n", blocks), keyboard(
        for_each("🗑", buttons.DROP),
        for_each("🔄", buttons.REPLACE) if quiz.spares else [],
        buttons.page_buttons(page, first + PAGE < count, buttons.PAGE, quiz.id),
        sending,
    )


def _with_answer(number: int, item: Item) -> Rich:
    options = (
        bold(f"✅ {option}") if index == item.answer else option
        for index, option in enumerate(item.options)
    )
    lines: list[Rich | str] = [f"{number}. {item.instruction}", item.text, join(" / ", options)]
    return join("\n", [*lines, italic(item.explanation)])


def render_results(quiz: StoredQuiz, language: Language) -> Rich:
    title = bold(f"📊 {quiz.title}")
    if not quiz.pupils:
        return join("\n", [title, words(language, "results.none")])
    count = len(quiz.questions)
    pupils = (_pupil(pupil, count, language) for pupil in quiz.pupils)
    return join(
        "\n\n",
        [
            join("\n", [title, words(language, "results.pupils", count=len(quiz.pupils))]),
            join("\n", [bold(words(language, "results.by_pupil")), *pupils]),
            bold(words(language, "results.by_question")),
            *(_question(n, question, language) for n, question in enumerate(quiz.questions, 1)),
        ],
    )


def results_button(quiz: StoredQuiz, language: Language) -> InlineKeyboardMarkup | None:
    return one_button(language, "results.again", buttons.RESULTS, quiz.id)


def _pupil(pupil: PupilScore, count: int, language: Language) -> str:
    parts = [f"{pupil.name}: {pupil.right}/{count}"]
    if pupil.missed:
        numbers = ", ".join(str(index + 1) for index in pupil.missed)
        parts.append(words(language, "results.missed", numbers=numbers))
    if pupil.answered < count:
        parts.append(words(language, "results.unanswered", count=count - pupil.answered))
    return " · ".join(parts)


def _question(number: int, question: Question, language: Language) -> Rich:
    item, votes = question.item, question.votes
    score = words(language, "results.right", right=votes[item.answer], answered=sum(votes))
    chosen = [
        f"{'✅' if index == item.answer else '❌'} {option} ({votes[index]})"
        for index, option in sorted(enumerate(item.options), key=lambda pair: -votes[pair[0]])
        if votes[index] or index == item.answer
    ]
    return join("\n", [f"{number}. {item.text}", bold(score) + " · " + " · ".join(chosen)])
