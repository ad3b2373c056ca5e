"""Streams of training examples from the corpus and from the model-written essays."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from countwise.text.sentence import Sentence
from countwise_training.shards import read_paragraphs, training_shards
from countwise_training.tagger.draft import Draft, Example, joined, run_on
from countwise_training.tagger.errors import inject_errors
from countwise_training.tagger.essays import EssayLine
from countwise_training.tagger.noise import add_noise

# Shares of the words. Sources that weren't proofread, and so have article errors, are left out.
SOURCES = {
    "tatoeba-proofread": 24,
    "onestop": 6,
    "openstax": 42,
    "oanc": 24,
    "wikipedia-1": 42,
    "presidential-speeches": 14,
    "nih-health": 5,
    "dialogue-topical-chat": 8,
    "dialogue-self": 16,
    "wordnet-examples": 1,
    "wordset-examples": 2,
    "gum": 1,
    "standardebooks-1": 15,
}
SHARDS_PER_POOL, WORDS_PER_SHARD = 6, 16_000
ESSAY_LIKE_SHARE = 0.65
MAX_WORDS = 60
type Passage = list[Sentence]


def _nouns(sentence: Sentence) -> set[str]:
    return {word.lemma for word in sentence if word.tag in ("NN", "NNS")}


def _needs_context(previous: Sentence, sentence: Sentence) -> bool:
    fits = len(previous) + len(sentence) <= MAX_WORDS
    return fits and bool(_nouns(previous) & _nouns(sentence))


def _spoil(draft: Draft, random: Random, error_level: float, noise_level: float) -> Example:
    if error_level:
        inject_errors(draft, random, error_level)
    if noise_level:
        add_noise(draft, random, noise_level)
    example = draft.example()
    if random.random() < 0.03 and example.text.isascii():
        return example._replace(text=example.text.lower())
    return example


def _passages(shard: Path, random: Random) -> Iterator[Passage]:
    """Sentences with a noun, some with the one before, above all if that names the same noun."""
    for paragraph in read_paragraphs(shard):
        previous = None
        for sentence in paragraph:
            if 3 < len(sentence) <= MAX_WORDS and any(word.is_noun for word in sentence):
                if previous and len(previous) + len(sentence) <= MAX_WORDS:
                    chance = 0.35 if _needs_context(previous, sentence) else 0.12
                    yield [previous, sentence] if random.random() < chance else [sentence]
                else:
                    yield [sentence]
                previous = sentence


def _most_essay_like(passages: list[Passage], nouns: Counter[str]) -> list[Passage]:
    """Moore and Lewis (2010): rank by how much likelier the nouns are in essays than here."""
    local = Counter(noun for passage in passages for noun in _nouns(passage[-1]))
    odds = local.total() / nouns.total()

    def likeness(passage: Passage) -> float:
        found = _nouns(passage[-1])
        return sum(math.log((nouns[n] * odds + 1) / (local[n] + 1)) for n in found) / (
            len(found) + 1
        )

    return sorted(passages, key=likeness, reverse=True)[: int(ESSAY_LIKE_SHARE * len(passages))]


def corpus_examples(
    parsed: Path, random: Random, essays: list[list[EssayLine]], error_level: float
) -> Iterator[Example]:
    """An endless stream, which favours passages about the same things as the essays."""
    nouns = Counter(noun for essay in essays for line in essay for noun in _nouns(line.sentence))
    while True:
        shards = {source: training_shards(parsed, source) for source in SOURCES}
        sources = [source for source in SOURCES if shards[source]]
        pool = []
        for source in random.choices(sources, [SOURCES[s] for s in sources], k=SHARDS_PER_POOL):
            passages = _most_essay_like(
                list(_passages(random.choice(shards[source]), random)), nouns
            )
            random.shuffle(passages)
            words = 0
            while passages and words < WORDS_PER_SHARD:
                noise = random.choice((0, 0, 0.6, 1.3))
                level = error_level * random.choice((0, 0.7, 1, 1.5))
                passage = passages.pop()
                first, *rest = (_spoil(Draft(s), random, level, noise) for s in passage)
                runs_on = random.random() < 0.4 and not passage[-1][0].is_proper
                pool.append((run_on if runs_on else joined)(first, rest[0]) if rest else first)
                words += pool[-1].text.count(" ")
        random.shuffle(pool)
        yield from pool


def essay_examples(
    essays: list[list[EssayLine]], random: Random, error_level: float
) -> Iterator[Example]:
    """An endless stream. Each pass keeps most of the marked errors and injects fresh ones."""
    while True:
        pool: list[Example] = []
        for essay in essays:
            previous = None
            for line in essay:
                draft = Draft(line.sentence)
                for mark in line.marks:
                    if random.random() < 0.7:
                        line.apply(draft, mark)
                level = error_level * random.choice((0, 0.5, 1))
                example = _spoil(draft, random, level, random.choice((0, 0, 0.6)))
                if previous and _needs_context(previous, line.sentence) and random.random() < 0.4:
                    pool[-1], previous = joined(pool[-1], example), None
                else:
                    pool.append(example)
                    previous = line.sentence
        random.shuffle(pool)
        yield from pool
