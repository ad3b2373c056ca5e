import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from werkzeug import Response

from countwise_bot import application
from countwise_bot.api import client as api_client
from countwise_bot.rendering.words import words
from countwise_bot.sending import pacing
from tests.support.servers import eventually, free_port
from tests.support.telegram_bots import BotThread, Gate
from tests.support.telegram_chats import PrivateChat, buttons_of
from tests.support.telegram_rules import Refusal, too_many_requests

WRONG, RIGHT = "My sister is doctor.", "My sister is a doctor."
FAILED, AGAIN = words("en", "trouble.failed"), words("en", "trouble.again")


@pytest.mark.parametrize(
    "failure",
    [
        Response("Bad Gateway", 502),
        Response("Not Found", 404),
        Response("Busy", 503, {"Retry-After": "3600"}),
        Response("<html>A school proxy's sign-in page</html>"),
    ],
)
def test_an_outage_gets_an_apology_and_a_button_that_works_later(bot, api, chat, failure):
    api.interfere = lambda request: failure
    (apology,) = bot.ask(chat, WRONG)
    (second_apology,) = bot.ask(chat, "/noun paper")
    assert apology["text"] == second_apology["text"] == FAILED
    api.interfere = lambda request: None
    assert RIGHT in bot.press(chat, apology, AGAIN)[0]["text"]
    assert bot.press(chat, second_apology, AGAIN)[0]["text"].startswith("paper — ")


@pytest.mark.parametrize("setting", ["api_url", "api_key"])
def test_the_log_names_a_wrong_setting(telegram, api, chat, tmp_path, caplog, setting):
    wrong = {"api_url": f"http://127.0.0.1:{free_port()}", "api_key": "not-the-key"}[setting]
    with BotThread(telegram, api, data_dir=tmp_path, **{setting: wrong}) as bot:
        (apology,) = bot.ask(chat, WRONG)
    assert apology["text"] == FAILED
    assert f"COUNTWISE_{setting.upper()}" in caplog.text


def test_an_api_that_hangs_gets_an_apology(bot, api, chat, monkeypatch):
    monkeypatch.setattr(api_client, "PATIENCE_SECONDS", 0.1)
    with Gate() as gate:
        api.on_engine_calls(gate.hold)
        (apology,) = bot.ask(chat, WRONG)
    assert apology["text"] == FAILED


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_api_is_waited_for(bot, api, chat, status):
    busy = [Response("Busy", status, {"Retry-After": "1"})] * 9
    api.on_engine_calls(lambda request: busy.pop() if busy else None)
    reply, graph = bot.ask(chat, WRONG)
    assert RIGHT in reply["text"]
    assert "photo" in graph


def test_an_api_that_stays_busy_gets_an_apology(bot, api, chat, monkeypatch):
    monkeypatch.setattr(api_client, "PATIENCE_SECONDS", 2)
    api.interfere = lambda request: Response("Busy", 503, {"Retry-After": "1"})
    assert [reply["text"] for reply in bot.ask(chat, WRONG)] == [FAILED]


def test_a_failed_graph_does_not_cost_the_correction(bot, api, chat):
    api.interfere = lambda request: Response("", 500) if "graph" in request.path else None
    reply, apology = bot.ask(chat, WRONG)
    assert RIGHT in reply["text"]
    assert list(buttons_of(apology)) == [AGAIN]


def test_telegrams_own_errors_are_outlasted(bot, telegram, chat):
    faults = {"sendMessage": 3, "sendPhoto": 3, "getUpdates": 1}

    def fail(call):
        if faults.get(call.method):
            faults[call.method] -= 1
            raise Refusal(502, "Bad Gateway")

    eventually(lambda: telegram.poll)
    telegram.interfere = fail
    reply, graph = bot.ask(chat, WRONG)
    assert RIGHT in reply["text"]
    assert "photo" in graph
    assert not any(faults.values())


def test_after_a_long_outage_of_telegram_the_user_is_still_told(bot, telegram, chat, monkeypatch):
    monkeypatch.setattr(pacing, "RETRY_PAUSES", (1,))
    failures = [Refusal(502, "Bad Gateway") for _ in range(9)]

    def fail(call):
        if call.method == "sendMessage" and failures:
            raise failures.pop()

    telegram.interfere = fail
    (apology,) = bot.ask(chat, WRONG)
    assert RIGHT in bot.press(chat, apology, AGAIN)[0]["text"]


def test_everyone_is_answered_once_when_every_fault_comes_together(bot, telegram, api):
    """Each faulty call gets through at the latest on its third try."""
    chance, faults, tries = random.Random(1), Counter(), Counter()

    def fail_sends(call):
        if call.method in ("sendMessage", "sendPhoto"):
            tries[sending := (call.method, call.parameters["chat_id"])] += 1
            if tries[sending] < 3 and (status := chance.choice([429, 504, None])):
                faults[status] += 1
                raise too_many_requests(5) if status == 429 else Refusal(504, "Gateway Timeout")

    def be_busy(request):
        if chance.random() < 0.3:
            faults[503] += 1
            return Response("Busy", 503, {"Retry-After": "1"})
        return None

    telegram.interfere, api.interfere = fail_sends, be_busy
    pupils, updates = [PrivateChat(telegram) for _ in range(20)], []
    for pupil in pupils:
        pupil.send(WRONG)
        updates.append(telegram.last_update)
    eventually(lambda: not telegram.pending)
    bot.stop()
    telegram.pending.extend(updates)
    bot.start()
    bot.settle()
    for pupil in pupils:
        reply, graph = pupil.replies
        assert RIGHT in reply["text"]
        assert "photo" in graph
    assert set(faults) == {429, 503, 504}


def test_a_send_that_times_out_is_repeated(telegram, api, chat, tmp_path, monkeypatch):
    monkeypatch.setattr(application, "READ_TIMEOUT_SECONDS", 0.5)
    with BotThread(telegram, api, data_dir=tmp_path) as bot, Gate() as gate:

        def lose_the_first(call):
            if call.method == "sendMessage" and not gate.held:
                gate.hold()
                raise Refusal(504, "Gateway Timeout")

        telegram.interfere = lose_the_first
        assert words("en", "help.scope") in bot.ask(chat, "/help")[0]["text"]
        assert gate.held


def test_a_message_deleted_before_its_answer_is_still_answered(bot, chat):
    bot.stop()
    chat.delete(chat.send(WRONG))
    bot.start()
    bot.settle()
    assert RIGHT in chat.replies[0]["text"]


def test_a_user_who_blocked_the_bot_costs_one_attempt(bot, telegram, chat):
    chat.blocked = True
    bot.ask(chat, "/help")
    assert len(telegram.calls_of("sendMessage")) == 1
    assert bot.ask(PrivateChat(telegram), "/help")


def test_a_journal_that_cannot_be_written_stops_no_reply(bot, chat, tmp_path, caplog):
    with closing(sqlite3.connect(next(tmp_path.glob("*.sqlite")))) as other_writer:
        other_writer.execute("BEGIN EXCLUSIVE")
        assert bot.ask(chat, "/help")
    assert "can't be written" in caplog.text


def test_a_repeated_update_is_answered_once_even_across_a_restart(bot, telegram, chat):
    bot.ask(chat, "/help")
    bot.stop()
    telegram.pending.append(telegram.last_update)
    bot.start()
    bot.settle()
    assert len(chat.replies) == 1
