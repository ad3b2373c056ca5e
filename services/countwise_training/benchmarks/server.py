"""The API under gunicorn with Redis, over HTTP."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, takewhile
from statistics import median
from urllib.parse import quote

from countwise_shared.limits import TEXT_CHARACTERS
from countwise_shared.results import NounReading
from countwise_training.benchmarks import bare_flask, peers
from countwise_training.benchmarks.measures import Row, Workload, medians, seconds
from countwise_training.benchmarks.processes import COUNTWISE, Call, Client, Served, served

TURNS = 5
CLIENTS = 30  # a class
MOST_SENTENCES = 2_000
MOST_ESSAYS = 20
MOST_IMPROVED_CHARACTERS = 200


def correction(text: str) -> Call:
    return Call("/v1/correct", {"text": text})


def teaching_calls(line: str, noun: NounReading, seed: int) -> dict[str, Call]:
    about = f"/v1/nouns/{quote(noun.lemma, safe='')}"
    wish = {"text": line, "noun": noun.lemma, "reading": noun.reading}
    return {
        "Examples": Call(f"{about}/examples"),
        "Cues": Call(f"{about}/cues"),
        "A 20-item quiz": Call("/v1/exercises", {"count": 20, "seed": seed}),
        "`/improve`": Call("/v1/examples/improve", dict(wish)),
    }


def teachable(workload: Workload) -> list[tuple[str, NounReading]]:
    return [
        (line, noun)
        for line, noun in workload.nouns.items()
        if noun.borrowed_from is None and len(line) <= MOST_IMPROVED_CHARACTERS
    ]


def start(workload: Workload) -> Iterator[Row]:
    def ready_seconds() -> float:
        with served() as server:
            return server.start_seconds

    def run(command: Sequence[str]) -> None:
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)

    yield Row("Ready to serve", median(ready_seconds() for _ in range(3)), "s", at_most=5)
    yield Row("`--help`", medians([(*COUNTWISE, "--help")] * TURNS, run)[0], "ms")


def requests(workload: Workload) -> Iterator[Row]:
    with served() as server:
        ours, theirs = medians(
            workload.sample, lambda line: server.send(correction(line)), peers.encoder()
        )
        yield Row("One sentence over HTTP", ours, "ms", (peers.ENCODER_PASS, theirs), at_most=0.25)

        timings: dict[str, list[float]] = {}
        for seed, (line, noun) in enumerate(teachable(workload)):
            for name, call in {"": correction(line), **teaching_calls(line, noun, seed)}.items():
                server.redis.flushall()
                timings.setdefault(name, []).append(1000 * seconds(server.send, call))
    against = ("One sentence", median(timings.pop("")))
    for (name, taken), target in zip(timings.items(), (1, 1, 5, 10), strict=True):
        yield Row(name, median(taken), "ms", against, at_most=target)


def cache(workload: Workload) -> Iterator[Row]:
    calls = [correction(line) for line in workload.sample] * 10
    with served() as server, served(command=(sys.executable, "-m", bare_flask.__name__)) as bare:
        turns = [[one.per_second(calls, clients=4) for one in (server, bare)] for _ in range(TURNS)]
    hits, empty = map(median, zip(*turns[1:], strict=True))  # the first turn fills the cache
    yield Row("Cache hits", hits, "requests/s", ("A bare Flask route", empty), at_least=0.5)


def essays(workload: Workload) -> Iterator[Row]:
    with served() as server:
        first, again = medians(
            workload.texts()[:MOST_ESSAYS],
            lambda essay: server.send(correction(essay)),
            lambda essay: server.send(correction(f"Well, {essay}")),
        )
        yield Row("An essay again, with one change", again, "ms", ("The first time", first))
        server.redis.flushall()
        (alone,) = medians(workload.sample, lambda line: server.send(correction(line)))
        server.redis.flushall()
        beside = _beside_the_longest_text(server, workload)
    yield Row("One sentence beside the longest text", beside, "ms", ("Alone", alone))


def _beside_the_longest_text(server: Served, workload: Workload) -> float:
    longest = correction(workload.texts(TEXT_CHARACTERS)[0])
    # Numbered, so that neither the long text nor an earlier round has cached them
    lines = (f"{number}: {line}" for number, line in enumerate(cycle(workload.sample)))
    with ThreadPoolExecutor(1) as pool, closing(Client(server.port)) as other:
        long = pool.submit(other, longest)
        meanwhile = takewhile(lambda _: not long.done(), lines)
        (taken,) = medians(meanwhile, lambda line: server.send(correction(line)))
        long.result()
    return taken


def workers(workload: Workload) -> Iterator[Row]:
    sentences = [correction(line) for line in workload.lines[:MOST_SENTENCES]]
    with served(workers=1) as one, served(workers=2) as two:
        turns = [
            [server.per_second(sentences[turn::TURNS], CLIENTS) for server in (one, two)]
            for turn in range(TURNS)
        ]
        single, double = map(median, zip(*turns, strict=True))
        yield Row("Sentences, two workers", double, "requests/s", ("One", single), at_least=1.6)
        graphs = [Call("/v1/countability/graph", {"text": line}) for line in workload.nouns]
        for path, calls in ("Graphs", graphs), ("Essays", list(map(correction, workload.texts()))):
            two.redis.flushall()
            yield Row(f"{path}, two workers", two.per_second(calls, CLIENTS), "requests/s")
