"""From the tagger's word-by-word chances to the phrases in doubt and the ways to mend each."""

from dataclasses import dataclass, replace

import numpy as np

from countwise.articles.labels import Form, Slot
from countwise.articles.repair import Option
from countwise.articles.tagger import FLOOR, Tags
from countwise.text.determiners import ARTICLES, PARTNERS
from countwise.text.phrases import NounPhrase, noun_phrases, phrase_of
from countwise.text.sentence import Sentence, Word

MAX_PHRASE_WORDS = 8
_ENDS_PHRASE = ("IN", "TO", "VBZ", "VBP", "MD", "PRP", ".", "WDT", "WP")


@dataclass(frozen=True)
class Doubt:
    phrase: NounPhrase
    options: list[tuple[Option, float]]
    """Likeliest first."""
    wrong: float
    """The chance that the phrase needs some change."""


def doubtful_offsets(tags: Tags) -> list[int]:
    article_kept = tags.slots[:, Slot.KEEP] + tags.slots[:, len(Slot) + Slot.KEEP]
    doubtful = np.minimum(article_kept, tags.forms[:, Form.KEEP]) < 1 - FLOOR
    return [at for at, row in tags.rows.items() if doubtful[row]]


def doubts_in(sentence: Sentence, tags: Tags) -> list[Doubt]:
    offsets = set(doubtful_offsets(tags))
    heads = noun_phrases(sentence)
    phrases: dict[int, NounPhrase] = {}
    extra: dict[int, list[tuple[Option, float]]] = {}
    placed: dict[int, float] = {}
    for word in (word for word in sentence if word.start in offsets):
        slots, forms = tags.slots[tags.rows[word.start]], tags.forms[tags.rows[word.start]]
        change = 1 - slots[Slot.KEEP] - slots[len(Slot) + Slot.KEEP]
        if change >= FLOOR:
            phrase = _phrase_from(word, sentence, heads)
            if change > placed.get(phrase.head.index, 0):
                phrases[phrase.head.index], placed[phrase.head.index] = phrase, change
        if forms[Form.NUMBER] >= FLOOR:
            phrases.setdefault(word.index, phrase_of(sentence, word))
        for form, option, fits in (
            (Form.PARTNER, Option(requantify=True), word.lower in PARTNERS),
            (Form.DROP, Option(drop_of=True), word.lower == "of"),
        ):
            found = _next_phrase(word.index + 1 + word.is_noun, sentence, heads) if fits else None
            if found and forms[form] >= FLOOR:
                phrases.setdefault(found.head.index, found)
                extra.setdefault(found.head.index, []).append((option, float(forms[form])))
    return [_doubt(phrase, tags, extra.get(index, [])) for index, phrase in phrases.items()]


def _next_phrase(index: int, sentence: Sentence, phrases: list[NounPhrase]) -> NounPhrase | None:
    for phrase in phrases:
        if index <= phrase.head.index < index + MAX_PHRASE_WORDS:
            gap = sentence[index : phrase.first]
            return (
                None if any(word.tag in _ENDS_PHRASE or word.tag == "," for word in gap) else phrase
            )
    return None


def _phrase_from(place: Word, sentence: Sentence, phrases: list[NounPhrase]) -> NounPhrase:
    """The phrase whose article goes here. The tagger knows the place better than the parser."""
    article = place if place.lower in ARTICLES else None
    index = min(place.index + (article is not None), len(sentence) - 1)
    phrase = _next_phrase(index, sentence, phrases)
    if phrase is None:  # "the best", "a very important"
        while sentence[index].tag in ("RB", "RBS", "RBR") and sentence[index].head == index + 1:
            index += 1
        phrase = phrase_of(sentence, sentence[index])
    return replace(phrase, first=min(phrase.first, place.index), slot=place.index, article=article)


def _doubt(phrase: NounPhrase, tags: Tags, extra: list[tuple[Option, float]]) -> Doubt:
    joint = np.zeros((2, len(Slot)))
    joint[:, Slot.KEEP] = 1
    slot_row = tags.rows.get(phrase.sentence[phrase.slot].start)
    head_row = tags.rows.get(phrase.head.start)
    if slot_row is not None and phrase.head.dep not in ("compound", "nmod"):
        joint = tags.slots[slot_row].reshape(2, -1)
    # The slot says which article goes with each number; the noun itself says which number.
    renumber = 0.0 if head_row is None else tags.forms[head_row, Form.NUMBER]
    joint = joint / joint.sum(axis=1, keepdims=True) * [[1 - renumber], [renumber]]
    options = [
        (Option(article, bool(flip)), float(joint[flip, article]))
        for flip in (0, 1)
        for article in Slot
        if flip or article != Slot.KEEP
    ]
    wrong = min(1.0, 1 - joint[0, Slot.KEEP] + sum(chance for _, chance in extra))
    return Doubt(phrase, sorted(options + extra, key=lambda pair: -pair[1]), wrong)
