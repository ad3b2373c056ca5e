import pytest

import countwise
from countwise.articles.sentence_cache import MemoryStore, sentences_kept_in


class CountingStore(MemoryStore):
    def __init__(self):
        super().__init__(size=10**6, lifetime=600)
        self.stored = 0

    def put_many(self, entries):
        self.stored += len(entries)
        super().put_many(entries)


def test_a_resubmission_checks_the_changed_sentence_and_the_one_that_depends_on_it():
    essay = "It rained. I bought a {} shirt. The shirt was too small. My sister is doctor."
    with sentences_kept_in(store := CountingStore()):
        countwise.correct(essay.format("red"))
        assert store.stored == 4
        assert countwise.correct(essay.format("blue")).corrected.endswith("is a doctor.")
        assert store.stored == 6


def test_options_have_entries_of_their_own():
    with sentences_kept_in(CountingStore()):
        assert not countwise.correct("He is in hospital.").edits
        assert countwise.correct("He is in hospital.", variety="american").edits


def test_a_store_keeps_to_its_size():
    store = MemoryStore(size=10_000, lifetime=600)
    store.put_many({str(number): b"x" * 1000 for number in range(100)})
    store.put_many({"too large": b"x" * 10_000})
    assert store.get_many(["0", "99", "too large"]) == [None, b"x" * 1000, None]


def test_one_string_is_not_taken_for_many_texts():
    with pytest.raises(countwise.InputError, match="use correct"):
        countwise.correct_many("My sister is doctor.")
