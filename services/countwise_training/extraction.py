"""One pass over the parsed shards that collects the examples for both papers' models."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from countwise.articles.features import ARTICLE_CLASSES, encode, features_of
from countwise.countability.context import context_features
from countwise.countability.labelling import Label, label_of
from countwise.store import Array, pack_strings, unpack_strings
from countwise.text.phrases import NounPhrase, noun_phrases
from countwise.text.vocabulary import Vocabulary
from countwise_training.shards import read_paragraphs

# How a noun was used, for deciding its class
USES = ("plural", "counted", "mass", "bare", "open")
# Their articles are unreliable; they still teach countability.
POOR_FOR_ARTICLES = ("tatoeba-other", "storybooks", "recipes")


@dataclass(frozen=True)
class NounExamples:
    """Each use of a common noun. Those that the grammar labels also have features."""

    names: list[str]
    """The lemmas and features that the ids below stand for."""
    nouns: Array
    uses: Array
    sizes: Array
    features: Array


def _use(phrase: NounPhrase, label: Label | None) -> str:
    if label is None:
        return "open"
    if label.reading == "countable":
        return "plural" if phrase.head.is_plural else "counted"
    # After a preposition countable nouns go bare too ("by car"), so that proves less.
    governor = phrase.governor
    sure = label.word or phrase.head.dep in ("nsubj", "nsubjpass", "dobj") or governor.lower == "of"
    return "mass" if sure else "bare"


def extract(shard: Path, vocabulary: Vocabulary, target: Path) -> None:
    ids: dict[str, int] = {}
    vectors, articles, nouns, uses, sizes, features = [], [], [], [], [], []
    for paragraph in read_paragraphs(shard):
        for phrase in (phrase for sentence in paragraph for phrase in noun_phrases(sentence)):
            if phrase.takes_article and not shard.name.startswith(POOR_FOR_ARTICLES):
                vectors.append(features_of(phrase, vocabulary))
                articles.append(ARTICLE_CLASSES.index(phrase.written_article))
            if not phrase.head.is_proper and phrase.head.lemma.isalpha():
                label = label_of(phrase)
                found = context_features(phrase).values() if label else ()
                nouns.append(ids.setdefault(phrase.head.lemma, len(ids)))
                uses.append(USES.index(_use(phrase, label)))
                sizes.append(len(found))
                features += [ids.setdefault(name, len(ids)) for name in found]
    partial = target.with_suffix(".part.npz")
    np.savez(
        partial,
        rows=encode(vectors),
        articles=np.array(articles, np.uint8),
        names=pack_strings(ids),
        nouns=np.array(nouns, np.int32),
        uses=np.array(uses, np.uint8),
        sizes=np.array(sizes, np.int32),
        features=np.array(features, np.int32),
    )
    partial.rename(target)


def read_article_examples(files: list[Path]) -> tuple[Array, Array]:
    rows, articles = [], []
    for file in files:
        with np.load(file) as arrays:
            rows.append(arrays["rows"])
            articles.append(arrays["articles"])
    return np.concatenate(rows), np.concatenate(articles)


def read_noun_examples(files: list[Path]) -> NounExamples:
    ids: dict[str, int] = {}
    parts = []
    for file in files:
        with np.load(file) as arrays:
            names = unpack_strings(arrays["names"])
            shared = np.array([ids.setdefault(name, len(ids)) for name in names], np.int32)
            parts.append(
                (
                    shared[arrays["nouns"]],
                    arrays["uses"],
                    arrays["sizes"],
                    shared[arrays["features"]],
                )
            )
    return NounExamples(list(ids), *map(np.concatenate, zip(*parts, strict=True)))
