"""The cascade, with the shipped networks."""

import numpy as np
import pytest

from countwise.articles.tagger import GROUP_TOKENS, Passage, tagger

WRONG = "My sister is doctor and she gave me many advices."
RIGHT = "We walked home together."


def test_only_doubtful_passages_reach_the_last_exit():
    assert tagger().tag([Passage(RIGHT), Passage(WRONG), Passage("")]).keys() == {1}


def test_a_mistake_in_the_context_raises_no_doubt():
    assert tagger().tag([Passage(f"{WRONG} {RIGHT}", len(WRONG) + 1)]) == {}


@pytest.mark.parametrize("others", [1, GROUP_TOKENS // 4])
def test_a_batch_changes_no_chance_by_even_a_bit(others):
    (alone,) = tagger().tag([Passage(WRONG)]).values()
    batch = [Passage("I have two brother."), *[Passage(RIGHT)] * others, Passage(WRONG)]
    together = tagger().tag(batch)[len(batch) - 1]
    assert np.array_equal(alone.slots, together.slots)
    assert np.array_equal(alone.forms, together.forms)
