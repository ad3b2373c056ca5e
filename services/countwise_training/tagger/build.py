"""The whole making of the tagger: the judge first, and then the scout that learns from it."""

from itertools import islice
from pathlib import Path

import numpy as np
import torch
from spacy.language import Language
from torch import Tensor

from countwise.articles.tagger import TOKENIZER, open_exit
from countwise_training.progress import counting, tracked
from countwise_training.tagger.batches import Batches, Mixture, Teacher, Texts
from countwise_training.tagger.essays import ESSAYS, read_essays
from countwise_training.tagger.export import export_network
from countwise_training.tagger.fit import Stage, fit_stage
from countwise_training.tagger.network import JUDGE, SCOUT, Design, Network, tokenizer

SAMPLES, SAMPLE_BATCHES = Mixture(rows=8, essay_share=0.5, error_level=0.7), 48
JUDGE_STAGES = (
    Stage("corpus", 1100, (6e-5, 5e-5), Mixture(rows=6, essay_share=0.0, error_level=1.0)),
    Stage("mixed", 1200, (5e-5, 3e-5), Mixture(rows=6, essay_share=0.3, error_level=0.9)),
    Stage("essays", 1100, (3e-5, 0.0), Mixture(rows=6, essay_share=0.5, error_level=0.6)),
)


def scout_stages(judge: Teacher) -> tuple[Stage, ...]:
    mixture = Mixture(rows=8, essay_share=0.25, error_level=0.9)
    return (
        Stage("labels", 2000, (2.5e-4, 2e-4), mixture),
        Stage("judged", 9000, (2e-4, 0.0), mixture, judge),
    )


def build_tagger(parsed: Path, parser: Language, work: Path, folder: Path) -> dict[str, int]:
    """Gives the number of tokens that each network saw."""
    files = tracked(sorted(ESSAYS.glob("*.txt")), "Parsing the essays")
    texts = Texts(parsed, list(read_essays(files, parser)))
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer().save(str(folder / TOKENIZER), pretty=False)
    torch.set_num_threads(1)
    return {
        "judge_tokens": _make(JUDGE, JUDGE_STAGES, texts, work, folder),
        "scout_tokens": _make(SCOUT, scout_stages(exported_judge(folder)), texts, work, folder),
    }


def _make(design: Design, stages: tuple[Stage, ...], texts: Texts, work: Path, folder: Path) -> int:
    torch.manual_seed(0)
    network = Network(design)
    for stage in stages:
        with counting(f"The {design.name}, {stage.name} stage", stage.steps) as report:
            fit_stage(stage, network, texts, work, report)
    with counting(f"Quantising the {design.name}"):
        export_network(network, islice(Batches(texts, SAMPLES, "samples"), SAMPLE_BATCHES), folder)
    return sum(stage.tokens for stage in stages)


def exported_judge(folder: Path) -> Teacher:
    """The quantised files teach, since they are quicker than PyTorch."""
    exits = [open_exit(folder, JUDGE.name, depth) for depth in JUDGE.exits]

    def judge(batch: Tensor) -> Tensor:
        state = batch.flatten(0, 1)[:, :2].numpy()
        lengths = np.diff(np.flatnonzero(state[:, 1] == 0), append=len(state))
        for advance in exits:
            state, logits = advance(state, lengths)
        return torch.from_numpy(logits).unflatten(0, batch.shape[:2])

    return judge
