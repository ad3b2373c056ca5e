"""The benchmarks run and report. No test judges their timings."""

import subprocess

import pytest

from countwise_training.benchmarks.measures import Row
from tests.support.servers import COUNTWISE, environment

LINES = [
    "My sister is doctor.",
    "She folded the paper.",
    "We need a lot of information about the hotel.",
    "The children drank milk.",
]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        (
            Row("Graph", 30, "ms", ("Plain", 80), at_most=0.5),
            ("Graph", "30.0 ms", "Plain: 80.0", "0.38×", "≤ 0.5×"),
        ),
        (
            Row("Bulk", 1200, "words/s", ("Peer", 2000), at_least=0.75),
            ("Bulk", "1,200 words/s", "Peer: 2,000", "0.60×", "≥ 0.75×, missed"),
        ),
        (Row("Start", 6, "s", at_most=5), ("Start", "6.0 s", "", "", "≤ 5 s, missed")),
    ],
)
def test_a_row_is_judged_by_its_ratio_or_else_its_figure(row, cells):
    assert row.cells() == cells


def test_the_library_the_server_and_the_bot_are_timed(tmp_path):
    (tmp_path / "lines.txt").write_text("\n".join(LINES))
    arguments = "bench lines.txt --only graph --only bot --only memory --requests 100"
    done = subprocess.run(
        [COUNTWISE, *arguments.split()],
        cwd=tmp_path,
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for path in ("to PNG", "Bot: message to text and graph", "after 100 requests"):
        assert path in done.stdout
