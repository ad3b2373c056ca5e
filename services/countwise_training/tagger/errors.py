"""Inject the article and number errors that learners make, where they make them."""

from random import Random

from countwise.articles.labels import Form
from countwise.text.determiners import ARTICLES, PARTNERS, WANT_PLURAL, WANT_SINGULAR
from countwise.text.inflection import (
    agreeing_verb,
    match_case,
    plural_of,
    regular_plural,
    singular_of,
)
from countwise.text.phrases import NounPhrase, noun_phrases
from countwise_training.noun_classes import checked_classes
from countwise_training.tagger.draft import Draft

# (article written, or None to keep it; whether the number is wrong) -> chance
type Habits = dict[tuple[str | None, bool], float]
HABITS: dict[str, Habits] = {
    "the singular": {
        ("", False): 0.15,
        ("a", False): 0.025,
        (None, True): 0.015,
        ("", True): 0.003,
    },
    "the plural": {("", False): 0.12, (None, True): 0.03, ("", True): 0.008},
    "the name": {("", False): 0.2},
    "a singular": {("", False): 0.2, ("the", False): 0.04, (None, True): 0.025, ("", True): 0.01},
    "bare singular": {("the", False): 0.13, ("a", False): 0.05, (None, True): 0.04},
    "bare mass": {("the", False): 0.13, ("a", False): 0.08, (None, True): 0.09, ("a", True): 0.005},
    "determined mass": {(None, True): 0.12},
    "bare plural": {
        ("the", False): 0.11,
        (None, True): 0.1,
        ("a", False): 0.015,
        ("a", True): 0.01,
        ("the", True): 0.015,
    },
    "bare name": {("the", False): 0.05, ("a", False): 0.003},
    "counted plural": {(None, True): 0.15, ("the", False): 0.015},
    "counted singular": {(None, True): 0.1},
    "determined": {(None, True): 0.035, ("the", False): 0.003, ("a", False): 0.002},
}
_TAKE_OF = ("most", "many", "some", "all", "several")


def inject_errors(draft: Draft, random: Random, level: float) -> None:
    """Spoil a draft. `level` scales every chance; at 1, about one phrase in five goes wrong."""
    phrases = noun_phrases(draft.sentence)
    for phrase in phrases:
        if draft.untouched(phrase.slot) and draft.untouched(phrase.head.index):
            _spoil_phrase(draft, phrase, random, level)
    owned = {phrase.slot for phrase in phrases}
    for word in draft.sentence:
        if not draft.untouched(word.index):
            continue
        chance, head = random.random() / level, draft.sentence[word.head]
        if word.lower in ARTICLES and word.index not in owned and chance < 0.15:
            draft.write_article(word.index, "")  # "the best", "a little"
        elif word.lower in PARTNERS and word.dep in ("det", "amod") and head.is_noun:
            is_size = word.lower == "little" and draft.sentence[word.index - 1].lower != "a"
            if chance < (0.03 if word.lower in ("this", "that") else 0.12) and not is_size:
                draft.write_form(word.index, PARTNERS[word.lower], Form.PARTNER)
        elif word.lower in ("number", "amount") and word.child("prep") and chance < 0.15:
            draft.write_form(word.index, PARTNERS[word.lower], Form.PARTNER)
        elif word.dep == "acomp" and word.tag == "JJ" and chance < 0.015:
            if word.left_edge() not in owned and draft.untouched(word.left_edge()):
                draft.write_article(word.left_edge(), "a")  # "it is a very important"
        elif word.dep == "compound" and word.tag == "NN" and chance < 0.01:
            draft.write_form(word.index, match_case(word.text, plural_of(word.lower)), Form.NUMBER)


def _is_mass(phrase: NounPhrase) -> bool:
    return checked_classes().get(phrase.head.lower) in ("uncountable", "mostly uncountable")


def _situation(phrase: NounPhrase) -> str:
    head = phrase.head
    number = "name" if head.is_proper else "plural" if head.is_plural else "singular"
    if phrase.article:
        return "a singular" if phrase.written_article == "a" else f"the {number}"
    if number == "singular" and _is_mass(phrase):
        return "determined mass" if phrase.determiners else "bare mass"
    if not phrase.determiners:
        return f"bare {number}"
    counted = any(
        word.dep == "nummod" or word.lower in WANT_PLURAL | WANT_SINGULAR
        for word in phrase.determiners
    )
    return f"counted {number}" if counted and not head.is_proper else "determined"


def _spoil_phrase(draft: Draft, phrase: NounPhrase, random: Random, level: float) -> None:
    opener = draft.sentence[phrase.first]
    takes_of = opener.lower in _TAKE_OF and opener in phrase.determiners
    of_chance = level * (0.25 if opener.lower == "most" else 0.04)
    if takes_of and not phrase.article and phrase.head.is_plural and random.random() < of_chance:
        draft.pieces[phrase.first + 1].added = "of"
        return
    if opener.lower in ("some", "more") and _is_mass(phrase) and random.random() < 0.2 * level:
        draft.write_form(opener.index, "many", Form.PARTNER)
        if random.random() < 0.4:
            _spoil_number(draft, phrase, random)
        return
    chance = random.random() / level
    # "one of the best film", "a lot of car": the commonest places for a lost plural
    partitive = phrase.head.is_plural and phrase.governor.lower == "of"
    partitive = partitive and draft.sentence[phrase.governor.head].lower in ("one", "lot", "lots")
    if partitive and random.random() < 0.2 * level:
        _spoil_number(draft, phrase, random)
        return
    for (article, wrong_number), likelihood in HABITS[_situation(phrase)].items():
        chance -= likelihood
        if chance < 0:
            if wrong_number:
                _spoil_number(draft, phrase, random)
            if article is not None:
                following = draft.sentence[phrase.slot + (phrase.article is not None)]
                use_an = article == "a" and following.lower[0] in "aeio"
                draft.write_article(phrase.slot, "an" if use_an else article)
            return


def _spoil_number(draft: Draft, phrase: NounPhrase, random: Random) -> None:
    head = phrase.head
    wrong = singular_of(head.lower) if head.is_plural else plural_of(head.lower)
    if head.lower in ("people", "children", "men", "women") and random.random() < 0.6:
        wrong = regular_plural(head.lower)
    if head.is_proper or wrong == head.lower or head.dep == "poss" or not head.lower.isalpha():
        return
    if not head.is_plural and head.lower.endswith(("ics", "news")):
        return
    draft.write_number(phrase, match_case(head.text, wrong))
    # A learner who believes in the wrong number makes the other words agree with it.
    if random.random() < 0.6:
        for verb in phrase.finite_verbs():
            draft.pieces[verb.index].text = agreeing_verb(verb.lower, verb.tag, not head.is_plural)
        for word in phrase.determiners:
            if word.lower in ("much", "this") and not head.is_plural and random.random() < 0.5:
                draft.write_form(word.index, PARTNERS[word.lower], Form.PARTNER)
