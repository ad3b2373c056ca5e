"""A correct sentence that is being spoiled, with the labels that would mend it."""

from dataclasses import dataclass
from typing import NamedTuple

from countwise.articles.labels import SLOT_OF_ARTICLE, Form, Slot, slot_class
from countwise.text.determiners import ARTICLES
from countwise.text.phrases import NounPhrase
from countwise.text.sentence import Sentence


class Example(NamedTuple):
    """Text, with the labels other than KEEP by the offset of the word that bears them."""

    text: str
    slots: dict[int, int]
    forms: dict[int, int]


@dataclass(slots=True)
class Piece:
    text: str
    space: str
    added: str = ""
    """A word that the learner put before this one."""
    slot: Slot = Slot.KEEP
    renumber: bool = False
    form: Form = Form.KEEP


class Draft:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        next_starts = [word.start for word in sentence[1:]] + [sentence[-1].end + 1]
        self.pieces = [
            Piece(word.text, " " if start > word.end else "")
            for word, start in zip(sentence, next_starts, strict=True)
        ]

    def untouched(self, index: int) -> bool:
        piece = self.pieces[index]
        return piece.text == self.sentence[index].text and not piece.added

    def write_article(self, index: int, article: str) -> None:
        """Put the wrong article, or none, at a slot."""
        piece, right = self.pieces[index], self.sentence[index].lower
        if right in ARTICLES:
            piece.text, piece.slot = article, SLOT_OF_ARTICLE[right]
        else:
            piece.added, piece.slot = article, Slot.NONE

    def write_number(self, phrase: NounPhrase, noun: str) -> None:
        self.write_form(phrase.head.index, noun, Form.NUMBER)
        self.pieces[phrase.slot].renumber = True

    def write_form(self, index: int, text: str, form: Form) -> None:
        self.pieces[index].text, self.pieces[index].form = text, form

    def example(self) -> Example:
        text, slots, forms = "", {}, {}
        opener = next((word for word in self.sentence if word.text[0].isalnum()), self.sentence[0])
        capital_due = False
        for word, piece in zip(self.sentence, self.pieces, strict=True):
            added, written = piece.added, piece.text
            if word is opener and word.text[0].isupper() and (added or written != word.text):
                capital_due = True
                written = written if word.is_proper else written.lower()
            if added == "of":
                forms[len(text)] = int(Form.DROP)
            # A dropped article leaves nothing, so its label falls on the next word.
            if piece.slot or piece.renumber:
                slots[len(text)] = slot_class(piece.slot, piece.renumber)
            if piece.form:
                forms[len(text) + (len(added) + 1 if added else 0)] = int(piece.form)
            written = f"{added} {written}" if added else written
            if capital_due and written:
                written, capital_due = written[0].upper() + written[1:], False
            if written:
                text += written + piece.space
            elif piece.space and text and not text.endswith((" ", '"', "“", "(")):
                text += " "
        return Example(text.rstrip(), slots, forms)


def joined(first: Example, second: Example) -> Example:
    shift = len(first.text) + 1
    return Example(
        f"{first.text} {second.text}",
        first.slots | {at + shift: label for at, label in second.slots.items()},
        first.forms | {at + shift: label for at, label in second.forms.items()},
    )


def run_on(first: Example, second: Example) -> Example:
    """Two sentences with only a comma between them, as learners often write."""
    if first.text.endswith(".") and not second.text.startswith(("I ", "I'", "I’")):
        first = first._replace(text=first.text[:-1] + ",")
        second = second._replace(text=second.text[:1].lower() + second.text[1:])
    return joined(first, second)
