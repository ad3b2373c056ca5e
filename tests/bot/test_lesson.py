"""A whole lesson in a forum topic, with 30 pupils, on an API that keeps its data in PostgreSQL."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug import Response

from countwise_bot.rendering.words import words
from tests.support.servers import ApiServer, eventually
from tests.support.telegram_bots import BotProcess, Gate
from tests.support.telegram_chats import CHANNEL_SENDER, Group, PrivateChat, buttons_of, person

WRONG, RIGHT = "My sister is doctor.", "My sister is a doctor."


@pytest.fixture(scope="module")
def api_server(postgres_server):
    with ApiServer(database_url=postgres_server.new_database()) as server:
        yield server


def polls_in(chat):
    return [reply for reply in chat.replies if "poll" in reply]


def answers_stored(api_server, group):
    (quiz,) = api_server.client.get(f"/v1/groups/{group.id}/quizzes").json()["quizzes"]
    return sum(pupil["answered"] for pupil in quiz["pupils"])


def test_a_lesson(bot, telegram, api, api_server, tmp_path, mistakes_of):
    forum = Group(telegram, forum=True)
    topic, teacher = forum.open_topic(), PrivateChat(telegram, user=forum.user)
    pupils = [person(telegram, "ja", f"Pupil {number:02}") for number in range(30)]

    def answer_at_once(polls):
        """Every third pupil gets the second question wrong."""

        def take(number):
            for poll in polls:
                slips = number % 3 == 0 and poll["poll"]["question"].startswith("2/")
                forum.vote(poll, right=not slips, by=pupils[number])

        with ThreadPoolExecutor(len(pupils)) as pool:
            list(pool.map(take, range(len(pupils))))

    # The teacher sets the class up, puts examples on the board and prepares a quiz.
    (settings,) = bot.ask(forum, "/settings@CountwiseBot", topic=topic)
    bot.press(forum, settings, "A2")
    bot.ask(forum, "/save paper: Our class needs a lot of paper.", topic=topic)
    (board,) = bot.ask(forum, "/examples paper", topic=topic)
    assert "⭐ Our class needs a lot of paper." in board["text"]
    (correction,) = bot.ask(forum, f"/check {WRONG}", topic=topic, by=pupils[1])
    assert RIGHT in correction["text"]
    (note,) = bot.ask(forum, "/quiz food 5", topic=topic)
    assert note["text"] == words("en", "quiz.told")
    first, second, *kept = teacher.replies[0]["text"].split("\n\n")[1:6]
    bot.press(teacher, teacher.replies[0], "🗑 1")
    bot.press(teacher, teacher.replies[0], "🔄 1")
    assert polls_in(forum) == []
    bot.press(teacher, teacher.replies[0], "Send to the class")
    polls = polls_in(forum)
    asked = [poll["poll"]["question"].splitlines()[1] for poll in polls]
    assert asked[1:] == [question.splitlines()[1] for question in kept]
    assert asked[0] not in first + second

    # The class answers. The bot is killed while it holds 30 answers that it has not stored.
    answer_at_once(polls[:1])
    bot.settle()
    bot.stop()
    with BotProcess(telegram, api, data_dir=tmp_path) as process, Gate() as gate:
        api.interfere = lambda request: gate.hold() or Response(status=502)
        answer_at_once(polls[1:2])
        eventually(lambda: gate.held and not telegram.pending)
        process.stop(signal.SIGKILL)
    api.interfere = lambda request: None
    assert answers_stored(api_server, forum) == 30
    answer_at_once(polls[2:3])
    api_server.stop()
    api_server.start()
    bot.start()
    answer_at_once(polls[3:])
    forum.vote(polls[0], by=CHANNEL_SENDER)
    bot.settle()
    eventually(lambda: answers_stored(api_server, forum) == 120)

    # Buttons from before the restart work, and the results reach the teacher alone.
    (rule,) = bot.press(forum, correction, words("ja", "check.why"))
    assert rule["text"].startswith("Missing article\n")
    (results,) = bot.press(teacher, teacher.replies[0], "📊 Results")
    assert "Pupils who answered: 30\n" in results["text"]
    assert results["text"].count(": 4/4\n") == 20
    assert results["text"].count(": 3/4 · wrong: 2\n") == 10
    assert f"2. {asked[1]}\n20 of 30 right" in results["text"]
    assert results["text"].count("30 of 30 right") == 3

    # After class, one pupil practises the mistake and another asks to be forgotten.
    keen, shy = PrivateChat(telegram, user=pupils[0]), PrivateChat(telegram, user=pupils[3])
    _, *practice = bot.ask(keen, "/practice")
    kinds = {buttons_of(poll)[words("ja", "check.why")].split(":")[1] for poll in practice}
    assert kinds == mistakes_of(pupils[0]).keys() != set()
    bot.press(shy, bot.ask(shy, "/forget")[0], words("ja", "forget.yes"))
    bot.ask(forum, "/results", topic=topic)
    assert "Pupils who answered: 29\n" in teacher.replies[-1]["text"]
    assert "Pupil 03" not in teacher.replies[-1]["text"]
    assert not any(b"Pupil 03" in file.read_bytes() for file in tmp_path.iterdir())
    assert not any("Pupil" in reply.get("text", "") for reply in forum.replies)
    assert {reply["message_thread_id"] for reply in forum.replies} == {topic}


def test_while_the_database_is_down_texts_are_corrected_and_no_answer_is_lost(
    bot, telegram, api_server, postgres_server, group, teacher, chat
):
    bot.ask(group, "/quiz@CountwiseBot food 1")
    bot.press(teacher, teacher.replies[0], "Send to the class")
    (settings,) = bot.ask(group, "/settings")
    bot.press(group, settings, "Русский")
    (question,) = bot.ask(teacher, "/forget")
    with postgres_server.stopped():
        assert RIGHT in bot.ask(chat, WRONG)[0]["text"]
        assert bot.ask(group, f"/check {WRONG}")[0]["text"].startswith(
            words("ru", "check.corrected")
        )
        assert words("ru", "examples.own_unread") in bot.ask(group, "/examples paper")[0]["text"]
        for refused in (
            bot.press(group, settings, "A2"),
            bot.ask(group, "/save paper: We need a lot of paper."),
            bot.ask(group, "/quiz food"),
        ):
            assert [reply["text"] for reply in refused] == [words("ru", "trouble.storage")]
        (refusal,) = bot.press(teacher, question, "Erase my records")
        assert refusal["text"] == words("en", "trouble.storage")
        group.vote(polls_in(group)[0], by=person(telegram))
        bot.settle()
    eventually(lambda: api_server.client.get("/readyz").json()["database"] == "up")
    eventually(lambda: answers_stored(api_server, group) == 1)
