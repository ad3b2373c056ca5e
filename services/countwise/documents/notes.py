"""The reasons that go with a marked file: one note for each mended or doubted phrase."""

import re
from typing import NamedTuple

from countwise_shared.edits import by_group
from countwise_shared.results import Correction

_NEXT_WORD = re.compile(r" ?\S*")


class Note(NamedTuple):
    start: int
    end: int
    text: str
    is_question: bool

    def over_a_word(self, essay: str) -> Note:
        """The note on an insertion covers nothing, so stretch it over the next word."""
        word = _NEXT_WORD.match(essay, self.start)
        return self._replace(end=word.end()) if word and self.start == self.end else self


def notes_of(correction: Correction) -> list[Note]:
    """In the order of the text. Each stands at the first edit of its group."""
    applied = {edit.group for edit in correction.edits}
    return sorted(
        Note(
            edits[0].start,
            edits[0].end,
            " ".join(dict.fromkeys(edit.explanation for edit in edits)),
            is_question=edits[0].group not in applied,
        )
        for edits in by_group([*correction.edits, *correction.suggestions])
    )
