"""The neural tagger on ONNX Runtime: for each word, how likely each change is."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from countwise.articles.labels import SLOT_CLASSES
from countwise.store import DATA, Array

FOLDER = "tagger"
MAX_TOKENS = 512
# A sentence goes on past the first layers only if some word is this likely to need a change.
GATE = 0.2


class Passage(NamedTuple):
    text: str
    start: int = 0
    """What comes before this offset is only context."""


@dataclass(frozen=True)
class Tags:
    rows: dict[int, int]
    """The row of each word, by its offset."""
    slots: Array
    forms: Array


class Tagger:
    def __init__(self, folder: Path) -> None:
        # Read at import. The reporting thread would call out, and it aborts forked workers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        # One thread and no pool, so that forked workers can share the sessions
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.lower, self.upper = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in ("lower.onnx", "upper.onnx")
        )
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.enable_truncation(MAX_TOKENS)

    def tag(self, passages: Sequence[Passage]) -> dict[int, Tags]:
        """By number, the tags of each passage that passes the gate."""
        return {n: tags for n, passage in enumerate(passages) if (tags := self._tag(*passage))}

    def _tag(self, text: str, start: int) -> Tags | None:
        """Tags for the words from `start` on, or None if the gate sees nothing to change.

        Texts run one at a time, since quantised results would otherwise depend on the batch.
        """
        ids, rows = word_tokens(self.tokenizer, text)
        rows = {at: row for at, row in rows.items() if at >= start}
        hidden, logits = self.lower.run(None, {"ids": np.array([ids])})
        slots, forms = _probabilities(logits[0, list(rows.values())])
        if not rows or min(slots[:, 0].min(), forms[:, 0].min()) > 1 - GATE:
            return None
        return Tags(rows, *_probabilities(self.upper.run(None, {"hidden": hidden})[0][0]))


def word_tokens(tokenizer: Tokenizer, text: str) -> tuple[list[int], dict[int, int]]:
    """The token ids, and by offset the position of each token that doesn't continue a word."""
    spaced = " " + text  # so that the first word is spelt like any other
    encoding = tokenizer.encode(spaced)
    rows = {
        start - 1: position
        for position, (start, end) in enumerate(encoding.offsets)
        if start < end and not spaced[start - 1 : start + 1].isalnum()
    }
    return encoding.ids, rows


def _probabilities(logits: Array) -> tuple[Array, Array]:
    slots, forms = np.split(np.exp(logits.astype(np.float64)), [SLOT_CLASSES], axis=1)
    return slots / slots.sum(axis=1, keepdims=True), forms / forms.sum(axis=1, keepdims=True)


@cache
def tagger() -> Tagger:
    return Tagger(DATA / FOLDER)
