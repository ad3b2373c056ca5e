"""The workers' memory over a long run of mixed requests."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from countwise_training.benchmarks.measures import Row, Workload
from countwise_training.benchmarks.processes import Call, Served, served
from countwise_training.benchmarks.server import correction, teachable, teaching_calls

CLIENTS = 50
PARTS = 5
MEGABYTE = 1e6


def soak(workload: Workload) -> Iterator[Row]:
    calls, own = _mixed_calls(workload), []
    with served(workers=2) as server:
        for _ in range(PARTS):
            server.per_second(islice(calls, workload.requests // PARTS), CLIENTS)
            own.append(_largest_worker(server, "uss"))
        yield Row(
            "A worker, with what it shares", _largest_worker(server, "rss"), "MB", at_most=600
        )
        processes = [server.process, *server.process.children()]
        total = sum(process.memory_full_info().pss for process in processes) / MEGABYTE
        yield Row("The master and two workers together", total, "MB")
    path = f"A worker's own memory after {workload.requests:,} requests"
    yield Row(path, own[-1], "MB", (f"After {workload.requests // PARTS:,}", own[0]), at_most=1.1)


def _largest_worker(server: Served, measure: str) -> float:
    workers = server.process.children()
    return float(max(getattr(worker.memory_full_info(), measure) for worker in workers) / MEGABYTE)


def _mixed_calls(workload: Workload) -> Iterator[Call]:
    """A third of the sentences are new and have a word never seen, which tests every cache."""
    random, taught, essays = Random(0), teachable(workload), workload.texts()
    for number in count():
        line, noun = random.choice(taught)
        name = "".join(random.choices("abcdefghiklmnoprstu", k=7))
        new = f"{line} We met some {name}s."
        choices = {
            "repeated": (600, correction(line)),
            "new": (250, correction(new)),
            "read": (40, Call("/v1/countability", {"text": new})),
            "drawn": (15, Call("/v1/countability/graph", {"text": new})),
            "essay": (5, correction(f"{new} {random.choice(essays)}")),
            "taught": (60, random.choice(list(teaching_calls(line, noun, number).values()))),
            "stored": (30, Call(f"/v1/learners/{number}/settings", {"hints": True}, "PATCH")),
        }
        weights, options = zip(*choices.values(), strict=True)
        yield from random.choices(options, weights)
