"""A renderer that rasterises each letter once, since lettering is most of a graph's time."""

import re
from cmath import rect
from functools import cache
from math import ceil, radians
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from PIL import Image

from countwise.store import Array

# These need no shaping, and they bound the number of stamps.
_PLAIN = re.compile(r"[ -~“”‘’…φ]*")
PLACES_IN_A_PIXEL = 2
_FIXED_POINT = 65_536


class Stamp(NamedTuple):
    """Offsets are in pixels from the start of the baseline, with y upwards."""

    pixels: Array
    left: int
    bottom: int
    advance: complex


class Style(NamedTuple):
    font: FontProperties
    colour: Any
    angle: float
    dpi: float


class StampingRenderer(RendererAgg):
    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if not _PLAIN.fullmatch(s):
            RendererAgg.draw_text(self, gc, x, y, s, prop, angle, ismath, mtext)
            return
        style = Style(prop.copy(), gc.get_rgb(), angle, self.dpi)
        stamps, pen = _stamps_in(style), complex(x, self.height - y)
        for letter in s:
            left, across = divmod(round(pen.real * PLACES_IN_A_PIXEL), PLACES_IN_A_PIXEL)
            bottom, up = divmod(round(pen.imag * PLACES_IN_A_PIXEL), PLACES_IN_A_PIXEL)
            if (key := (letter, across, up)) not in stamps:
                stamps[key] = _stamp(style, *key)
            stamp = stamps[key]
            self.draw_image(gc, left + stamp.left, bottom + stamp.bottom, stamp.pixels)
            pen += stamp.advance


@cache
def _stamps_in(style: Style) -> dict[tuple[str, int, int], Stamp]:
    """Found once for a text, since a font is too slow to hash for each letter."""
    return {}


def _stamp(style: Style, letter: str, across: int, up: int) -> Stamp:
    face, points = get_font(findfont(style.font)), style.font.get_size_in_points()
    face.set_size(points, style.dpi)
    width = face.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / _FIXED_POINT
    middle = ceil(points * style.dpi / 72 * 1.5)
    sheet = RendererAgg(2 * middle, 2 * middle, style.dpi)
    ink = sheet.new_gc()
    ink.set_foreground(style.colour)
    x, y = middle + across / PLACES_IN_A_PIXEL, middle - up / PLACES_IN_A_PIXEL
    sheet.draw_text(ink, x, y, letter, style.font, style.angle)
    drawn = Image.fromarray(np.asarray(sheet.buffer_rgba()))
    box = drawn.getbbox() or (0, 0, 1, 1)
    upwards = np.asarray(drawn.crop(box))[::-1].copy()
    return Stamp(upwards, box[0] - middle, middle - box[3], rect(width, radians(style.angle)))
