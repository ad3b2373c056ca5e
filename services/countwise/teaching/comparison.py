"""Two sentences' curves on one graph, lined up at the noun."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from countwise.countability import graph
from countwise.countability.graph import draw_scale, height_of
from countwise.drawing import INK, new_figure, render, write, write_legend
from countwise_shared.results import CurvePoint, ImageFormat

type Curve = list[CurvePoint]

FIRST, SECOND = "#5B3794", INK
WORDS_EACH_SIDE = 7


def draw_together(
    noun: str, first: Curve, second: Curve, names: tuple[str, str], image_format: ImageFormat
) -> bytes:
    """The first sentence's words stand above the graph, and the second's below it."""
    figure, curves = new_figure(), [_near_noun(first), _near_noun(second)]
    targets = [next(i for i, point in enumerate(curve) if point.target) for curve in curves]
    columns = max(targets) + max(len(c) - at for c, at in zip(curves, targets, strict=True)) - 1
    write(figure, 0.025, 0.955, noun[:20], 24, weight="bold")
    for curve, target, name, above in zip(curves, targets, names, (True, False), strict=True):
        places = [0, *range(max(targets) - target + 1, max(targets) - target + len(curve))]
        xs = [graph.LEFT + (graph.RIGHT - graph.LEFT) * place / columns for place in places]
        _draw_curve(figure, curve, xs, name, above)
    return render(figure, image_format, _backdrop)


def _backdrop(figure: Figure) -> None:
    draw_scale(figure)
    write_legend(figure, "φ = before any word    number = chance of countable at the end")


def _near_noun(curve: Curve) -> Curve:
    """Far words become "…" with their effect kept, so that each curve still ends where it does."""
    target = next(i for i, point in enumerate(curve) if point.target)
    start, end = max(1, target - WORDS_EACH_SIDE), target + WORDS_EACH_SIDE + 1
    points = [curve[0], *curve[start:end]]
    if start > 1:
        points[1] = points[1].model_copy(update={"word": "…"})
    if end < len(curve):
        points[-1] = curve[-1].model_copy(update={"word": "…"})
    return points


def _draw_curve(figure: Figure, curve: Curve, xs: list[float], name: str, above: bool) -> None:
    colour, ys = FIRST if above else SECOND, [height_of(point.probability) for point in curve]
    line: dict[str, Any] = (
        {"ls": "--", "marker": "s", "ms": 8} if above else {"marker": "o", "ms": 5}
    )
    figure.add_artist(Line2D(xs, ys, color=colour, lw=3, **line))
    edge = height_of(1.04 if above else -0.04)
    middle = edge + (0.075 if above else -0.075)
    write(figure, 0.025, middle + 0.025, name, 15, color=colour, weight="bold")
    write(figure, 0.025, middle - 0.02, f"{curve[-1].probability:.2f}", 15, color=colour)
    figure.add_artist(Line2D([0.1, 0.17], [middle - 0.018] * 2, color=colour, lw=3, **line))
    for point, x, y in zip(curve, xs, ys, strict=True):
        figure.add_artist(Line2D([x, x], [edge, y], color="#C8C8C8", lw=0.8, zorder=1.5))
        style: dict[str, Any] = {"rotation": -50 if above else 50, "rotation_mode": "anchor"}
        style |= {"weight": "bold" if point.target else "normal", "color": colour, "ha": "right"}
        if point is curve[0]:
            style |= {"rotation": 0, "ha": "center"}
        offset = 0.03 if point is curve[0] else 0.015
        label = point.word[: graph.MAX_LABEL]
        write(figure, x, edge + (offset if above else -offset), label, 15, **style)
