"""Split tidied text into sentences without parsing it, and over-long ones into pieces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from countwise.text.determiners import (
    CLAUSE_OPENERS,
    FUNCTION_WORDS,
    PARTNERS,
    PREPOSITIONS,
    word_set,
)
from countwise.text.english import is_known
from countwise.text.tidying import FOREIGN, THING

# Pieces are measured in words that no edit adds or removes, so that a corrected text splits
# where its original did.
MAX_CONTENT_WORDS = 36
_NOT_COUNTED = FUNCTION_WORDS | PARTNERS.keys() | {"lot", "piece", "pieces"}

_BOUNDARY = re.compile(r"""\n|(?<![.!?])[.!?]+["')\]]* """)
_ABBREVIATIONS = word_set("mr mrs ms dr prof st mt jr sr vs etc fig approx inc ltd co no")
_LAST_WORD = re.compile(r"[\w.]*$")
_SHOUTED_WORD = re.compile(r"\b[A-Z]+(?:'[A-Z]+)?\b")
_NO_SIGN_OF_CASE = re.compile(rf"{THING}|{FOREIGN}|\b(?:an?|[Tt]he)\b")
_CHUNK = re.compile(r"\S+")

type Span = tuple[int, int]


class Segment(NamedTuple):
    start: int
    text: str
    shouted: bool
    """It was all in capitals, and `text` is in ordinary case, as the models know it."""


def segments_of(text: str) -> Iterator[Segment]:
    for start, end in _spans(text):
        written = text[start:end]
        if " " in written and _NO_SIGN_OF_CASE.sub("", written).isupper():
            yield Segment(start, written[0] + _SHOUTED_WORD.sub(_calm, written)[1:], True)
        else:
            yield Segment(start, written, False)


def _calm(match: re.Match[str]) -> str:
    """Lower case for a word, but not for "I" or what may be an acronym."""
    word = match[0]
    return word.lower() if word != "I" and (is_known(word) or len(word) > 4) else word


def _spans(text: str) -> Iterator[Span]:
    start = 0
    for boundary in _BOUNDARY.finditer(text):
        if boundary[0] == "\n" or _ends_sentence(text, boundary):
            yield from _pieces(text, start, boundary.end())
            start = boundary.end()
    yield from _pieces(text, start, len(text))


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    following = text[boundary.end() : boundary.end() + 1]
    if boundary[0] != ". ":
        return not (following.islower() and len(boundary[0]) > 2)  # "Stop!" he said.
    last = _LAST_WORD.search(text[max(0, boundary.start() - 12) : boundary.start()])
    word = last[0] if last else ""
    if word.lower() == "no":
        return not following.isdigit()
    is_initial = word[-1:].isalpha() and len(word.rpartition(".")[2]) == 1 and word != "I"
    return not (is_initial or word.lower() in _ABBREVIATIONS)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    words = list(_CHUNK.finditer(text, start, end))
    first, counted = 0, []
    for index, word in enumerate(words):
        if word[0].lower() not in _NOT_COUNTED:
            counted.append(index)
        if len(counted) > MAX_CONTENT_WORDS or index - first > 4 * MAX_CONTENT_WORDS:
            later_half = counted[len(counted) // 2 : -1] if len(counted) > MAX_CONTENT_WORDS else []
            last = max(later_half, key=lambda i: (_pause(words, i), i), default=index - 1)
            yield words[first].start(), words[last].end()
            first, counted = last + 1, [i for i in counted if i > last]
    if words:
        yield words[first].start(), words[-1].end()


def _pause(words: list[re.Match[str]], index: int) -> int:
    """How natural a cut after this word would be."""
    following = words[index + 1][0].lower()
    opens = 2 if following in CLAUSE_OPENERS else following in PREPOSITIONS - {"of"}
    return 2 * words[index][0].endswith((",", ";", ":")) + opens
