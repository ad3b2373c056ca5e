"""The neural tagger on ONNX Runtime: for each word, how likely each change is.

It is a cascade. A passage goes on to the next exit only while some word is still in doubt, so a
plainly right one costs only the small scout and never reaches the large judge.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from more_itertools import constrained_batches
from tokenizers import Tokenizer

from countwise.articles.labels import SLOT_CLASSES
from countwise.store import DATA, Array

FOLDER = "tagger"
TOKENIZER = "tokenizer.json"
MAX_TOKENS = 512
# A run is quickest at this size, and a group of this size bounds the memory between exits.
RUN_TOKENS, GROUP_TOKENS = 256, 4096
FLOOR = 0.15  # A change less likely than this is never considered.
# By network and depth: a passage goes on if some word is this likely to need a change.
GATES = {
    "scout": {4: 0.03},
    "judge": {4: 0.15, 12: FLOOR},
}

type Exit = Callable[[Array, Array], Sequence[Array]]
"""From passages' states, end to end, and their lengths, to the next states and the logits."""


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


@dataclass
class _Case:
    """One passage on its way through the exits."""

    number: int
    rows: dict[int, int]
    tokens: Array
    """Each token's id and position."""
    state: Array = field(init=False)
    """What the next layers take, a row for each token."""
    tags: Tags = field(init=False)

    def __len__(self) -> int:
        return len(self.tokens)

    def doubt(self) -> float:
        """The chance of a change at the most doubtful word."""
        rows = list(self.rows.values())
        return float(1 - min(self.tags.slots[rows, 0].min(), self.tags.forms[rows, 0].min()))


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._exits = {
            (network, depth): open_exit(folder, network, depth)
            for network, gates in GATES.items()
            for depth in gates
        }
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def tag(self, passages: Sequence[Passage]) -> dict[int, Tags]:
        """By number, the tags of each passage that may need a change."""
        cases = (self._case(number, passage) for number, passage in enumerate(passages))
        groups = constrained_batches((case for case in cases if case.rows), GROUP_TOKENS)
        return {case.number: case.tags for group in groups for case in self._sift(group)}

    def _case(self, number: int, passage: Passage) -> _Case:
        ids, rows = word_tokens(self._tokenizer, passage.text)
        rows = {at: row for at, row in rows.items() if at >= passage.start}
        return _Case(number, rows, np.column_stack((ids, range(len(ids)))))

    def _sift(self, cases: Sequence[_Case]) -> Sequence[_Case]:
        for network, gates in GATES.items():
            for case in cases:
                case.state = case.tokens
            for depth, gate in gates.items():
                for run in constrained_batches(cases, RUN_TOKENS, strict=False):
                    self._advance(run, network, depth)
                cases = [case for case in cases if case.doubt() >= gate]
        return cases

    def _advance(self, cases: Sequence[_Case], network: str, depth: int) -> None:
        lengths = np.array([len(case) for case in cases])
        given = np.concatenate([case.state for case in cases])
        states, logits = self._exits[network, depth](given, lengths)
        slots, forms = _probabilities(logits)
        for case, end in zip(cases, lengths.cumsum().tolist(), strict=True):
            own = slice(end - len(case), end)
            case.state, case.tags = states[own], Tags(case.rows, slots[own], forms[own])


def exit_file(network: str, depth: int) -> str:
    return f"{network}{depth:02}.onnx"


def open_exit(folder: Path, network: str, depth: int) -> Exit:
    # Read at import. The reporting thread would call out, and it aborts forked workers.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    # One thread and no pool, so that forked workers can share the session
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # These keep a plan for every shape of input and the memory of the largest, to save no time.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    file = folder / exit_file(network, depth)
    session = onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    return lambda tokens, lengths: session.run(None, {"tokens": tokens, "lengths": lengths})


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
    odds = np.exp(logits.astype(np.float64))
    slots, forms = odds[:, :SLOT_CLASSES], odds[:, SLOT_CLASSES:]
    return slots / slots.sum(axis=1, keepdims=True), forms / forms.sum(axis=1, keepdims=True)


@cache
def tagger() -> Tagger:
    return Tagger(DATA / FOLDER)
