"""Limits and hard inputs, against one real worker that has little memory to spare."""

import itertools
import json
import random
import resource
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from countwise_shared import limits
from tests.api.calls import RIGHT, WRONG, correct
from tests.support.essays import zip_of
from tests.support.servers import COUNTWISE, ApiServer, environment

SPARE_BYTES = 200_000_000
MEGABYTE = b" " * 1_000_000
NOUNS = ["book", "dog", "cat", "egg", "tea", "car", "idea", "work", "room", "art"]
HARD_TEXTS = {
    "one word": "a" * limits.TEXT_CHARACTERS,
    "10,000 nouns": " ".join(random.Random(0).choices(NOUNS, k=10_000)),
    "lone surrogate": "We need a lot of paper \ud83d for the class.",
    "NUL": "We need a lot of paper\0 for the \0class.",
    "right to left": "\u202eمرحبا\u202c We need a lot of paper for the שלום\u200f class.",
    "nested HTML": "<div>" * 4_500 + "We need a paper." + "</div>" * 4_500,
}
STALLS = [
    b"POST /v1/correct HTT",
    b"POST /v1/correct HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{",
    b"POST /v1/correct HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n9\r\n{",
]


@pytest.fixture(scope="module")
def server(postgres_server):
    with ApiServer(None, database_url=postgres_server.new_database()) as server:
        server.client.post("/v1/countability/graph", json={"text": WRONG}).raise_for_status()
        yield server


@pytest.fixture(scope="module")
def stalled(server):
    """Clients that fall silent in the middle of a request, and stay so while the others run."""
    with ExitStack() as stack:
        sockets = []
        for start in STALLS:
            sockets.append(
                stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            )
            sockets[-1].sendall(start)
        yield sockets


@pytest.fixture(scope="module")
def worker(server, stalled):
    assert correct(server.client, f"{WRONG} " * 99).is_success  # each thread's stack counts too
    (worker,) = server.children()
    worker.rlimit(resource.RLIMIT_DATA, (worker.memory_info().data + SPARE_BYTES,) * 2)
    return worker


@pytest.fixture
def client(server, worker):
    yield server.client
    assert correct(server.client).json()["corrected"] == RIGHT
    assert server.children() == [worker]
    assert "MemoryError" not in server.log


def upload(content, name="essay.txt"):
    return {"files": {"file": (name, content)}}


def gigabyte(start=b"", **headers):
    """Chunked, unless the headers state its length."""
    return {"content": itertools.chain([start], [MEGABYTE] * 1000), "headers": headers}


FORM = {"Content-Type": "multipart/form-data; boundary=x"}
FORM_START = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
STATED = {"Content-Length": str(10**9)}
PAST_A_LIMIT = {
    "text": ("correct", lambda: {"json": {"text": "a" * 50_001}}, "50,000"),
    "batch count": ("correct/batch", lambda: {"json": {"texts": ["a"] * 201}}, "200"),
    "batch size": ("correct/batch", lambda: {"json": {"texts": ["a" * 50_000] * 11}}, "500,000"),
    "body": ("correct", lambda: gigabyte(**STATED), "2,050,000"),
    "chunked body": ("correct", gigabyte, "2,050,000"),
    "chunked batch": ("correct/batch", gigabyte, "6,050,000"),
    "tiny values": ("correct/batch", lambda: {"json": {"texts": [[[]]] * 999_999}}, "20,000"),
    "many fields": ("correct/batch", lambda: {"json": dict.fromkeys(range(400_000), 0)}, "20,000"),
    "nesting": ("correct", lambda: {"content": "[" * 2_000_000}, "20,000"),
    "nesting in UTF-16": (
        "correct",
        lambda: {"content": ("[" * 99_999).encode("utf-16")},
        "20,000",
    ),
    "upload": ("documents", lambda: upload(bytes(2_000_001)), "2,000,000"),
    "huge upload": ("documents", lambda: gigabyte(**FORM, **STATED), "2,050,000"),
    "chunked upload": ("documents", lambda: gigabyte(FORM_START, **FORM), "2,050,000"),
    "unpacked": ("documents", lambda: upload(zip_of({"a": MEGABYTE * 250}), "a.zip"), "20 MB"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_request_past_a_limit_is_refused_with_the_limit(client, case):
    route, request, limit = PAST_A_LIMIT[case]
    reply = client.post(f"/v1/{route}", **request())
    assert reply.status_code == 413
    assert limit in reply.json()["detail"]


def test_commas_and_brackets_in_a_text_are_not_counted_as_json(client):
    text = '",[{\\' * 10_000
    assert correct(client, text).json()["corrected"] == text


@pytest.mark.parametrize("case", HARD_TEXTS)
def test_a_hard_text_is_answered_or_clearly_refused_on_every_route(client, case):
    text = HARD_TEXTS[case]
    options = {"format": "html"} if "HTML" in case else {}
    sentence = {"text": text[:300], "noun": "book" if "nouns" in case else "paper"}
    bodies = {
        "correct": {"text": text, **options},
        "correct/batch": {"texts": [text], **options},
        "countability": {"text": text},
        "countability/graph": {"text": text},
        "exercises": {"text": text, "format": "moodle"},
        "learners/teacher/quizzes": {"text": text},
        "examples/improve": {**sentence, "reading": "countable"},
        "groups/7B/examples": sentence,
    }
    replies = [client.post(f"/v1/{path}", content=json.dumps(b)) for path, b in bodies.items()]
    replies.append(client.post("/v1/documents", **upload(text.encode(errors="surrogatepass"))))
    for reply in replies:
        assert reply.status_code in (200, 404, 422), (reply.url, reply.text)
        assert reply.is_success or reply.json()["field"] in ("text", "noun", "items", "file")

    alone, in_batch, *_, saving, _ = replies
    assert alone.status_code == (422 if case == "lone surrogate" else 200)
    assert in_batch.json()["results"][0].get("edits") == alone.json().get("edits")
    if example := saving.json().get("example"):
        saved = client.get("/v1/groups/7B/examples").json()["examples"]
        assert saved[0]["example"] == example


def test_a_client_that_never_hangs_up_holds_up_no_other():
    # Not the capped worker: the cap counts each thread's whole stack, used or not.
    with ApiServer(None) as server, ExitStack() as stack:
        for _ in range(100):
            rude = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            rude.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        # Were they seen off one by one, this would wait for minutes.
        assert httpx.get(f"{server.url}/healthz", timeout=60, trust_env=False).is_success
        assert "Traceback" not in server.log


def test_a_client_that_falls_silent_is_let_go(server, stalled):
    for client in stalled:
        client.settimeout(60)
        with client.makefile("rb") as reply:
            assert reply.read()[:12] in (b"", b"HTTP/1.1 400")
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        ("correct", "50,000 characters"),
        ("correct --lines --file /dev/zero", "20,000,000 bytes"),
        ("correct --file /dev/zero --output marked.txt", "2,000,000 bytes"),
        ("quiz --file /dev/zero", "50,000 characters"),
    ],
)
def test_a_command_refuses_endless_input(arguments, limit, tmp_path):
    done = subprocess.run(
        ["sh", "-c", f'ulimit -d 1000000 && exec "$0" {arguments} < /dev/zero', COUNTWISE],
        cwd=tmp_path,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert limit in done.stderr
