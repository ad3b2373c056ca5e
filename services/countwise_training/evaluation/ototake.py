"""The article paper's experiment: restore the articles of clean, held-out text."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_fscore_support

from countwise.articles.features import ARTICLE_CLASSES, NONE
from countwise.articles.staged import paper_models
from countwise.drawing import COLOURS
from countwise.store import Array
from countwise_training.evaluation.tables import percent, table
from countwise_training.extraction import read_article_examples
from countwise_training.progress import tracked
from countwise_training.shards import example_files, is_held_out

THETAS = (0, 0.5, 1, 1.5, 2, 3, 4, 5)
PAPER_THETA = 2
MAX_EXAMPLES = 100_000


def _scores(written: Array, chosen: Array) -> list[float]:
    """Precision and recall (the paper's equations 1 and 2) for each class, then over all."""
    each, overall = (
        precision_recall_fscore_support(written, chosen, labels=range(3), average=average)[:2]
        for average in (None, "micro")
    )
    return [100 * float(score) for score in (*np.stack(each, axis=1).ravel(), *overall)]


def article_restoration(work: Path, plot: Path) -> str:
    rows, written = read_article_examples(list(filter(is_held_out, example_files(work))))
    sample = np.random.default_rng(0).permutation(len(rows))[:MAX_EXAMPLES]
    rows, written = rows[sample], written[sample]

    def score(method: str, theta: float) -> list[float]:
        return _scores(written, paper_models().predict(rows, method, theta)[0])

    staged = {theta: score("staged", theta) for theta in tracked(THETAS, "Sweeping θ")}
    _plot(staged, plot)
    results = [
        ("maxent", *score("maxent", 0)),
        ("rules", *score("rules", 0)),
        (f"staged, θ = {PAPER_THETA}", *staged[PAPER_THETA]),
    ]
    header = ["Method", *(f"{name} {m}" for name in (*ARTICLE_CLASSES, "all") for m in "PR")]
    bare = percent(int((written == NONE).sum()), len(written))
    return table(f"{len(rows):,} noun phrases, {bare:.1f}% without an article (%)", header, results)


def _plot(staged: dict[float, list[float]], path: Path) -> None:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.add_subplot(xlabel="θ", ylabel="%", title="The staged method over θ")
    for column, name, colour, marker in zip(
        (-2, -1), ("Precision", "Recall"), COLOURS.values(), "os", strict=True
    ):
        axes.plot(
            list(staged),
            [row[column] for row in staged.values()],
            marker=marker,
            color=colour,
            label=name,
        )
    axes.legend()
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)
