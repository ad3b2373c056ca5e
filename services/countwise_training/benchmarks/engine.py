"""The library, in this process, with no sentence cached."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from more_itertools import consume, divide
from threadpoolctl import threadpool_limits

import countwise
from countwise.articles.sentence_cache import MemoryStore, sentences_kept_in
from countwise.teaching.imported import Credited, add_examples
from countwise.teaching.importing import examples_in
from countwise.text.parser import RECENT
from countwise_shared.limits import TEXT_CHARACTERS
from countwise_training.benchmarks import peers
from countwise_training.benchmarks.measures import Row, Workload, medians, seconds, words_in

TURNS = 10
ENCODER_ONE_IN = 10  # The encoder is slow, so it reads only some of the lines.


@contextmanager
def _cold() -> Iterator[None]:
    countwise.load()
    RECENT.clear()
    with threadpool_limits(1), sentences_kept_in(MemoryStore(size=0, lifetime=1)):
        yield


def _together(texts: Iterable[str]) -> None:
    consume(countwise.correct_many(texts))


def _singly(texts: Iterable[str]) -> None:
    consume(map(countwise.correct, texts))


def bulk(workload: Workload) -> Iterator[Row]:
    encode, words = peers.encoder(), workload.words
    ours = encoding = encoded_words = 0.0
    with _cold():
        for lines in map(list, divide(TURNS, workload.lines)):
            ours += seconds(_together, lines)
            encoding += sum(seconds(encode, line) for line in lines[::ENCODER_ONE_IN])
            encoded_words += words_in(lines[::ENCODER_ONE_IN])
        against = (peers.ENCODER_PASS, encoded_words / encoding)
        yield Row("Correcting lines, one core", words / ours, "words/s", against, at_least=8)
        if workload.peer:
            against = ("The peer", words / peers.filter_seconds(workload.peer, workload.lines))
            yield Row("The same", words / ours, "words/s", against, at_least=0.75)
        for path, texts in ("each essay", workload.texts()), ("each line", workload.lines):
            yield Row(
                f"With a call for {path}", words / seconds(_singly, texts), "words/s", against
            )


def graph(workload: Workload) -> Iterator[Row]:
    curves = {line: [p.probability for p in noun.curve] for line, noun in workload.nouns.items()}
    with _cold():
        ours, plain = medians(curves, countwise.graph, lambda s: peers.plain_chart(curves[s]))
    yield Row("From sentence to PNG", ours, "ms", ("A plain pyplot chart", plain), at_most=0.5)


def growth(workload: Workload) -> Iterator[Row]:
    longest = workload.texts(TEXT_CHARACTERS)[0]
    with _cold():
        whole = seconds(countwise.correct, longest)
        parts = [" ".join(part) for part in divide(10, longest.split(" "))]
        tenth = seconds(_singly, parts) / 10
    path = f"A text of {len(longest):,} characters"
    yield Row(path, whole, "s", ("A tenth of it", tenth), at_most=11)
    yield _lookups(workload)


def _lookups(workload: Workload) -> Row:
    """The larger store has each example ten times, as if from ten books."""
    found = [pair for line in workload.lines for pair in examples_in(line)]

    def copies(count: int) -> Iterator[tuple[str, Credited]]:
        for number in range(count):
            for lemma, scored in found:
                yield lemma, (replace(scored, text=f"{scored.text} {number}"), "benchmark")

    with TemporaryDirectory() as usual, TemporaryDirectory() as large:
        add_examples(Path(usual), copies(1))
        stored = add_examples(Path(large), copies(10))
        lemmas = [lemma for lemma, _ in found[:: max(1, len(found) // 500)]]
        few, many = medians(
            lemmas, *(partial(countwise.examples, folder=f) for f in (usual, large))
        )
    path = f"A lookup among {stored:,} imported examples"
    return Row(path, many, "ms", ("A tenth as many", few), at_most=2)
