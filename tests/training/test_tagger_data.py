from random import Random

import pytest

from countwise.articles.labels import Form, Slot, slot_class
from countwise.text.phrases import noun_phrases
from countwise_training.tagger.draft import Draft, Example, run_on
from countwise_training.tagger.errors import inject_errors
from countwise_training.tagger.essays import Mark, mend
from tests.support.sentences import sentence

SPEC = "The/DT/det/1 dogs/NNS/nsubj/2 drink/VBP/ROOT/2 water/NN/dobj/2"


def test_labels_fall_on_the_spoiled_words():
    draft = Draft(sentence(SPEC))
    draft.write_article(0, "")
    draft.write_number(noun_phrases(draft.sentence)[0], "dog")
    draft.write_article(3, "a")
    example = draft.example()
    assert example.text == "Dog drink a water"
    assert example.slots == {0: slot_class(Slot.THE, True), 10: slot_class(Slot.NONE, False)}
    assert example.forms == {0: Form.NUMBER}


@pytest.mark.parametrize("seed", range(30))
def test_text_changes_just_where_it_is_labelled(seed):
    draft = Draft(sentence(SPEC))
    inject_errors(draft, Random(seed), level=2)
    text, slots, forms = draft.example()
    assert (text != "The dogs drink water") == bool(slots or forms)
    assert all(at == 0 or text[at - 1] == " " for at in (*slots, *forms))


def test_marked_essays_are_mended():
    text, marks = mend("{The>} life in {>a} big {city>cities}.")
    assert text == "Life in a big cities."
    assert marks == [Mark(0, "The", ""), Mark(8, "", "a"), Mark(14, "city", "cities")]


@pytest.mark.parametrize(
    ("second", "text"), [("Dog ran.", "It rained, dog ran."), ("I ran.", "It rained. I ran.")]
)
def test_a_run_on_keeps_its_labels_on_their_words(second, text):
    result = run_on(Example("It rained.", {3: 1}, {}), Example(second, {0: 2}, {0: 1}))
    assert result == Example(text, {3: 1, 11: 2}, {11: 1})
