"""The default method: the tagger proposes, grammar vetoes, and calibration decides."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from countwise.articles.calibration import Evidence, action_of, confidence_of
from countwise.articles.doubts import Doubt, doubtful_offsets, doubts_in
from countwise.articles.error_tables import breaks_table
from countwise.articles.findings import APPLY_FROM, Finding, Step
from countwise.articles.labels import Slot
from countwise.articles.paper import second_opinion
from countwise.articles.repair import Option, repair, wording_of
from countwise.articles.tagger import Passage, tagger
from countwise.countability.nouns import noun_of
from countwise.text.determiners import WANT_PLURAL
from countwise.text.parser import parse_each
from countwise.text.phrases import NounPhrase
from countwise.text.view import Swap, apply_swaps

MIN_CHANCE = 0.08
CERTAINLY_WRONG = 0.9
# A phrase that must change is mended even if a teacher might choose the other repair. One that is
# right as written, with another meaning, is changed only on strong evidence.
CERTAIN_ALLOWANCE, HIGH_BAR = 0.17, 0.88
SINGULAR_BAR = 0.72  # teachers often mend a stray plural in some other way
# Right whatever the tagger prefers: "most of the people" for "most people", "a dog" for "dogs"
_TWINS = {"needless_of": Option(Slot.THE), "meat": Option(Slot.A)}
_CONCRETE = ("noun.food", "noun.substance", "noun.animal")


class Candidate(NamedTuple):
    steps: tuple[Step, ...]
    evidence: Evidence
    alternatives: tuple[Swap, ...]
    bar: float
    wording: tuple[str, str]


def neural_findings(passages: Sequence[Passage]) -> list[list[Finding]]:
    """Each passage's findings, with offsets that count from the end of its context."""
    found: list[list[Finding]] = [[] for _ in passages]
    for number, candidate in candidates(passages):
        steps, evidence, alternatives, bar, wording = candidate
        finding = Finding(steps, confidence_of(evidence), alternatives, bar, wording)
        if finding.span[0] >= passages[number].start:
            found[number].append(finding.shifted(-passages[number].start))
    return found


def candidates(passages: Sequence[Passage]) -> Iterator[tuple[int, Candidate]]:
    """Each with the number of its passage."""
    doubtful = {n: tags for n, tags in tagger().tag(passages).items() if doubtful_offsets(tags)}
    parses = parse_each(passages[number].text for number in doubtful)
    for (number, tags), sentences in zip(doubtful.items(), parses, strict=True):
        for doubt in (doubt for sentence in sentences for doubt in doubts_in(sentence, tags)):
            if candidate := _candidate(passages[number].text, doubt):
                yield number, candidate


def _candidate(text: str, doubt: Doubt) -> Candidate | None:
    repairs: dict[tuple[Swap, ...], tuple[Option, tuple[Step, ...], float]] = {}
    for option, chance in doubt.options:
        if chance >= MIN_CHANCE and (steps := repair(text, doubt.phrase, option)):
            swaps = tuple(step.swap for step in steps)
            option, _, earlier = repairs.get(swaps, (option, steps, 0.0))
            repairs[swaps] = option, steps, min(1.0, earlier + chance)
    if not repairs:
        return None
    (option, steps, chance), *others = sorted(repairs.values(), key=lambda found: -found[2])
    evidence = Evidence(
        action_of(doubt.phrase, option),
        chance,
        doubt.wrong,
        second_opinion(doubt.phrase, option),
        breaks_table(doubt.phrase),
    )
    rivals = [other for _, other, _ in others] or _twin_repairs(text, doubt, steps)
    alternatives = tuple(_in_place_of(text, steps, rival) for rival in rivals)
    bar = _bar(doubt.phrase, evidence, steps)
    return Candidate(steps, evidence, alternatives, bar, wording_of(text, doubt.phrase, steps))


def _bar(phrase: NounPhrase, evidence: Evidence, steps: tuple[Step, ...]) -> float:
    usual = SINGULAR_BAR if evidence.action == "singular" else APPLY_FROM
    if evidence.breaks_table:
        return usual - CERTAIN_ALLOWANCE if evidence.wrong >= CERTAINLY_WRONG else usual
    noun, reason = noun_of(phrase.head.lemma), steps[0].reason.name
    is_concrete = noun.category in _CONCRETE
    determiners = {word.lower for word in phrase.determiners}
    right_as_written = {
        "swap": reason == "known_thing",  # "close a window"
        # "a lot of paper", "too much potato"
        "plural": "much" in determiners
        or (noun.can_be_mass and (is_concrete or reason != "plural_meant")),
        # "many stresses", "how many footballs"
        "singular": (noun.noun_class == "mostly uncountable" and phrase.article is None)
        or bool(determiners & WANT_PLURAL),
        "drop_the": is_concrete and reason == "general_statement",  # "I like the chicken"
    }
    return HIGH_BAR if right_as_written.get(evidence.action) else usual


def _twin_repairs(text: str, doubt: Doubt, steps: tuple[Step, ...]) -> list[tuple[Step, ...]]:
    option = _TWINS.get(steps[0].reason.name)
    twin = repair(text, doubt.phrase, option) if option else ()
    return [twin] if twin else []


def _in_place_of(text: str, chosen: tuple[Step, ...], rival: tuple[Step, ...]) -> Swap:
    """The rival repair as one swap of whole words that covers the chosen one too."""
    start = min(step.swap.start for step in chosen + rival)
    end = max(step.swap.end for step in chosen + rival)
    if start == end or text[end - 1] == " ":
        end += len(re.split(r"[ ,.;:!?]", text[end:], maxsplit=1)[0])
    shifted = (Swap(s.swap.start - start, s.swap.end - start, s.swap.text) for s in rival)
    return Swap(start, end, apply_swaps(text[start:end], shifted))
