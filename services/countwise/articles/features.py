"""The feature vector of Ototake, Araki and Yoshimura's figure 1, for training and serving."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from countwise.store import Array
from countwise.text.phrases import NounPhrase
from countwise.text.sentence import Word
from countwise.text.vocabulary import Vocabulary

ARTICLE_CLASSES = ("none", "a", "the")
NONE, A, THE = range(3)


class Features(NamedTuple):
    """An empty string is the figure's "-". The last five are ours, not the paper's."""

    head: str
    head_category: str
    preceding_noun: str
    phrase: str
    preposition: str
    preceding_verb: str
    preceding_verb_category: str
    following_verb: str
    following_verb_category: str
    number: str
    proper: str
    modifier: str
    modifier_tag: str
    pp_preposition: str
    pp_determiner: str
    pp_nouns: str
    pp_head: str
    pp_head_category: str
    pp_modifier: str
    infinitive_verb: str
    infinitive_verb_category: str
    infinitive_determiner: str
    infinitive_object: str
    infinitive_adverb: str
    relative_subject: str
    relative_verb: str
    relative_verb_category: str
    relative_determiner: str
    relative_object: str
    relative_adverb: str
    role: str
    word_before: str
    first_word: str
    first_tag: str
    word_after: str


_NO_PP, _NO_CLAUSE = ("",) * 6, ("",) * 5


def features_of(phrase: NounPhrase, vocabulary: Vocabulary) -> Features:
    """Nothing here may show which article was written."""
    sentence, head, governor = phrase.sentence, phrase.head, phrase.governor
    modifiers = phrase.modifiers
    modifier = next((w for w in reversed(modifiers) if not w.is_noun and w.text.isalnum()), None)
    in_pp = head.dep == "pobj"
    verb = sentence[governor.head] if in_pp else governor
    lemma = verb.lemma if verb.is_verb else ""
    verb_features = (lemma, vocabulary.verb_categories.get(lemma, ""))
    clause = head.child("relcl", "acl")
    is_infinitive = clause is not None and _lower(clause.child("aux")) == "to"
    relative = None if is_infinitive else clause
    opener = modifiers[0] if modifiers else None
    return Features._make(
        (
            head.lemma,
            vocabulary.noun_categories.get(head.lemma, ""),
            modifiers[-1].lemma if modifiers and modifiers[-1].is_noun else "",
            "PP" if in_pp else "NP",
            governor.lower if in_pp else "",
            *(verb_features if verb.index < head.index else ("", "")),
            *(verb_features if verb.index > head.index else ("", "")),
            "plural" if head.is_plural else "singular",
            "yes" if head.is_proper else "no",
            _lower(modifier),
            modifier.tag if modifier else "",
            *_prepositional(head.child("prep"), vocabulary),
            *_clause(clause if is_infinitive else None, vocabulary),
            _lower(relative.child("nsubj", "nsubjpass")) if relative else "",
            *_clause(relative, vocabulary),
            head.dep,
            sentence[phrase.slot - 1].lower if phrase.slot else "",
            _lower(opener),
            opener.tag if opener else "",
            sentence[head.index + 1].lower if head.index + 1 < len(sentence) else "",
        )
    )


def _lower(word: Word | None) -> str:
    return word.lower if word else ""


def _prepositional(preposition: Word | None, vocabulary: Vocabulary) -> tuple[str, ...]:
    noun = preposition.child("pobj") if preposition else None
    if preposition is None or noun is None:
        return _NO_PP
    return (
        preposition.lower,
        _lower(noun.child("det", "poss")),
        _lower(noun.child("compound")),
        noun.lemma,
        vocabulary.noun_categories.get(noun.lemma, ""),
        _lower(noun.child("amod")),
    )


def _clause(verb: Word | None, vocabulary: Vocabulary) -> tuple[str, ...]:
    if verb is None:
        return _NO_CLAUSE
    thing = verb.child("dobj")
    return (
        verb.lemma,
        vocabulary.verb_categories.get(verb.lemma, ""),
        _lower(thing.child("det", "poss")) if thing else "",
        thing.lemma if thing else "",
        _lower(verb.child("advmod", "npadvmod")),
    )


def _value_id(value: str) -> int:
    return zlib.crc32(value.encode())  # 0 for the empty string


def encode(vectors: Sequence[Features]) -> Array:
    """One row of value ids for each vector."""
    ids = [list(map(_value_id, vector)) for vector in vectors]
    return np.array(ids, dtype=np.uint32).reshape(len(vectors), len(Features._fields))


def template_matrix(templates: Sequence[Sequence[str]]) -> Array:
    """Multipliers that hash the named features of a row together, one column a template."""
    matrix = np.zeros((len(Features._fields), len(templates)), dtype=np.uint64)
    for column, names in enumerate(templates):
        for name in names:
            seed = f"{name} in {' '.join(names)}".encode()
            multiplier = zlib.crc32(seed) << 32 | zlib.crc32(seed[::-1]) | 1
            matrix[Features._fields.index(name), column] = multiplier
    return matrix


def hash_templates(rows: Array, matrix: Array) -> Array:
    """A 32-bit key for each row under each template (multiply-shift hashing)."""
    used = matrix.any(axis=1)
    keys: Array = (rows[:, used].astype(np.uint64) + np.uint64(1)) @ matrix[used]
    return (keys >> np.uint64(32)).astype(np.uint32)
