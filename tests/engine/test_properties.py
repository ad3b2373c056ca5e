"""What holds for any text at all."""

import re
from itertools import pairwise
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import countwise
from countwise.articles.sentence_cache import MemoryStore, sentences_kept_in
from countwise.messages import say
from countwise.text.parser import RECENT
from countwise_shared.limits import TEXT_CHARACTERS

PHRASES = [
    "my sister is doctor",
    "The life is hard",
    "a apple",
    "an dog",
    "These informations are",
    "Sun is hot",
    "I have two brother",
    "many advices",
    "by the bus",
    "I NEED A EGG",
]
ODDITIES = [
    *("the", "a", "paper", "<b>", "</b>", "<br>", "&amp;", "\r\n", "שלום", "https://example.com/a"),
    *'.,"`\n😀\u200b\u00a0\x00\ud800İß',
]
pieces = st.one_of(st.sampled_from(PHRASES), st.sampled_from(ODDITIES), st.text(max_size=4))
texts = st.lists(st.tuples(pieces, st.sampled_from([" ", " ", ". ", ""])), max_size=6).map(
    lambda parts: "".join(piece + gap for piece, gap in parts)
)
seeded = settings(max_examples=120, derandomize=True, deadline=None, database=None)


@seeded
@given(texts, st.sampled_from(["neural", "staged"]), st.sampled_from(["text", "html"]))
def test_edits_give_the_corrected_text_which_needs_no_more(text, method, markup):
    result = countwise.correct(text, method=method, markup=markup)
    assert all(a.end <= b.start for a, b in pairwise(result.edits))
    rebuilt = text
    for edit in reversed(result.edits):
        assert text[edit.start : edit.end] == edit.original
        rebuilt = rebuilt[: edit.start] + edit.replacement + rebuilt[edit.end :]
    assert rebuilt == result.corrected
    kept = r"[^\w\s'’\u00a0]|[\r\n]"
    if markup == "text":
        assert re.findall(kept, rebuilt) == re.findall(kept, text)
    assert countwise.correct(rebuilt, method=method, markup=markup).edits == []


@seeded
@given(texts)
def test_curves_stay_within_bounds(text):
    for noun in countwise.countability(text).nouns:
        assert 0 <= noun.start < noun.end <= len(text)
        assert all(0 <= point.probability <= 1 for point in noun.curve)
        assert noun.probability == noun.curve[-1].probability


@seeded
@given(st.lists(texts, max_size=4))
def test_a_text_gets_the_same_result_alone_in_a_batch_and_from_the_cache(batch):
    with sentences_kept_in(MemoryStore(size=0, lifetime=1)):
        alone = [countwise.correct(text) for text in batch]
    RECENT.clear()
    with sentences_kept_in(MemoryStore(size=10**6, lifetime=600)):
        assert list(countwise.correct_many(batch)) == alone
        assert list(countwise.correct_many(batch)) == alone


@pytest.mark.parametrize("unit", ["x", "dog ", "a ", ".", "😀", "`", "<b>", "<a ", "a-", "é", "\n"])
def test_hard_inputs_at_the_limit_finish(unit):
    text = unit * (TEXT_CHARACTERS // len(unit))
    assert countwise.correct(text, markup="html").corrected.count(unit.strip()) > 0


def test_catalogues_have_the_same_messages_and_fields():
    def fields(templates):
        return {
            key: {field for _, field, _, _ in Formatter().parse(text) if field}
            for key, text in templates.items()
        }

    english, japanese, russian = map(fields, say.templates.values())
    assert english == japanese == russian
