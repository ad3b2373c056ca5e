"""Corrections of learners' sentences against people's corrections of them."""

from itertools import pairwise

import errant
import spacy

from countwise.articles.correction import swaps_of
from countwise_shared.edits import by_group
from countwise_shared.results import Correction
from countwise_training.evaluation.references import Corrected
from countwise_training.evaluation.tables import percent, table
from countwise_training.progress import tracked

NUMBER_TYPES = ("R:NOUN:NUM", "R:NOUN:INFL")
BANDS = (0, 0.7, 0.85, 1.01)
type Results = list[tuple[Corrected, Correction]]


def reliability(results: Results) -> str:
    """Edits that mend one phrase are judged together, and each of them counts."""
    judged = []
    for row, correction in results:
        for edits in by_group(correction.edits):
            judged += [(edit.confidence, row.agrees(swaps_of(edits))) for edit in edits]
    rows = []
    for low, high in pairwise(BANDS):
        band = [agreed for confidence, agreed in judged if low <= confidence < high]
        right, wrong = band.count(True), band.count(False)
        shares = (
            percent(len(band), len(judged)),
            percent(right, right + wrong),
            percent(right, len(band)),
        )
        rows.append((f"{low:.2f} to {min(high, 1):.2f}", len(band), *shares))
    header = ("Confidence", "Edits", "Share (%)", "Agree, of judged (%)", "Agree, of all (%)")
    return table("Reliability", header, rows)


def suggestion_rate(results: Results) -> str:
    words = sum(len(row.text.split()) for row, _ in results)
    asked = sum(len(by_group(c.suggestions)) for _, c in results)
    return table("Suggestions", ("Words", "Per 1,000 words"), [(words, 1000 * asked / words)])


def number_edits(results: Results, pipeline: str) -> str:
    """Precision and recall of the edits that ERRANT types as noun number or noun inflection."""
    annotator = errant.load("en", spacy.load(pipeline, exclude=["ner"]))

    def found(text: str, corrected: str) -> set[tuple[int, int, str]]:
        if text == corrected:
            return set()
        edits = annotator.annotate(*(annotator.parse(t, tokenise=True) for t in (text, corrected)))
        return {(e.o_start, e.o_end, e.c_str.lower()) for e in edits if e.type in NUMBER_TYPES}

    right = made = wanted = 0
    for row, correction in tracked(results, "Typing edits"):
        ours = found(row.text, correction.corrected)
        gold = max((found(row.text, r) for r in row.references), key=lambda g: len(g & ours))
        right, made, wanted = right + len(ours & gold), made + len(ours), wanted + len(gold)
    scores = [(made, wanted, percent(right, made), percent(right, wanted))]
    return table("Number edits", ("Made", "In the references", "P", "R"), scores)
