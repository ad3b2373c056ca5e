"""Correct whole texts, sentence by sentence, and report the edits against each text as sent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count

from more_itertools import map_reduce

from countwise.articles.findings import Finding, Reason
from countwise.articles.sentence_cache import recall_or_check
from countwise.articles.sentence_check import Checked, InContext, Options
from countwise.countability.bayes import naive_bayes
from countwise.messages import say
from countwise.text.determiners import FUNCTION_WORDS
from countwise.text.english import WORD, is_english
from countwise.text.inflection import singular_of
from countwise.text.segments import Segment, segments_of
from countwise.text.view import Swap, View, apply_swaps
from countwise_shared.catalogue import Language
from countwise_shared.results import Change, Correction, Edit

MAX_CONTEXT_CHARACTERS = 200


@dataclass(eq=False)
class _Sentence:
    segment: Segment
    follows: _Sentence | None = field(default=None, repr=False)
    turn: int = 0

    @cached_property
    def nouns(self) -> set[str]:
        return _nouns(self.segment.text)


@dataclass
class _Reporter:
    view: View
    language: Language
    mentioned: set[str] = field(default_factory=set)
    groups: Iterator[int] = field(default_factory=count)

    def edits(self, segment: Segment, finding: Finding, as_question: bool) -> Iterator[Edit]:
        group = next(self.groups)
        rivals = (self._changes(segment, swap) for swap in finding.alternatives)
        alternatives = [changes[0] for changes in rivals if len(changes) == 1]
        for step in finding.steps:
            reason = self._in_view_of_mentions(step.reason, segment.text[: step.swap.start])
            explanation = say(self.language, f"reason.{reason.name}", **reason.values)
            if as_question:
                written, mended = finding.wording
                explanation = say(self.language, "reason.question", phrase=mended, wrong=written)
            for change in self._changes(segment, step.swap):
                yield Edit(
                    **dict(change),
                    kind=step.kind,
                    confidence=round(finding.confidence, 2),
                    reason=reason.name,
                    explanation=explanation,
                    group=group,
                    alternatives=alternatives,
                )

    def _changes(self, segment: Segment, swap: Swap) -> list[Change]:
        text = swap.text.upper() if segment.shouted else swap.text
        swaps = self.view.source_swaps(
            Swap(segment.start + swap.start, segment.start + swap.end, text)
        )
        return [
            Change(start=start, end=end, original=self.view.source[start:end], replacement=new)
            for start, end, new in swaps
            if new != self.view.source[start:end]
        ]

    def _in_view_of_mentions(self, reason: Reason, before: str) -> Reason:
        if reason.noun and (reason.noun in self.mentioned or reason.noun in _nouns(before)):
            name = "mentioned" if reason.name == "known_thing" else "countable_singular"
            return Reason(name, reason.values)
        return reason


def _nouns(text: str) -> set[str]:
    """Words that are common as nouns. No parse is needed to notice that one is repeated."""
    model = naive_bayes()
    words = (singular_of(word) for word in WORD.findall(text.lower()) if word not in FUNCTION_WORDS)
    return {word for word in words if word in model.noun_index}


def correct_views(views: Sequence[View], options: Options, language: Language) -> list[Correction]:
    texts = [list(_sentences(view.text, options)) for view in views]
    checked: dict[_Sentence, Checked] = {}
    # A sentence's context is its corrected predecessor, so it waits for that one's turn.
    turns = map_reduce(chain.from_iterable(texts), lambda sentence: sentence.turn)
    for _, sentences in sorted(turns.items()):
        asked = [InContext(_context(s, checked), s.segment.text) for s in sentences]
        checked |= zip(sentences, recall_or_check(asked, options), strict=True)
    return [
        _report(view, [(sentence, checked[sentence]) for sentence in sentences], language)
        for view, sentences in zip(views, texts, strict=True)
    ]


def _sentences(text: str, options: Options) -> Iterator[_Sentence]:
    previous = None
    for segment in segments_of(text):
        if not is_english(segment.text):
            previous = None
            continue
        sentence = _Sentence(segment)
        # The previous sentence doubles the work, so it comes along only if it shares a noun.
        if previous and options.method == "neural" and sentence.nouns & previous.nouns:
            sentence.follows, sentence.turn = previous, previous.turn + 1
        yield (previous := sentence)


def _context(sentence: _Sentence, checked: dict[_Sentence, Checked]) -> str:
    previous = checked[sentence.follows].corrected if sentence.follows else ""
    is_useful = len(previous) <= MAX_CONTEXT_CHARACTERS and previous.endswith((".", "!", "?"))
    return previous if is_useful else ""


def _report(view: View, results: list[tuple[_Sentence, Checked]], language: Language) -> Correction:
    reporter = _Reporter(view, language)
    edits: list[Edit] = []
    suggestions: list[Edit] = []
    for sentence, checked in results:
        for finding in checked.applied:
            edits += reporter.edits(sentence.segment, finding, as_question=False)
        for finding in checked.suggested:
            suggestions += reporter.edits(sentence.segment, finding, as_question=True)
        if sentence is not results[-1][0]:
            reporter.mentioned |= sentence.nouns
    edits.sort(key=lambda edit: (edit.start, edit.end))
    return Correction(
        corrected=apply_swaps(view.source, swaps_of(edits)),
        edits=edits,
        suggestions=suggestions,
        english=bool(results),
        notice=say(language, "notice.scope" if results else "notice.not_english"),
    )


def swaps_of(edits: list[Edit]) -> list[Swap]:
    return [Swap(edit.start, edit.end, edit.replacement) for edit in edits]
