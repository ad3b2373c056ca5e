"""Article rules induced from examples, with priorities.

The paper doesn't say how a rule is abstracted. Our procedure: a rule starts as an example's whole
feature vector, and each step replaces words by their WordNet category or forgets features. There
are several orders of forgetting, because different nouns depend on different surroundings.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from countwise.articles.features import NONE, Features, hash_templates, template_matrix
from countwise.store import Array, read_arrays, write_arrays

FILE = "rules.npz"

_GROUPS = {
    "details": "pp_determiner pp_nouns pp_modifier infinitive_determiner infinitive_object "
    "infinitive_adverb relative_subject relative_determiner relative_object relative_adverb",
    "clauses": "infinitive_verb infinitive_verb_category relative_verb relative_verb_category",
    "verb": "preceding_verb following_verb",
    "verb_category": "preceding_verb_category following_verb_category",
    "pp_head": "pp_head pp_head_category",
    "modifier": "modifier first_word preceding_noun",
    "modifier_tag": "modifier_tag first_tag",
    "preposition": "preposition word_before",
    "role": "role phrase",
    "after": "word_after pp_preposition",
}
# Forgetting a word leaves its category or tag behind, which is the abstraction.
_FIRST_STEPS = "details clauses pp_head"
_ORDERS = (
    "verb verb_category modifier after preposition role",
    "after modifier verb verb_category preposition role",
    "verb verb_category preposition role after modifier",
    "verb verb_category role preposition modifier after",
    "verb verb_category after role preposition modifier",
    "head verb verb_category head_category after preposition role modifier",
    "head after modifier head_category verb verb_category",
)

type Template = tuple[str, ...]


def _abstractions(template: Template, steps: list[str]) -> list[Template]:
    """The template, then each that comes of abstracting it again."""
    if not steps:
        return [template]
    forgotten = _GROUPS.get(steps[0], steps[0]).split()
    rest = tuple(name for name in template if name not in forgotten)
    return [template, *_abstractions(rest, steps[1:])]


CHAINS = [_abstractions(Features._fields, f"{_FIRST_STEPS} {order}".split()) for order in _ORDERS]
# Most general first
TEMPLATES = sorted({template for chain in CHAINS for template in chain}, key=lambda t: (len(t), t))
MATRIX = template_matrix(TEMPLATES)


def rule_keys(rows: Array) -> Array:
    """The rule that each row would match under each template."""
    template_numbers = np.arange(len(TEMPLATES), dtype=np.uint64) << np.uint64(32)
    keys: Array = hash_templates(rows, MATRIX) + template_numbers
    return keys


@dataclass(frozen=True)
class Rules:
    keys: Array
    """Sorted."""
    shares: Array
    """How each rule's examples divide between none, a and the, out of 255."""
    priorities: Array
    """A lower bound on each rule's precision, out of 255."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = read_arrays(folder / FILE)
        return cls(arrays["gaps"].cumsum(), arrays["shares"].T, arrays["priorities"])

    def save(self, folder: Path) -> None:
        gaps = np.diff(self.keys, prepend=np.uint64(0))  # these compress, and hashes don't
        shares = np.ascontiguousarray(self.shares.T)
        write_arrays(folder / FILE, gaps=gaps, shares=shares, priorities=self.priorities)

    def probabilities(self, rows: Array, article_only: Array | bool = False) -> Array:
        """The shares of each row's highest-priority rule; zeros where no rule matches.

        Rows marked in `article_only` ignore the rules that say "no article".
        """
        keys = rule_keys(rows)
        found = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        says_none = self.shares[found].argmax(axis=2) == NONE
        usable = (self.keys[found] == keys) & ~(says_none & np.reshape(article_only, (-1, 1)))
        best = (self.priorities[found] * usable).argmax(axis=1, keepdims=True)
        shares: Array = self.shares[np.take_along_axis(found, best, axis=1)[:, 0]] / 255
        return np.where(usable.any(axis=1, keepdims=True), shares, 0)
