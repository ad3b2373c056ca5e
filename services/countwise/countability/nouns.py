"""What is known about a noun apart from any sentence: its class, prior and cue words."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import cast

import numpy as np

from countwise.countability.bayes import CLASSES, naive_bayes
from countwise.errors import NounNotFoundError
from countwise.messages import say
from countwise.text.english import is_plain_word
from countwise.text.inflection import UNCHANGED_IN_PLURAL, plural_of, singular_of
from countwise.text.tidying import tidy
from countwise.text.view import View
from countwise.text.vocabulary import vocabulary
from countwise_shared.catalogue import Language
from countwise_shared.results import Cue, Cues, NounClass, NounInfo, Zone

RARE_BELOW = 20
# A reading gets cues only with this many examples, and this share of the noun's.
MIN_READING_USES, MIN_READING_SHARE = 20, 0.03
MIN_CUE_USES, MIN_CUE_SCORE = 3, 0.7
NO_PLURAL: tuple[NounClass, ...] = ("uncountable", "singular only", "plural only")


@dataclass(frozen=True)
class Noun:
    lemma: str
    category: str
    noun_class: NounClass
    countable_uses: int = 0
    uncountable_uses: int = 0

    @property
    def prior(self) -> float:
        return naive_bayes().prior(self.lemma, self.category)

    @property
    def can_be_mass(self) -> bool:
        return self.noun_class in ("both", "mostly uncountable", "uncountable")

    @property
    def borrowed_from(self) -> str | None:
        if self.countable_uses + self.uncountable_uses >= RARE_BELOW:
            return None
        return self.category or "noun"

    def borrowing_note(self, language: Language) -> list[str]:
        if self.borrowed_from is None:
            return []
        if not self.category:
            return [say(language, "noun.unknown", noun=self.lemma)]
        group = say(language, "category." + self.category.removeprefix("noun."))
        return [say(language, "noun.rare", noun=self.lemma, group=group)]


def noun_of(lemma: str) -> Noun:
    """Any lemma has an answer, if only its category's."""
    model, category = naive_bayes(), vocabulary().noun_categories.get(lemma, "")
    if (index := model.noun_index.get(lemma)) is not None:
        return Noun(lemma, category, CLASSES[model.classes[index]], *model.uses[index].tolist())
    prior = model.prior(lemma, category)
    guess = "mostly countable" if prior > 0.7 else "both" if prior > 0.3 else "mostly uncountable"
    return Noun(lemma, category, cast(NounClass, guess))


def clean_word(word: str) -> str:
    return tidy(View.of(word)).text.strip(" \n\"'.,;:!?").lower()


def find_noun(word: str) -> Noun:
    """The noun for a word as someone typed it: a plural, with capitals or in quotes."""
    cleaned = clean_word(word)
    known = naive_bayes().noun_index
    forms = (singular_of(cleaned), cleaned, singular_of(cleaned.rpartition("-")[2]))
    lemmas = [form for form in forms if form in known or form in vocabulary().noun_categories]
    if cleaned in known and noun_of(cleaned).noun_class == "plural only":
        return noun_of(cleaned)
    if lemmas:
        # "gas" and "boss" look like plurals, so the better-attested form wins.
        return max(map(noun_of, lemmas), key=lambda n: n.countable_uses + n.uncountable_uses)
    nearest = tuple(get_close_matches(cleaned, _common_nouns(), n=3, cutoff=0.75))
    hint = f" Did you mean {' or '.join(nearest)}?" if nearest else " Give one English noun."
    raise NounNotFoundError("Countwise doesn't know this word as a noun." + hint, nearest)


@cache
def _common_nouns() -> list[str]:
    model = naive_bayes()
    return [model.nouns[index] for index in np.argsort(model.uses.sum(axis=1))[-8000:]]


def describe(noun: Noun, language: Language) -> NounInfo:
    plural = None if noun.noun_class in NO_PLURAL else plural_of(noun.lemma)
    key = noun.noun_class.replace(" ", "_")
    if noun.lemma == plural and key == "countable":
        key = "unchanged" if noun.lemma in UNCHANGED_IN_PLURAL else "plural_only"
    sentences = [say(language, f"class.{key}", noun=noun.lemma, plural=plural)]
    return NounInfo(
        lemma=noun.lemma,
        prior=round(noun.prior, 4),
        noun_class=noun.noun_class,
        countable_uses=noun.countable_uses,
        uncountable_uses=noun.uncountable_uses,
        plural=plural,
        category=noun.category or None,
        borrowed_from=noun.borrowed_from,
        explanation=" ".join(sentences + noun.borrowing_note(language)),
    )


def cues_of(noun: Noun, limit: int) -> Cues:
    """The words with the largest and the smallest g(w), equation 5."""
    model = naive_bayes()
    table = np.array(model.counts(noun.lemma))
    ids, countable, uncountable = table[:, table[1:].max(axis=0) >= MIN_CUE_USES]
    features = [model.features[index] for index in ids.tolist()]
    scores = model.weights(noun.lemma, noun.category, features)
    enough = max(
        MIN_READING_USES, MIN_READING_SHARE * (noun.countable_uses + noun.uncountable_uses)
    )
    lists: list[list[Cue]] = [[], []]
    for found, sign, counts, uses, impossible in (
        (lists[0], 1, countable, noun.countable_uses, ("uncountable",)),
        (lists[1], -1, uncountable, noun.uncountable_uses, ("countable", *NO_PLURAL[1:])),
    ):
        if uses >= enough and noun.noun_class not in impossible:
            strong = np.flatnonzero((counts >= MIN_CUE_USES) & (sign * scores >= MIN_CUE_SCORE))
            for at in strong[np.argsort(-sign * scores[strong], kind="stable")]:
                zone, _, word = features[at].partition("=")
                # Names are features, but a list of cues is no place for them.
                if is_plain_word(word):
                    found.append(Cue(word=word, zone=cast(Zone, zone), score=round(scores[at], 2)))
                if len(found) == limit:
                    break
    return Cues(lemma=noun.lemma, countable=lists[0], uncountable=lists[1])
