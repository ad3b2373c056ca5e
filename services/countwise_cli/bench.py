"""`countwise bench`."""

from pathlib import Path
from typing import Annotated

import typer

from countwise_cli.failures import needing_train_extra, reporting_bad_input
from countwise_cli.reading import read_text


def bench(
    file: Annotated[Path, typer.Argument(help="A text with one sentence a line.")],
    peer: Annotated[
        str | None, typer.Option(help="A command that corrects lines, to time too.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            help="Any of: bulk graph growth start requests cache essays workers bot memory. "
            "Left out: all."
        ),
    ] = None,
    requests: Annotated[int, typer.Option(min=50, help="For the memory benchmark.")] = 100_000,
) -> None:
    """Time each path beside its peer. All but the first three benchmarks need redis-server."""
    with needing_train_extra(), reporting_bad_input():
        from countwise_training.benchmarks import BENCHMARKS, report
        from countwise_training.benchmarks.measures import Workload

        if unknown := set(only or ()) - BENCHMARKS.keys():
            raise typer.BadParameter(
                f"No such benchmark: {min(unknown)}. Choose from: {', '.join(BENCHMARKS)}."
            )
        lines = list(dict.fromkeys(filter(str.strip, read_text(file, lines=True).splitlines())))
        if not lines:
            raise typer.BadParameter("The file has no text.")
        typer.echo(report(only or BENCHMARKS, Workload(lines, peer, requests)))
