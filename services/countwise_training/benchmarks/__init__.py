"""`countwise bench`: each path timed beside its peer, in one run."""

from collections.abc import Callable, Iterable, Iterator

from countwise_training.benchmarks import bot, engine, memory, server
from countwise_training.benchmarks.measures import Row, Workload
from countwise_training.evaluation.tables import table
from countwise_training.progress import console

BENCHMARKS: dict[str, Callable[[Workload], Iterator[Row]]] = {
    "bulk": engine.bulk,
    "graph": engine.graph,
    "growth": engine.growth,
    "start": server.start,
    "requests": server.requests,
    "cache": server.cache,
    "essays": server.essays,
    "workers": server.workers,
    "bot": bot.replies,
    "memory": memory.soak,
}


def report(names: Iterable[str], workload: Workload) -> str:
    rows: list[Row] = []
    for name in names:
        # No live progress bar: its thread would disturb the timings.
        console.print(f"Timing {name}…")
        rows += BENCHMARKS[name](workload)
    header = ("Path", "Countwise", "Against", "Ratio", "Target")
    return table(f"{workload.words:,} words", header, (row.cells() for row in rows))
