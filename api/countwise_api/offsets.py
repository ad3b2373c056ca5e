"""Offsets in UTF-16 units, in which a character past U+FFFF, such as an emoji, counts twice."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from countwise_shared.requests import Offsets
from countwise_shared.results import Change, Correction, Countability, NounReading

_WIDE = re.compile("[\U00010000-\U0010ffff]")


class OffsetScale:
    """Converts between the engine's code points and the unit that the caller asked for."""

    def __init__(self, text: str, unit: Offsets) -> None:
        self._wide = [match.start() for match in _WIDE.finditer(text)] if unit == "utf16" else []

    def from_caller(self, offset: int) -> int:
        in_units = [position + earlier for earlier, position in enumerate(self._wide)]
        return offset - bisect_left(in_units, offset)

    def to_caller(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def convert[Located: (Correction, Countability)](self, result: Located) -> Located:
        if not self._wide:
            return result
        result = result.model_copy(deep=True)
        for span in _spans(result):
            span.start, span.end = self.to_caller(span.start), self.to_caller(span.end)
        return result


def _spans(result: Correction | Countability) -> Sequence[Change | NounReading]:
    if isinstance(result, Countability):
        return result.nouns
    edits = [*result.edits, *result.suggestions]
    return [*edits, *(other for edit in edits for other in edit.alternatives)]
