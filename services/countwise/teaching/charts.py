"""The cue words as bars, and a learner's mistakes over time."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import get_args

from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from countwise.drawing import COLOURS, GREY, new_figure, render, write, write_legend
from countwise.teaching.messages import say
from countwise_shared.results import Cues, ImageFormat, Kind
from countwise_shared.teaching import Period

CUE_ROWS = 10
MAX_DATES = 6
_PLACES = {"left": "{word} … ~", "phrase": "{word} ~", "right": "~ … {word}"}
# Okabe and Ito's palette, with grey for their black
_KIND_COLOURS = dict(
    zip(
        get_args(Kind),
        ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#F0E442", "#767676"),
        strict=True,
    )
)


def draw_cues(cues: Cues, image_format: ImageFormat) -> bytes:
    figure = new_figure()
    write(figure, 0.025, 0.945, f"Cue words for “{cues.lemma[:24]}”", 24, weight="bold")
    longest = max((abs(cue.score) for cue in cues.countable + cues.uncountable), default=1)
    for left, reading, found in (
        (0.025, "countable", cues.countable),
        (0.52, "uncountable", cues.uncountable),
    ):
        colour = COLOURS[reading]
        write(figure, left, 0.86, reading.capitalize(), 20, weight="bold", color=colour)
        if not found:
            write(figure, left, 0.78, "Too few uses to tell", 15, color=GREY)
        for row, cue in enumerate(found[:CUE_ROWS]):
            y, width = 0.785 - 0.075 * row, 0.455 * abs(cue.score) / longest
            bar = Rectangle((left, y - 0.031), width, 0.062, fc=colour, alpha=0.25, lw=0)
            figure.add_artist(bar)
            write(figure, left + 0.01, y, _PLACES[cue.zone].format(word=cue.word[:16]), 16)
            write(figure, left + 0.445, y, f"{abs(cue.score):.1f}", 14, ha="right", color=colour)
    write_legend(figure, "~ = the noun    longer bar = stronger cue")
    return render(figure, image_format)


def draw_progress(periods: Sequence[Period], image_format: ImageFormat) -> bytes:
    """Stacked bars in order of date. Periods that start on one day are added up."""
    counts: dict[date, Counter[Kind]] = {}
    for period in sorted(periods, key=lambda period: period.start):
        counts.setdefault(period.start, Counter()).update(period.counts)
    figure = new_figure()
    write(figure, 0.025, 0.945, "Mistakes by kind", 24, weight="bold")
    axes = figure.add_axes((0.1, 0.3, 0.86, 0.57))
    places, floors = range(len(counts)), [0] * len(counts)
    for kind, colour in _KIND_COLOURS.items():
        heights = [counted[kind] for counted in counts.values()]
        if any(heights):
            label = say("en", f"kind.{kind}")
            axes.bar(places, heights, bottom=floors, color=colour, label=label, ec="white", lw=0.8)
            floors = [floor + height for floor, height in zip(floors, heights, strict=True)]
    step = -(-len(counts) // MAX_DATES)
    axes.set_xticks(places[::step], [f"{day.day} {day:%b}" for day in counts][::step])
    margin = max(0.6, (5 - len(counts)) / 2)  # so that a lone bar is no wall
    axes.set(xlim=(-margin, len(counts) - 1 + margin), ylim=(0, max(1, *floors) * 1.05))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.tick_params(labelsize=14)
    axes.spines[["top", "right"]].set_visible(False)
    if any(floors):
        figure.legend(loc="lower center", ncols=2, fontsize=13, frameon=False)
    else:
        write(figure, 0.53, 0.58, "No mistakes", 18, ha="center", color=GREY)
    return render(figure, image_format)
