"""Train a network on the labels, or on what another network says."""

from collections import deque
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from countwise.articles.labels import SLOT_CLASSES
from countwise_training.tagger.batches import (
    ROW_TOKENS,
    UNLABELLED,
    Batches,
    Mixture,
    Teacher,
    Texts,
)
from countwise_training.tagger.network import Network

PARTS = (slice(SLOT_CLASSES), slice(SLOT_CLASSES, None))
EARLY_EXIT_WEIGHT = 0.5
TEMPERATURES = (1, 2)
HEAD_BOOST = 5  # The heads start from nothing, so they learn faster.
BETAS = (0.9, 0.98)
WARM_UP_STEPS = 100
SAVE_EVERY = 500
REPLAYED_FROM = 1500


@dataclass(frozen=True)
class Stage:
    name: str
    steps: int
    rates: tuple[float, float]
    """The first and the last."""
    mixture: Mixture
    teacher: Teacher | None = None

    @property
    def tokens(self) -> int:
        return self.steps * self.mixture.rows * ROW_TOKENS


def _label_loss(logits: Tensor, batch: Tensor) -> Tensor:
    logits, labels = logits.flatten(0, 1), batch.flatten(0, 1)[:, 2:].T
    losses = [cross_entropy(logits[:, part], y) for part, y in zip(PARTS, labels, strict=True)]
    return torch.stack(losses).sum()


def _imitation_loss(logits: Tensor, taught: Tensor, batch: Tensor) -> Tensor:
    """Hinton et al. (2015). A higher temperature also teaches which words were nearly in doubt."""
    losses = [
        -heat
        * ((taught[..., part] / heat).softmax(-1) * (logits[..., part] / heat).log_softmax(-1))
        for part in PARTS
        for heat in TEMPERATURES
    ]
    labelled = batch[..., 2] != UNLABELLED
    return (torch.cat(losses, -1).sum(-1) * labelled).sum() / labelled.sum()


def _loss(network: Network, batch: Tensor, taught: Tensor | None) -> Tensor:
    *early, last = (
        _label_loss(logits, batch) if taught is None else _imitation_loss(logits, taught, batch)
        for logits in network(batch)
    )
    return last + EARLY_EXIT_WEIGHT * sum(early)


def _optimisers(network: Network) -> tuple[torch.optim.Optimizer, torch.optim.Optimizer]:
    """The word embeddings have their own, which touches only the words of the batch."""
    groups = {
        name: {"params": module.parameters(), "boost": HEAD_BOOST if name == "heads" else 1}
        for name, module in network.named_children()
    }
    sparse = torch.optim.SparseAdam([groups.pop("words")], betas=BETAS)
    return sparse, torch.optim.AdamW(list(groups.values()), betas=BETAS, fused=True)


def _with_replays[T](batches: Iterator[T]) -> Iterator[T]:
    """Each batch and then an earlier one, since the teacher takes as long as two steps."""
    seen: deque[T] = deque(maxlen=REPLAYED_FROM)
    random = Random(0)
    for batch in batches:
        seen.append(deepcopy(batch))  # out of shared memory, where each holds a file open
        yield batch
        yield random.choice(seen)


def fit_stage(
    stage: Stage, network: Network, texts: Texts, work: Path, report: Callable[[int], None]
) -> None:
    """Trains in place. A stopped run resumes."""
    optimisers = _optimisers(network)
    checkpoint, done = work / f"{network.design.name}-{stage.name}.pt", 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(weights)
        for optimiser, state in zip(optimisers, moments, strict=True):
            optimiser.load_state_dict(state)
    batches = Batches(texts, stage.mixture, f"{stage.name} {done}").on_another_core(stage.teacher)
    if stage.teacher:
        batches = _with_replays(batches)
    for step in range(done + 1, stage.steps + 1):
        first, last = stage.rates
        rate = (first + (last - first) * step / stage.steps) * min(1, step / WARM_UP_STEPS)
        batch, taught = next(batches)
        with torch.autocast("cpu", torch.bfloat16):
            loss = _loss(network, batch, taught)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.layers.parameters(), 1.0, foreach=True)
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["boost"] * rate
            optimiser.step()
            optimiser.zero_grad()
        report(step)
        if step % SAVE_EVERY == 0 or step == stage.steps:
            partial = checkpoint.with_suffix(".part")
            moments = [optimiser.state_dict() for optimiser in optimisers]
            torch.save((network.state_dict(), moments, step), partial)
            partial.rename(checkpoint)
