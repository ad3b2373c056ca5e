"""Each noun's reading in a corrected text, with the curve of its context evidence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from countwise.countability.bayes import naive_bayes
from countwise.countability.context import context_features, is_word
from countwise.countability.labelling import label_of
from countwise.countability.nouns import Noun, noun_of
from countwise.messages import say
from countwise.text.english import is_english
from countwise.text.inflection import singular_of
from countwise.text.parser import parse_each
from countwise.text.phrases import NounPhrase, noun_phrases, phrase_of
from countwise.text.segments import segments_of
from countwise.text.tidying import STAND_INS
from countwise.text.view import View
from countwise_shared.catalogue import Language
from countwise_shared.results import CurvePoint, NounReading, Reading

PRIOR_LABEL = "φ"
CURVE_MARGIN = 16  # tokens on each side of the phrase
UNDECIDED = 0.1  # from neutral
_CLASS_READINGS: dict[str, Reading] = {
    "countable": "countable",
    "uncountable": "uncountable",
    "plural only": "countable",
}


class Verdict(NamedTuple):
    reading: Reading
    basis: Literal["grammar", "class", "context"]
    ground: str
    """The name of the message that explains it."""
    word: str | None = None


@dataclass(frozen=True)
class NounUse:
    phrase: NounPhrase
    offset: int
    """Of the phrase's segment in the text."""

    @cached_property
    def noun(self) -> Noun:
        head = self.phrase.head
        written = noun_of(head.lower)
        if written.noun_class == "plural only":
            return written
        return noun_of(head.lemma if head.is_noun else singular_of(head.lower))

    @cached_property
    def curve(self) -> list[CurvePoint]:
        phrase, features = self.phrase, context_features(self.phrase)
        prior, *steps = naive_bayes().curve(
            self.noun.lemma, self.noun.category, list(features.values())
        )
        after = dict(zip(features, steps, strict=True))
        points = [CurvePoint(word=PRIOR_LABEL, probability=round(prior, 4), ignored=False)]
        shown = phrase.sentence[
            max(0, phrase.first - CURVE_MARGIN) : phrase.head.index + 1 + CURVE_MARGIN
        ]
        for word in filter(is_word, shown):
            points.append(
                CurvePoint(
                    word="…" if word.text in STAND_INS else word.text,
                    probability=round(after.get(word.index, points[-1].probability), 4),
                    ignored=word.index not in after,
                    target=word is phrase.head,
                )
            )
        return points

    @cached_property
    def verdict(self) -> Verdict:
        label, noun_class = label_of(self.phrase), self.noun.noun_class
        fixed = _CLASS_READINGS.get(noun_class)
        if noun_class == "plural only":
            return Verdict("countable", "class", "plural_only")
        if label and label.word is None and self._is_bare_idiom():
            return Verdict("countable", "class", "idiom")
        if label and fixed == "uncountable" and label.reading != fixed and label.word:
            return Verdict(fixed, "class", "despite_word", label.word.text)
        if label and label.word is None and not fixed:
            return Verdict(label.reading, "grammar", "bare")
        if label and label.word:
            ground = "plural" if label.word is self.phrase.head else "word"
            return Verdict(label.reading, "grammar", ground, label.word.text)
        if fixed:
            return Verdict(fixed, "class", f"always_{fixed}")
        probability = self.curve[-1].probability
        ground = "close" if abs(probability - 0.5) < UNDECIDED else "context"
        return Verdict("countable" if probability > 0.5 else "uncountable", "context", ground)

    def _is_bare_idiom(self) -> bool:
        """In "at school" and "by train" the noun goes bare without becoming a substance."""
        phrase, noun_class = self.phrase, self.noun.noun_class
        in_set_phrase = (
            phrase.governor.lower in ("by", "at", "to", "in", "on") and not phrase.modifiers
        )
        return noun_class in ("countable", "singular only") or (
            in_set_phrase and noun_class == "mostly countable"
        )

    def explanation(self, language: Language) -> str:
        verdict, probability = self.verdict, self.curve[-1].probability
        values = {
            "noun": self.phrase.head.text,
            "word": verdict.word,
            "reading": say(language, f"reading.{verdict.reading}"),
        }
        sentences = [say(language, f"verdict.{verdict.ground}", **values)]
        if (probability > 0.5) != (verdict.reading == "countable"):
            sentences.append(say(language, f"verdict.curve_differs_{verdict.basis}"))
        return " ".join(sentences + self.noun.borrowing_note(language))

    def reading(self, span: tuple[int, int], flagged: bool, language: Language) -> NounReading:
        verdict = self.verdict
        return NounReading(
            lemma=self.noun.lemma,
            word=self.phrase.head.text,
            start=span[0],
            end=span[1],
            noun_class=self.noun.noun_class,
            reading=verdict.reading,
            basis=verdict.basis,
            settled_by=verdict.word if verdict.basis == "grammar" else None,
            probability=self.curve[-1].probability,
            flagged=flagged,
            borrowed_from=self.noun.borrowed_from,
            explanation=self.explanation(language),
            curve=self.curve,
        )


def noun_uses(view: View, wanted: str | None = None) -> Iterator[NounUse]:
    """The common nouns that head a phrase; or every use of `wanted`, in whatever role."""
    forms = {wanted, singular_of(wanted)} if wanted else set()
    segments = [segment for segment in segments_of(view.text) if is_english(segment.text)]
    parses = parse_each(segment.text for segment in segments)
    for segment, sentences in zip(segments, parses, strict=True):
        for sentence in sentences:
            phrases = [
                p for p in noun_phrases(sentence) if not p.head.is_proper and not _is_quantity(p)
            ]
            if wanted:
                phrases = [p for p in phrases if {p.head.lower, p.head.lemma} & forms] or [
                    phrase_of(sentence, word)
                    for word in sentence
                    if singular_of(word.lower) in forms
                    and singular_of(word.lower) in naive_bayes().noun_index
                ]
            yield from (NounUse(p, segment.start) for p in phrases if p.head.text not in STAND_INS)


def _is_quantity(phrase: NounPhrase) -> bool:
    """In "a lot" and "plenty of" the noun is only part of a quantifier."""
    return phrase.head.lemma in ("lot", "plenty") and not phrase.modifiers
