"""Check sentences again and again until nothing more changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from countwise.articles.a_an import sound_findings
from countwise.articles.findings import SUGGEST_FROM, Finding, Step
from countwise.articles.impossible_plurals import impossible_plurals
from countwise.articles.neural import neural_findings
from countwise.articles.paper import paper_findings
from countwise.articles.tagger import Passage
from countwise.articles.varieties import accepted_spans, variety_findings
from countwise.text.view import Swap, View
from countwise_shared.results import Method, Variety

MAX_PASSES = 5


@dataclass(frozen=True)
class Options:
    method: Method
    theta: float
    variety: Variety


@dataclass(frozen=True)
class Checked:
    """Offsets count from the start of the sentence as written."""

    corrected: str
    applied: tuple[Finding, ...]
    suggested: tuple[Finding, ...]


class InContext(NamedTuple):
    context: str
    """The previous sentence, or nothing."""
    text: str


class _Check:
    """One sentence's passes. The result is a fixed point: checking `corrected` applies nothing."""

    def __init__(self, sentence: InContext) -> None:
        self.context, self.view = sentence.context, View.of(sentence.text)
        self._applied: list[Finding] = []
        self._first_pass: list[Finding] = []
        self._seen = {sentence.text}
        self._settled: Checked | None = None

    def take(self, findings: list[Finding]) -> bool:
        """Apply one pass's sure findings, and say whether another pass is needed."""
        view = self.view
        self._first_pass = self._first_pass or findings
        sure = [finding for finding in findings if finding.applies]
        if not sure:
            merged = _merged(self._applied, view)
            doubtful = (_in_source(finding, view) for finding in findings)
            suggested = tuple(f for f in doubtful if not any(_overlap(f, edit) for edit in merged))
            self._settled = Checked(view.text, merged, suggested)
            return False
        self._applied += [_in_source(finding, view) for finding in sure]
        self.view = view.swapped(sorted(step.swap for finding in sure for step in finding.steps))
        is_new = self.view.text not in self._seen
        self._seen.add(self.view.text)
        return is_new

    def result(self) -> Checked:
        # Where the models can't agree with themselves, the writer decides.
        return self._settled or Checked(self.view.source, (), tuple(self._first_pass))


def check_sentences(sentences: Sequence[InContext], options: Options) -> list[Checked]:
    """The sentences take each pass together, since the models are quicker on a batch."""
    pending = checks = [_Check(sentence) for sentence in sentences]
    for _ in range(MAX_PASSES):
        modelled = _modelled([InContext(c.context, c.view.text) for c in pending], options)
        pending = [
            check
            for check, found in zip(pending, modelled, strict=True)
            if check.take(_without_overlaps(list(_findings(check.view.text, found, options))))
        ]
    return [check.result() for check in checks]


def _findings(text: str, modelled: list[Finding], options: Options) -> Iterator[Finding]:
    accepted = accepted_spans(text) if modelled else []
    for finding in modelled:
        is_accepted = any(first <= finding.span[0] < last for first, last in accepted)
        if not is_accepted and (finding.applies or finding.confidence >= SUGGEST_FROM):
            yield finding
    yield from variety_findings(text, options.variety)
    yield from sound_findings(text)


def _modelled(sentences: list[InContext], options: Options) -> list[list[Finding]]:
    if options.method != "neural":
        return [list(paper_findings(text, options.method, options.theta)) for _, text in sentences]
    passages = [
        Passage(f"{context} {text}", len(context) + 1) if context else Passage(text)
        for context, text in sentences
    ]
    return [
        [*found, *impossible_plurals(sentence.text)]
        for sentence, found in zip(sentences, neural_findings(passages), strict=True)
    ]


def _overlap(one: Finding, other: Finding) -> bool:
    return any(
        a.swap.start <= b.swap.end and b.swap.start <= a.swap.end
        for a in one.steps
        for b in other.steps
    )


def _without_overlaps(findings: list[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    # "a advice" needs its article removed, not respelt, so sound comes last.
    for finding in sorted(
        findings, key=lambda f: (not f.applies, f.steps[0].kind == "a_an", -f.confidence)
    ):
        if not any(_overlap(finding, other) for other in kept):
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.span)


def _in_source(finding: Finding, view: View) -> Finding:
    """Text that an earlier pass wrote has no place in the source, so such alternatives go."""
    intact = tuple(
        swap
        for swap in finding.alternatives
        if view.source[slice(*view.source_span(swap.start, swap.end))]
        == view.text[swap.start : swap.end]
    )
    return replace(finding, alternatives=intact).moved(view.source_span)


def _merged(findings: list[Finding], view: View) -> tuple[Finding, ...]:
    """Join the steps that touch, and give each the text that ended up in its place."""
    runs: list[tuple[int, Step]] = []
    owned = ((number, step) for number, finding in enumerate(findings) for step in finding.steps)
    for number, step in sorted(owned, key=lambda pair: pair[1].swap[:2]):
        if runs and step.swap.start <= runs[-1][1].swap.end:
            earlier_number, earlier = runs.pop()
            span = Swap(earlier.swap.start, max(earlier.swap.end, step.swap.end), "")
            telling = step.kind == "uncountable" or earlier.kind == "a_an"
            number, step = (number, step) if telling else (earlier_number, earlier)
            step = replace(step, swap=span)
        runs.append((number, step))
    steps: dict[int, list[Step]] = {}
    for number, step in runs:
        start, end, _ = step.swap
        text = view.text[bisect_left(view.starts, start) : bisect_right(view.ends, end)]
        if text != view.source[start:end]:
            steps.setdefault(number, []).append(replace(step, swap=Swap(start, end, text)))
    return tuple(replace(findings[number], steps=tuple(found)) for number, found in steps.items())
