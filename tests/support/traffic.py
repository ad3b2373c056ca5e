"""A school's mixed requests from 50 clients at once, with every reply checked."""

import itertools
import random
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import httpx
import psycopg

import countwise

CLIENTS = 50
NOUNS = ["paper", "advice", "egg", "water", "chair", "money"]
FRAMES = ["She gave me a {}.", "We need many {} for lesson.", "I saw {} on table.", "Is it an {}?"]
SENTENCES = [frame.format(noun) for frame in FRAMES for noun in NOUNS]
ESSAYS = [" ".join(random.Random(seed).choices(SENTENCES, k=48)) for seed in range(3)]
EXAMPLE = {"text": "We need a sheet of paper.", "noun": "paper"}


@cache
def worked_out(function, *arguments, **options):
    result = function(*arguments, **options)
    return result if isinstance(result, bytes) else result.model_dump(mode="json")


def questions():
    """Requests that store nothing: the path, the body, and the engine's own answer."""
    for text in SENTENCES + ESSAYS:
        yield "/v1/correct", {"text": text}, worked_out(countwise.correct, text)
    for seed, noun in enumerate(NOUNS):
        text, texts = f"We need some {noun}.", SENTENCES[seed::6]
        yield "/v1/countability", {"text": text}, worked_out(countwise.countability, text)
        yield f"/v1/nouns/{noun}", None, worked_out(countwise.noun, noun)
        yield f"/v1/nouns/{noun}/cues", None, worked_out(countwise.cues, noun)
        if seed < 3:
            results = [worked_out(countwise.correct, one) for one in texts]
            yield "/v1/correct/batch", {"texts": texts}, {"results": results}
            yield "/v1/countability/graph", {"text": text}, worked_out(countwise.graph, text)
            yield "/v1/exercises", {"seed": seed}, worked_out(countwise.exercises, seed=seed)


class Traffic:
    def __init__(self, url, key, database_url):
        self.client = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {key}"},
            limits=httpx.Limits(max_keepalive_connections=CLIENTS),
            timeout=60,
            trust_env=False,
        )
        self._database_url = database_url
        self._questions = list(questions())
        random.Random(0).shuffle(self._questions)
        self._next_question = itertools.cycle(self._questions).__next__
        writes = [self._mistakes, self._settings, self._example, self._draft, self._answer]
        self._next_write = itertools.cycle(writes).__next__
        self._checks = []
        self._waiting = set()
        self._quiz = self._give_quiz()

    def send(self, count, midway=None):
        """Every fourth request is a write. Returns the reasons given for those refused.

        `midway` runs when all clients have started, in place of one client's next request.
        """
        jobs = [self._write if number % 4 == 0 else self._ask for number in range(count)]
        if midway:
            jobs.insert(CLIENTS, lambda: self._strike(midway))
        with ThreadPoolExecutor(CLIENTS) as pool:
            return [reason for reason in pool.map(lambda job: job(), jobs) if reason]

    def check_writes(self):
        """Each acknowledged write is stored, and none twice."""
        assert self._checks
        while self._checks:
            self._checks.pop()()
        twice = "SELECT maker_id FROM quizzes GROUP BY maker_id HAVING count(*) > 1"
        with psycopg.connect(self._database_url) as database:
            assert database.execute(twice).fetchall() == []

    def _strike(self, fault):
        assert self._waiting, "The fault must meet requests on their way."
        fault()

    def _request(self, method, path, body):
        self._waiting.add(threading.current_thread())
        try:
            return self.client.request(method, path, json=body)
        finally:
            self._waiting.remove(threading.current_thread())

    def _ask(self):
        path, body, right = self._next_question()
        reply = self._request("POST" if body else "GET", path, body)
        assert reply.status_code == 200, (path, reply.text)
        if isinstance(right, bytes):
            assert reply.content == right
        else:
            assert {name: reply.json()[name] for name in right} == right

    def _write(self):
        method, path, body, check = self._next_write()(uuid.uuid4().hex)
        reply = self._request(method, path, body)
        if reply.is_success:
            self._checks.append(lambda: check(reply))
            return None
        assert reply.status_code == 503, (path, reply.text)
        assert int(reply.headers["Retry-After"]) > 0
        return reply.json()["detail"]

    def _read(self, path):
        return self.client.get(path).raise_for_status().json()

    def _give_quiz(self):
        path = f"/v1/learners/{uuid.uuid4().hex}/quizzes"
        quiz = self.client.post(path, json={"group": "7B", "count": 1}).raise_for_status().json()
        path += f"/{quiz['id']}"
        poll = f"{path}/questions/{quiz['questions'][0]['item']['id']}/poll"
        self.client.put(poll, json={"poll": quiz["id"]}).raise_for_status()
        return path, quiz["id"]

    def _mistakes(self, name):
        def check(_):
            (review,) = self._read(f"/v1/learners/{name}/progress")["reviews"]
            assert (review["kind"], review["mistakes"]) == ("a_an", 2)

        return "POST", f"/v1/learners/{name}/mistakes/essay", {"kinds": ["a_an"] * 2}, check

    def _settings(self, name):
        def check(reply):
            assert self._read(reply.url)["level"] == reply.json()["level"] == "B1"

        return "PATCH", f"/v1/groups/{name}/settings", {"level": "B1"}, check

    def _example(self, name):
        def check(reply):
            (saved,) = self._read(reply.url)["examples"]
            right = worked_out(countwise.check_example, **EXAMPLE)["example"]
            assert saved["example"] == reply.json()["example"] == right

        return "POST", f"/v1/groups/{name}/examples", EXAMPLE, check

    def _draft(self, name):
        def check(reply):
            quiz = reply.json()
            assert self._read(f"{reply.url}/{quiz['id']}") == quiz
            right = worked_out(countwise.exercises, count=2, seed=1)["items"]
            assert [question["item"] for question in quiz["questions"]] == right

        return "POST", f"/v1/learners/{name}/quizzes", {"count": 2, "seed": 1}, check

    def _answer(self, name):
        path, poll = self._quiz

        def check(reply):
            (pupil,) = (one for one in self._read(path)["pupils"] if one["name"] == name)
            assert pupil["answered"] == reply.json()["answered"] == 1

        body = {"poll": poll, "option": 0, "name": name}
        return "POST", f"/v1/learners/{name}/answers", body, check
