"""Progress bars, on standard error so that results can be piped."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, track

console = Console(stderr=True)


def tracked[T](items: Iterable[T], description: str) -> Iterable[T]:
    return track(items, description, console=console)


@contextmanager
def counting(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar to which the work reports its step. Without a total it only pulses."""
    with Progress(console=console) as progress:
        task = progress.add_task(description, total=total)
        yield lambda step: progress.update(task, completed=step)
