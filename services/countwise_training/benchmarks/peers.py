"""What Countwise is measured against."""

import shlex
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from io import BytesIO

from countwise.drawing import DPI, PIXELS
from countwise_training.benchmarks.measures import seconds

ENCODER = "FacebookAI/roberta-base"
ENCODER_PASS = "One fp32 PyTorch pass of roberta-base"


@cache
def encoder() -> Callable[[str], None]:
    # Only two benchmarks need PyTorch.
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    model = AutoModel.from_pretrained(ENCODER).eval()
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)

    def encode(line: str) -> None:
        with torch.inference_mode():
            model(**tokenizer(line, return_tensors="pt", truncation=True))

    encode("The first pass is slow.")
    return encode


def filter_seconds(command: str, lines: list[str]) -> float:
    """The time that a line filter takes, less its start-up."""

    def run(text: str) -> None:
        subprocess.run(
            shlex.split(command), input=text.encode(), stdout=subprocess.DEVNULL, check=True
        )

    return seconds(run, "\n".join(lines)) - seconds(run, lines[0])


def plain_chart(heights: Sequence[float]) -> None:
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    pyplot.figure(figsize=(PIXELS[0] / DPI, PIXELS[1] / DPI), dpi=DPI)
    pyplot.plot(heights)
    pyplot.savefig(BytesIO(), format="png")
    pyplot.close()
