import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, ImageFilter

from countwise.drawing import DPI, PIXELS, new_figure, write
from countwise.lettering import StampingRenderer


def drawn_by(kind, text, **style):
    figure, renderer = new_figure(), kind(*PIXELS, DPI)
    write(figure, 0.3, 0.5, text, 15, color="#0072B2", **style)
    figure.draw(renderer)
    return Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")


@pytest.mark.parametrize("rotation", [0, 50, -50])
@pytest.mark.parametrize("text", ["“hold” on…", "Building*", "φ", "café"])
def test_stamped_letters_fall_where_matplotlib_draws_them(text, rotation):
    blur = ImageFilter.GaussianBlur(2)
    ours, plain = (
        np.asarray(drawn_by(kind, text, rotation=rotation).filter(blur), float)
        for kind in (StampingRenderer, RendererAgg)
    )
    assert np.abs(ours - plain).sum() < 0.25 * (255 - plain).sum()


def test_a_script_that_needs_shaping_is_left_to_matplotlib():
    assert drawn_by(StampingRenderer, "مرحبا") == drawn_by(RendererAgg, "مرحبا")
