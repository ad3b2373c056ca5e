"""What every picture shares: its size, colours, lettering and file formats."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from threading import Lock
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from PIL import Image

from countwise.lettering import StampingRenderer
from countwise_shared.results import ImageFormat

# Okabe and Ito's blue and vermilion, which colour-blind readers can tell apart
COLOURS = {"countable": "#0072B2", "uncountable": "#C44E00"}
TINTS = {"countable": "#E6F1F8", "uncountable": "#FBEDE3"}
INK, GREY = "#1A1A1A", "#767676"
PIXELS, DPI = (800, 640), 100

type Backdrop = Callable[[Figure], None]
"""Draws the part of a picture that never changes."""

# matplotlib's font cache and settings are shared between threads.
_lock = Lock()
# One for all pictures, since matplotlib remembers the size of a word for each renderer.
_renderer = StampingRenderer(*PIXELS, DPI)


def new_figure() -> Figure:
    return Figure(figsize=(PIXELS[0] / DPI, PIXELS[1] / DPI), dpi=DPI)


def write(figure: Figure, x: float, y: float, text: str, size: float, **style: Any) -> None:
    """Text that is never read as a formula."""
    style = {"color": INK, "va": "center"} | style
    figure.text(x, y, text, fontsize=size, parse_math=False, **style)


def write_legend(figure: Figure, text: str) -> None:
    write(figure, 0.5, 0.028, text, 12.5, ha="center", color=GREY)


def render(figure: Figure, image_format: ImageFormat, backdrop: Backdrop | None = None) -> bytes:
    output = BytesIO()
    # Hinting takes a third of the time, and letters this large don't need it.
    with _lock, rc_context({"svg.hashsalt": "countwise", "text.hinting": "no_hinting"}):
        if image_format == "svg":
            if backdrop:
                backdrop(figure)
            figure.savefig(output, format="svg", metadata={"Date": None})
        else:
            _pixels(figure, backdrop).save(output, "PNG", compress_level=2)
    return output.getvalue()


def _pixels(figure: Figure, backdrop: Backdrop | None) -> Image.Image:
    _renderer.restore_region(_painted(backdrop))
    figure.set_frameon(False)
    figure.draw(_renderer)
    return Image.frombytes("RGB", PIXELS, _renderer.buffer_rgba(), "raw", "RGBX")


@cache
def _painted(backdrop: Backdrop | None) -> object:
    figure = new_figure()
    if backdrop:
        backdrop(figure)
    figure.draw(_renderer)
    return _renderer.copy_from_bbox(figure.bbox)
