"""Endless batches of labelled tokens, with errors injected afresh."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

from countwise.articles.tagger import word_tokens
from countwise.text.typography import PLAIN_QUOTES
from countwise_training.tagger.draft import Example
from countwise_training.tagger.essays import EssayLine
from countwise_training.tagger.examples import corpus_examples, essay_examples
from countwise_training.tagger.network import tokenizer

ROW_TOKENS = 128
PADDING, UNLABELLED = 1, -100

type Teacher = Callable[[Tensor], Tensor]
"""Gives the logits for a batch."""


@dataclass(frozen=True)
class Texts:
    parsed: Path
    essays: list[list[EssayLine]]


@dataclass(frozen=True)
class Mixture:
    rows: int
    essay_share: float
    error_level: float


class Batches(IterableDataset):
    """Each token of a batch is its id, its position and two labels."""

    def __init__(self, texts: Texts, mixture: Mixture, seed: str) -> None:
        self.texts, self.mixture, self.seed = texts, mixture, seed

    def __iter__(self) -> Iterator[Tensor]:
        rows = _packed(self._examples(Random(self.seed)), tokenizer())
        while True:
            yield torch.tensor([next(rows) for _ in range(self.mixture.rows)])

    def on_another_core(self, teacher: Teacher | None) -> Iterator[tuple[Tensor, Tensor | None]]:
        """Each batch, with what the teacher makes of it."""
        yield from DataLoader(
            self,
            batch_size=None,
            collate_fn=lambda batch: (batch, teacher(batch) if teacher else None),
            num_workers=1,
            prefetch_factor=32,  # hides the pauses in which shards are read
            multiprocessing_context="fork",  # a teacher can't be pickled
        )

    def _examples(self, random: Random) -> Iterator[Example]:
        texts, level = self.texts, self.mixture.error_level
        from_corpus = corpus_examples(texts.parsed, random, texts.essays, level)
        from_essays = essay_examples(texts.essays, random, level)
        while True:
            yield next(from_essays if random.random() < self.mixture.essay_share else from_corpus)


def _tokens(example: Example, splitter: Tokenizer) -> list[list[int]]:
    """Only a word's first token is labelled."""
    ids, words = word_tokens(splitter, example.text.translate(PLAIN_QUOTES))
    tokens = [[token, position, UNLABELLED, UNLABELLED] for position, token in enumerate(ids)]
    for at, position in words.items():
        tokens[position][2:] = example.slots.get(at, 0), example.forms.get(at, 0)
    return tokens


def _packed(examples: Iterator[Example], splitter: Tokenizer) -> Iterator[list[list[int]]]:
    """Several sentences to a row, so that almost no time goes on padding."""
    waiting: list[list[list[int]]] = []
    while True:
        while len(waiting) < 40:
            if len(tokens := _tokens(next(examples), splitter)) <= ROW_TOKENS:
                waiting.append(tokens)
        row: list[list[int]] = []
        for tokens in waiting.copy():
            if len(row) + len(tokens) <= ROW_TOKENS:
                row += tokens
                waiting.remove(tokens)
        yield row + [[PADDING, 0, UNLABELLED, UNLABELLED]] * (ROW_TOKENS - len(row))
