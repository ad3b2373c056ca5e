"""Reads what people write after a command: `/examples paper countable A2`."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, get_args

from countwise_bot.rendering.words import words
from countwise_shared import limits
from countwise_shared.catalogue import LANGUAGES
from countwise_shared.classroom import NAME_CHARACTERS, QUESTIONS, DraftRequest
from countwise_shared.results import Reading
from countwise_shared.teaching import (
    QUIZ_NOUNS,
    ExampleKind,
    ExamplesQuery,
    ExerciseType,
    Level,
    Topic,
)

_READINGS: dict[str, Reading] = {
    words(language, f"reading_word.{reading}"): reading
    for language in LANGUAGES
    for reading in get_args(Reading)
}
# A Russian keyboard has its own А, В and С, which look the same.
_LEVELS: dict[str, Level] = {
    spelling: level
    for level in get_args(Level)
    for spelling in (level.lower(), level.translate(str.maketrans("ABC", "авс")))
}
_KINDS: dict[str, ExampleKind] = {kind: kind for kind in get_args(ExampleKind)}
_TOPICS: dict[str, Topic] = {topic: topic for topic in get_args(Topic)}
_TYPES: dict[str, ExerciseType] = {
    "articles": "article",
    "quantifiers": "quantifier",
    "partitives": "partitive",
    "countability": "countability",
    "errors": "error",
}
_LITTLE_WORDS = frozenset(("a", "an", "the", "is", "are", "i", "we"))

_WORD = r"\w(?:[\w'’-]*\w)?"
_READING = rf"(?P<reading>{'|'.join(_READINGS)})\b"
_NOUN_WORDS = rf"(?P<noun>{_WORD}(?: {_WORD})??)"
# People write: /noun "an apple"?
_NOUN = re.compile(r"\W*(?:(?:an?|the|some)\s+)?(\w(?:[\w\s'’-]*\w)?)\W*", re.IGNORECASE)
_SENTENCE_FORMS = [
    re.compile(form, re.IGNORECASE | re.DOTALL)
    for form in (
        rf"{_NOUN_WORDS}[\s,|]+{_READING}[\s,:：|]*(?P<text>.*)",
        rf"(?P<text>.*[.!?|\n])[\s|]*{_NOUN_WORDS}[\s,|]+{_READING}\W*",
        rf"{_NOUN_WORDS}(?: *[:：|\n]\s*|\Z)(?P<text>.*)",
    )
]
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")


class AboutSentence(NamedTuple):
    noun: str | None
    reading: Reading | None
    text: str


def noun_in(asked: str) -> str | None:
    match = _NOUN.fullmatch(asked) if len(asked) <= limits.NOUN_CHARACTERS else None
    return " ".join(match[1].split()) if match else None


def examples_wish(asked: str) -> tuple[str, ExamplesQuery] | None:
    """A topic's name is the noun when it stands alone or first: `/examples food`."""
    rest = _words_of(asked)
    query = ExamplesQuery(
        reading=_take(rest, _READINGS), level=_take(rest, _LEVELS), kind=_take(rest, _KINDS)
    )
    if len(rest) > 1 and rest[-1] in _TOPICS and rest[-2] not in ("a", "an", "the", "some"):
        query.topic = _TOPICS[rest.pop()]
    noun = noun_in(" ".join(rest))
    return (noun, query) if noun else None


def spell_out(noun: str, query: ExamplesQuery) -> str:
    """What `examples_wish` reads back."""
    return " ".join(filter(None, (noun, query.reading, query.level, query.kind, query.topic)))


def sentence_wish(asked: str) -> AboutSentence:
    """`paper countable: Where is the paper?`, or the same with the sentence first."""
    for form in _SENTENCE_FORMS:
        if (match := form.fullmatch(asked)) and len(match["noun"]) <= limits.NOUN_CHARACTERS:
            reading = _READINGS.get(match.groupdict().get("reading", "").lower())
            return AboutSentence(match["noun"], reading, match["text"].strip(" |\n"))
    return AboutSentence(None, None, asked)


def sentences_in(text: str) -> list[str]:
    parts = re.split(r"[|\n]", text) if re.search(r"[|\n]", text) else _SENTENCE_END.split(text)
    return [part.strip() for part in parts if part.strip()]


def quiz_wish(asked: str, replied: str = "") -> DraftRequest | None:
    """Options come first, and any text to cut questions from follows. None for a wrong number."""
    options, text = asked, ""
    if _is_prose(asked):
        options, _, text = asked.partition("\n")
        if _beyond_options(options):  # The first line is the text's own, such as its title.
            options, text = "", asked
    text = text.strip() or replied
    rest = _words_of(options)
    request = DraftRequest(title=" ".join(options.split())[:NAME_CHARACTERS] or "Countwise")
    request.text, request.level = text or None, _take(rest, _LEVELS)
    while kind := _take(rest, _TYPES):
        request.types = list(dict.fromkeys([*request.types, kind]))
    if numbers := [word for word in rest if word.isdecimal()]:
        if len(numbers) > 1 or len(numbers[0]) > 2 or not 1 <= int(numbers[0]) <= QUESTIONS:
            return None
        request.count = int(numbers[0])
        rest.remove(numbers[0])
    if len(rest) == 1 and not text:
        request.topic = _take(rest, _TOPICS)
    request.nouns = rest
    fits = len(rest) <= QUIZ_NOUNS and all(len(noun) <= limits.NOUN_CHARACTERS for noun in rest)
    return request if fits else None


def _is_prose(asked: str) -> bool:
    """A list of nouns has commas between them or no full stop, and no little words."""
    found = _beyond_options(asked)
    is_punctuated = bool(re.search(r"[.!?]", asked)) and asked.count(",") < len(found) - 1
    return len(found) > 2 and (is_punctuated or not _LITTLE_WORDS.isdisjoint(found))


def _beyond_options(asked: str) -> list[str]:
    return [w for w in _words_of(asked) if not (w in _LEVELS or w in _TYPES or w.isdecimal())]


def _words_of(asked: str) -> list[str]:
    # Japanese keyboards type Ａ２ in full width.
    return re.findall(_WORD, unicodedata.normalize("NFKC", asked).lower())


def _take[Value](rest: list[str], options: Mapping[str, Value]) -> Value | None:
    """Remove the first of the words that is an option, and return its value."""
    for word in rest:
        if word in options:
            rest.remove(word)
            return options[word]
    return None
