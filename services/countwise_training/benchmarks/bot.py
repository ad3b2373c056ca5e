"""The bot as a process, between the real API and a stand-in for Telegram that answers at once."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from statistics import median
from threading import Event, Thread

from countwise_training.benchmarks.measures import Row, Workload, seconds
from countwise_training.benchmarks.memory import MEGABYTE
from countwise_training.benchmarks.processes import COUNTWISE, HOST, Call, Served, running, served

MESSAGES = 100
PAUSE_SECONDS = 0.05  # keeps the bot under Telegram's limit of 30 messages a second
ME = {"id": 1, "is_bot": True, "first_name": "Countwise", "username": "CountwiseBot"}
SENT = {"message_id": 2, "date": 0, "chat": {"id": 1, "type": "private"}}
PHOTO = {"file_id": "id", "file_unique_id": "id", "width": 1, "height": 1}


class Telegram(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__((HOST, 0), _Handler)
        self.updates: SimpleQueue[object] = SimpleQueue()
        self.photos: SimpleQueue[None] = SimpleQueue()
        self.polled = Event()

    def result_of(self, method: str) -> object:
        if method == "getUpdates":
            self.polled.set()
            with suppress(Empty):
                return [self.updates.get(timeout=1)]
            return []
        if method == "sendPhoto":
            self.photos.put(None)
        results = {"getMe": ME, "sendMessage": SENT, "sendPhoto": SENT | {"photo": [PHOTO]}}
        return results.get(method, True)

    def converse(self, user: int, text: str) -> None:
        """Send a message, and wait for the graph, which follows the text."""
        sender = {"id": user, "is_bot": False, "first_name": "Learner"}
        chat = {"id": user, "type": "private"}
        message = {"message_id": 1, "date": int(time.time()), "chat": chat, "from": sender}
        self.updates.put({"update_id": user, "message": message | {"text": text}})
        self.photos.get(timeout=60)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Telegram

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        result = self.server.result_of(self.path.rpartition("/")[2])
        body = json.dumps({"ok": True, "result": result}).encode()
        with suppress(ConnectionError):  # the bot hangs up on its last poll
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Silent."""


@contextmanager
def _telegram() -> Iterator[Telegram]:
    with Telegram() as telegram:
        Thread(target=telegram.serve_forever).start()
        try:
            yield telegram
        finally:
            telegram.shutdown()


def _call_directly(server: Served, user: int, text: str) -> None:
    """What the bot asks for a new learner's message, one call after another."""
    server.send(Call(f"/v1/learners/{user}/settings"))
    edits = json.loads(server.send(Call("/v1/correct", {"text": text})))["edits"]
    if edits:
        mistakes = Call(f"/v1/learners/{user}/mistakes/1", {"kinds": [e["kind"] for e in edits]})
        server.send(mistakes)
    server.send(Call("/v1/countability", {"text": text}))
    server.send(Call("/v1/countability/graph", {"text": text}))


def replies(workload: Workload) -> Iterator[Row]:
    lines, timings = list(workload.nouns)[:MESSAGES], []
    # Each side has a server of its own, so that neither finds the other's work cached.
    with _telegram() as telegram, served() as server, served() as other:
        addresses = {
            "telegram_api_url": f"http://{HOST}:{telegram.server_port}",
            "api_url": f"http://{HOST}:{server.port}",
        }
        command = (*COUNTWISE, "bot")
        with running(command, telegram.polled.is_set, telegram_token="1:x", **addresses) as bot:
            for message in enumerate(lines, 2):
                through_bot = seconds(lambda sent: telegram.converse(*sent), message)
                time.sleep(PAUSE_SECONDS)
                timings.append((through_bot, seconds(lambda m: _call_directly(other, *m), message)))
            size = bot.memory_info().rss / MEGABYTE
    ours, direct = (1000 * median(column) for column in zip(*timings, strict=True))
    yield Row("Bot: message to text and graph", ours, "ms", ("Its API calls", direct), at_most=1.3)
    yield Row("The bot's memory", size, "MB")
