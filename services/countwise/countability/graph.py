"""Draw a noun's curve as the paper does: φ, then word by word between Uncountable and Countable."""

from itertools import pairwise
from textwrap import shorten, wrap
from typing import Any

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from countwise.drawing import COLOURS, GREY, INK, TINTS, new_figure, render, write, write_legend
from countwise_shared.results import CurvePoint, ImageFormat, NounReading

LEFT, RIGHT, BOTTOM, TOP = 0.235, 0.96, 0.27, 0.73
MAX_POINTS = 15
MAX_LABEL = 13
CUES_MARKED, MIN_CUE_STEP = 3, 0.05


def height_of(probability: float) -> float:
    return BOTTOM + (TOP - BOTTOM) * probability


def draw_scale(figure: Figure) -> None:
    """The two halves and their labels. Plain artists draw several times quicker than axes."""
    for reading, low in (("uncountable", -0.04), ("countable", 0.5)):
        corner, height = (LEFT - 0.025, height_of(low)), (TOP - BOTTOM) * 0.54
        figure.add_artist(
            Rectangle(corner, RIGHT - LEFT + 0.05, height, color=TINTS[reading], lw=0)
        )
    middle = [height_of(0.5)] * 2
    figure.add_artist(
        Line2D([LEFT - 0.025, RIGHT + 0.025], middle, color=GREY, lw=1, ls="--", zorder=1)
    )
    for label, level, colour in (
        ("Uncountable", 0, COLOURS["uncountable"]),
        ("Neutral", 0.5, GREY),
        ("Countable", 1, COLOURS["countable"]),
    ):
        write(figure, LEFT - 0.033, height_of(level), label, 16, ha="right", color=colour)


def visible_points(curve: list[CurvePoint]) -> list[CurvePoint]:
    """φ and as many words as a phone can show. Flat stretches far from the noun give way to "…"."""
    points = list(curve)
    while len(points) > MAX_POINTS:
        target = next(i for i, point in enumerate(points) if point.target)
        spare = [
            i for i, p in enumerate(points) if i and p.ignored and not p.target and p.word != "…"
        ]
        if not spare:
            break
        at = max(spare, key=lambda i: abs(i - target))
        points[at] = points[at].model_copy(update={"word": "…"})
        points = points[:1] + [b for a, b in pairwise(points) if not a.word == b.word == "…"]
    return points


def draw(noun: NounReading, image_format: ImageFormat) -> bytes:
    figure, points = new_figure(), visible_points(noun.curve)
    title = f"{_label(noun.word, 20)}: {noun.reading}"
    write(figure, 0.025, 0.945, title, 24, weight="bold", color=COLOURS[noun.reading])
    note = "\n".join(wrap(shorten(noun.explanation, 235, placeholder=" …"), 72))
    write(figure, 0.025, 0.895, note, 13.5, va="top")
    xs = [LEFT + (RIGHT - LEFT) * i / (len(points) - 1) for i in range(len(points))]
    ys = [height_of(point.probability) for point in points]
    steps = [0.0] + [b.probability - a.probability for a, b in pairwise(points)]
    ranked = sorted(range(len(steps)), key=lambda i: -abs(steps[i]))[:CUES_MARKED]
    cues = {
        i: "countable" if steps[i] > 0 else "uncountable"
        for i in ranked
        if abs(steps[i]) >= MIN_CUE_STEP
    }
    guides = [[(x, height_of(-0.04)), (x, y)] for x, y in zip(xs, ys, strict=True)]
    figure.add_artist(
        LineCollection(guides, colors="#C8C8C8", lw=0.8, transform=figure.transFigure)
    )
    figure.add_artist(Line2D(xs, ys, color=INK, lw=3, marker="o", ms=5))
    for index, (point, x, y) in enumerate(zip(points, xs, ys, strict=True)):
        if cue := cues.get(index):
            marker = "^" if cue == "countable" else "v"
            figure.add_artist(
                Line2D([x], [y], marker=marker, ms=17, color=COLOURS[cue], mec="white")
            )
        if point.target:
            figure.add_artist(Line2D([x], [y], marker="o", ms=13, mfc="white", mec=INK, mew=2.5))
        _write_word(figure, x, point, cues.get(index), noun, slanted=len(points) > 5)
    return render(figure, image_format, _backdrop)


def _backdrop(figure: Figure) -> None:
    draw_scale(figure)
    write_legend(figure, "φ = before any word    * = not used    ▲▼ = strongest cues")


def _label(word: str, limit: int) -> str:
    return word if len(word) <= limit else word[: limit - 1] + "…"


def _write_word(
    figure: Figure, x: float, point: CurvePoint, cue: str | None, noun: NounReading, slanted: bool
) -> None:
    starred = point.ignored and not point.target and point.word != "…"
    style: dict[str, Any] = {"color": COLOURS[cue] if cue else GREY if starred else INK}
    if cue or point.target:
        style["weight"] = "bold"
    if point.target:
        style["bbox"] = {"boxstyle": "round,pad=0.15", "fc": TINTS[noun.reading], "ec": INK}
    if slanted and point is not noun.curve[0]:
        style |= {"rotation": 50, "rotation_mode": "anchor", "ha": "right"}
    else:
        style["ha"] = "center" if x < RIGHT else "right"
    below = BOTTOM - (0.04 if "rotation" in style else 0.055)
    write(
        figure,
        x + 0.015 * (x >= RIGHT and not slanted),
        below,
        _label(point.word, MAX_LABEL) + "*" * starred,
        15,
        **style,
    )
