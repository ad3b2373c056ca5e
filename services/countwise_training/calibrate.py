"""Fit the few constants that turn the tagger's probabilities into confidence."""

import json
from collections.abc import Iterable
from itertools import batched
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from countwise.articles.calibration import ACTIONS, FILE, Evidence, inputs_of
from countwise.articles.neural import candidates
from countwise.articles.tagger import Passage
from countwise.text.tidying import tidy
from countwise.text.view import View
from countwise_training.evaluation.references import Corrected


def judged_candidates(rows: Iterable[Corrected]) -> Iterable[tuple[Evidence, bool]]:
    for batch in batched(rows, 100, strict=False):
        tidied = [row._replace(text=tidy(View.of(row.text)).text) for row in batch]
        for number, candidate in candidates([Passage(row.text) for row in tidied]):
            agreed = tidied[number].agrees(step.swap for step in candidate.steps)
            if agreed is not None:
                yield candidate.evidence, agreed


def calibrate(rows: Iterable[Corrected], folder: Path) -> None:
    evidence, agreed = zip(*judged_candidates(rows), strict=True)
    model = LogisticRegression(fit_intercept=False).fit(list(map(inputs_of, evidence)), agreed)
    names = (*Evidence._fields[1:], *ACTIONS)
    weights = dict(zip(names, model.coef_[0].round(2).tolist(), strict=True))
    (folder / FILE).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")
