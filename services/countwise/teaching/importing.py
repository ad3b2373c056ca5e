"""Screen, score and store the sentences of a file as examples."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from countwise.countability.readings import NounUse, noun_uses
from countwise.errors import InputError
from countwise.library import correct
from countwise.teaching.bank import readings_of
from countwise.teaching.imported import Credited, add_examples
from countwise.teaching.records import Scored
from countwise.teaching.scoring import score
from countwise.teaching.screening import is_fit
from countwise.text.view import View
from countwise.text.vocabulary import vocabulary
from countwise_shared.results import Reading

MIN_WORDS, MAX_WORDS = 4, 15
# For each noun and reading in one file. It bounds the work on a large file.
MAX_EXAMPLES = 20
AMBIGUOUS_WITHIN = 0.15  # of neutral


@dataclass
class ImportReport:
    sentences: int = 0
    added: int = 0
    """A sentence is an example of each of its nouns."""
    already_there: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    """Sentences, by cause."""


def import_sentences(sentences: Iterable[tuple[str, str]], folder: Path) -> ImportReport:
    """Nothing is written until the last sentence has been read."""
    report = ImportReport()
    kept: dict[tuple[str, str], Credited] = {}
    taken: Counter[tuple[str, Reading | None]] = Counter()
    for text, credit in sentences:
        report.sentences += 1
        cause = _fault(text)
        found = {} if cause else dict(examples_in(text))
        found = {n: s for n, s in found.items() if taken[n, s.reading] < MAX_EXAMPLES}
        if not cause and not found:
            cause = "no noun that needs an example"
        if not cause and correct(text).edits:
            cause = "seems to have an article mistake"
        if cause:
            report.left_out[cause] += 1
            continue
        for lemma, scored in found.items():
            taken[lemma, scored.reading] += (lemma, text) not in kept
            kept.setdefault((lemma, text), (scored, credit))
    if not report.sentences:
        raise InputError("file", "The file has no English sentences.")
    if kept:
        report.added = add_examples(folder, ((lemma, row) for (lemma, _), row in kept.items()))
    report.already_there = len(kept) - report.added
    return report


def is_whole_sentence(text: str) -> bool:
    opens, ends = text.lstrip("\"'(")[:1].isupper(), text.rstrip("\"')").endswith((".", "!", "?"))
    return opens and ends and text.count('"') % 2 == 0


def _fault(text: str) -> str | None:
    if not MIN_WORDS <= len(text.split()) <= MAX_WORDS:
        return f"not {MIN_WORDS} to {MAX_WORDS} words long"
    if not is_whole_sentence(text):
        return "not a whole sentence"
    return None if is_fit(text) else "unfit for a classroom"


def examples_in(text: str) -> Iterator[tuple[str, Scored]]:
    view = View.of(text)
    for use in noun_uses(view):
        if use.noun.lemma not in vocabulary().noun_categories:
            continue
        if _shows_reading(use):
            yield use.noun.lemma, score(use, view, use.verdict.reading)
        elif _allows_both(use):
            yield use.noun.lemma, score(use, view, None)


def _shows_reading(use: NounUse) -> bool:
    verdict = use.verdict
    settled = verdict.basis != "context" and verdict.ground not in ("idiom", "despite_word")
    return settled and verdict.reading in readings_of(use.noun)


def _allows_both(use: NounUse) -> bool:
    close = abs(use.curve[-1].probability - 0.5) <= AMBIGUOUS_WITHIN
    return close and use.verdict.basis == "context" and use.noun.noun_class == "both"
