"""The calls that `import countwise` offers. They check their input and are safe in threads."""

import hashlib
import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import get_args

from more_itertools import constrained_batches

from countwise.articles.correction import correct_views
from countwise.articles.sentence_check import Options
from countwise.countability.analysis import analyse
from countwise.countability.nouns import cues_of, describe, find_noun
from countwise.errors import InputError, NounNotFoundError, TooLargeError
from countwise.store import DATA
from countwise.text.markup import prose_of
from countwise.text.tidying import tidy
from countwise.text.view import View
from countwise_shared import limits
from countwise_shared.catalogue import Language
from countwise_shared.results import (
    DEFAULT_METHOD,
    DEFAULT_THETA,
    Correction,
    Countability,
    Cues,
    ImageFormat,
    Markup,
    Method,
    NounInfo,
    Variety,
)

BATCH_CHARACTERS = 20_000


def correct(
    text: str,
    *,
    method: Method = DEFAULT_METHOD,
    theta: float = DEFAULT_THETA,
    variety: Variety = "any",
    language: Language = "en",
    markup: Markup = "text",
) -> Correction:
    """Correct articles and noun number. `language` is that of the explanations.

    `theta` is the staged method's threshold on the log-odds of article against none.
    """
    (correction,) = correct_many(
        [text], method=method, theta=theta, variety=variety, language=language, markup=markup
    )
    return correction


def correct_many(
    texts: Iterable[str],
    *,
    method: Method = DEFAULT_METHOD,
    theta: float = DEFAULT_THETA,
    variety: Variety = "any",
    language: Language = "en",
    markup: Markup = "text",
) -> Iterator[Correction]:
    """What `correct` gives for each text, in order, and quicker than one by one."""
    if isinstance(texts, str):
        raise InputError("texts", "texts must be a list of strings. For one text, use correct.")
    check_choice("method", method, Method)
    check_choice("variety", variety, Variety)
    check_choice("language", language, Language)
    check_choice("markup", markup, Markup)
    if not (math.isfinite(theta) and theta >= 0):
        raise InputError("theta", "theta must be a number from 0 up.")

    def view_of(text: str) -> View:
        check_length("text", text, limits.TEXT_CHARACTERS)
        return tidy(prose_of(text) if markup == "html" else View.of(text))

    batches = constrained_batches(
        map(view_of, texts),
        BATCH_CHARACTERS,
        get_len=lambda view: len(view.source) + 1,
        strict=False,
    )
    options = Options(method, theta, variety)
    return chain.from_iterable(correct_views(batch, options, language) for batch in batches)


def countability(
    text: str, noun: str | None = None, *, variety: Variety = "any", language: Language = "en"
) -> Countability:
    """The reading and curve of each common noun in the corrected text, or of each use of `noun`."""
    check_length("noun", noun or "", limits.NOUN_CHARACTERS)
    return analyse(text, correct(text, variety=variety, language=language), noun, language)


def graph(
    text: str,
    noun: str | None = None,
    *,
    start: int | None = None,
    format: ImageFormat = "png",
    variety: Variety = "any",
) -> bytes:
    """Draw the curve of `noun`, of the noun at offset `start`, or of the most instructive one."""
    from countwise.countability.graph import draw  # matplotlib takes half a second to import

    check_choice("format", format, ImageFormat)
    result = countability(text, noun, variety=variety)
    if result.focus is None:
        raise NounNotFoundError("The text has no common English noun to draw.")
    at_start = (found for found in result.nouns if found.start == start)
    chosen = result.nouns[result.focus] if start is None else next(at_start, None)
    if chosen is None:
        raise InputError("start", "No noun starts at this offset. Use a noun's `start`.")
    return draw(chosen, format)


def noun(word: str, *, language: Language = "en") -> NounInfo:
    """A noun's class and prior. Plurals and capitals are understood."""
    check_length("noun", word, limits.NOUN_CHARACTERS)
    check_choice("language", language, Language)
    return describe(find_noun(word), language)


def cues(word: str, *, limit: int = 10) -> Cues:
    """The words that push a noun most towards each reading."""
    check_length("noun", word, limits.NOUN_CHARACTERS)
    if limit < 1:
        raise InputError("limit", "limit must be 1 or more.")
    return cues_of(find_noun(word), limit)


@cache
def model_version() -> str:
    """Changes whenever a model, a message or the engine's code does."""
    digest = hashlib.sha256()
    package = Path(__file__).parent
    for path in sorted(package.rglob("*")):
        # The manifest has the hashes of the models and the bank.
        is_model = path.is_relative_to(DATA) and path.parent != DATA
        if path.suffix in (".py", ".toml", ".json", ".html") and not is_model:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def load() -> None:
    """Load every model now instead of on first use. Call it before forking workers."""
    sample = "She gave me a advices and old paper."
    correct(sample, method="staged")
    graph(sample)
    model_version()


def check_length(field: str, value: str, limit: int) -> None:
    if not isinstance(value, str):
        raise InputError(field, f"{field} must be a string, not {type(value).__name__}.")
    if len(value) > limit:
        raise TooLargeError(
            field, f"{field} has {len(value):,} characters; the limit is {limit:,}."
        )


def check_choice(field: str, value: object, choices: object) -> None:
    if value not in get_args(choices):
        raise InputError(field, f"{field} must be one of: {', '.join(get_args(choices))}.")
