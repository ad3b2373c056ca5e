"""The bot as an operator runs it."""

import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from countwise_bot.health import STALE_SECONDS, heartbeat_file, is_alive
from countwise_bot.rendering.words import words
from countwise_shared.settings import Settings
from tests.support.servers import COUNTWISE, environment, eventually, free_port
from tests.support.telegram_bots import BotProcess, Gate, bot_settings
from tests.support.telegram_chats import Group, PrivateChat
from tests.support.telegram_rules import Refusal

WRONG, RIGHT = "My sister is doctor.", "My sister is a doctor."


def health(bot):
    command = [sys.executable, "-m", "countwise_bot.health"]
    return subprocess.run(command, capture_output=True, **bot.options).returncode


def test_a_bot_told_to_stop_first_answers_what_it_took(telegram, api, chat):
    with BotProcess(telegram, api) as bot:
        eventually(lambda: health(bot) == 0)
        with Gate() as gate:
            api.on_engine_calls(gate.hold)
            chat.send(WRONG)
            eventually(lambda: gate.held)
            bot.process.send_signal(signal.SIGTERM)
            eventually(lambda: health(bot) == 1)
        assert bot.process.wait(60) == 0
        assert len(chat.replies) == 2


def test_a_killed_bot_comes_back_to_everyone_who_was_waiting(telegram, api, chat):
    forum, served, late = Group(telegram, forum=True), PrivateChat(telegram), PrivateChat(telegram)
    topic = forum.open_topic()
    with BotProcess(telegram, api) as bot:
        served.send("/help")
        eventually(lambda: served.replies)
        with Gate() as gate:
            api.on_engine_calls(gate.hold)
            chat.send(WRONG)
            forum.send("/check@CountwiseBot", reply_to=forum.send(WRONG, topic=topic), topic=topic)
            eventually(lambda: len(gate.held) == 5 and not telegram.pending)
            bot.stop(signal.SIGKILL)
        assert not any(b"sister" in file.read_bytes() for file in bot.data_dir.iterdir())
        late.send(WRONG)
        bot.start()
        for waiting in (chat, forum):
            (apology,) = eventually(lambda waiting=waiting: waiting.replies)
            assert apology["text"] == words("en", "trouble.restarted")
            waiting.press(apology, words("en", "trouble.again"))
        eventually(lambda: not telegram.pending)
    assert all(RIGHT in reply["text"] for reply in (chat.replies[1], forum.replies[1]))
    assert forum.replies[1]["message_thread_id"] == topic
    assert RIGHT in late.replies[0]["text"]
    assert len(served.replies) == 1


@pytest.mark.parametrize("secret", ["chosen_by-the-operator", None])
def test_a_webhook_takes_only_telegrams_updates_and_each_once(telegram, api, chat, secret):
    port = free_port()
    telegram.webhook_proxy = f"http://127.0.0.1:{port}"
    settings = {"webhook_url": "https://localhost/hook", "webhook_port": port}
    with BotProcess(telegram, api, webhook_secret=secret, **settings):
        registered = telegram.webhook["secret_token"]
        assert registered == secret if secret else len(registered) >= 32
        chat.send(WRONG)
        assert telegram.push(telegram.last_update).status_code == 200
        message = telegram.last_update["message"] | {"message_id": 99}
        for wrong in ("", "another-secret"):
            assert telegram.push({"update_id": 1, "message": message}, wrong).status_code == 403
    assert ["photo" in reply for reply in chat.replies] == [False, True]
    assert telegram.calls_of("getUpdates") == []


def test_the_log_holds_no_secret_and_no_text(telegram, api, chat):
    def fail_once(call):
        if call.method == "sendMessage":
            telegram.interfere = lambda call: None
            raise Refusal(502, f"Bad Gateway for /bot{telegram.token}/sendMessage")

    telegram.interfere = fail_once
    with BotProcess(telegram, api, log_level="DEBUG") as bot:
        chat.send(WRONG)
        chat.send("/noun furniture")
        eventually(lambda: len(chat.replies) == 3)
        bot.stop()
        assert "Bad Gateway" in bot.log
        for private in (telegram.token.partition(":")[2], api.key, "sister", "furniture"):
            assert private not in bot.log


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"telegram_token": None}, "TELEGRAM_TOKEN"),
        ({"telegram_token": "12:hidden-but-revoked"}, "TELEGRAM_TOKEN"),
        ({"telegram_token": "token: hidden"}, "TELEGRAM_TOKEN"),
        ({"webhook_url": "http://localhost/hook"}, "WEBHOOK_URL"),
        ({"webhook_secret": "hidden words"}, "WEBHOOK_SECRET"),
        ({"webhook_port": "https"}, "WEBHOOK_PORT"),
        ({"data_dir": f"{__file__}/data"}, "DATA_DIR"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback(telegram, api, tmp_path, settings, named):
    env = environment(**bot_settings(telegram, api, **{"data_dir": tmp_path, **settings}))
    done = subprocess.run([COUNTWISE, "bot"], env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"COUNTWISE_{named}" in done.stderr
    assert "hidden" not in done.stderr
    assert "Traceback" not in done.stderr


def test_an_old_heartbeat_is_not_alive(tmp_path):
    settings = Settings(data_dir=tmp_path)
    heartbeat_file(settings).touch()
    assert is_alive(settings)
    long_ago = time.time() - STALE_SECONDS - 1
    os.utime(heartbeat_file(settings), (long_ago, long_ago))
    assert not is_alive(settings)


def test_a_bot_that_has_answered_has_loaded_no_engine(telegram, api, chat):
    with BotProcess(telegram, api) as bot:
        chat.send(WRONG)
        eventually(lambda: len(chat.replies) == 2)
        files = " ".join(part.path for part in psutil.Process(bot.process.pid).memory_maps())
    assert "pydantic_core" in files
    assert not re.search("numpy|onnx|spacy|tokenizers|matplotlib", files)
