"""The teaching calls that `import countwise` offers. They check their input."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from pydantic import BaseModel, ValidationError

from countwise import library as engine
from countwise.countability.nouns import Noun
from countwise.errors import InputError, NounNotFoundError, TooLargeError
from countwise.library import check_choice, check_length
from countwise.teaching.bank import look_up
from countwise.teaching.card import card_of, topics_of
from countwise.teaching.collocations import collocations
from countwise.teaching.examples import check_own, examples_of
from countwise.teaching.formats import FORMATS
from countwise.teaching.import_files import read_sentences
from countwise.teaching.importing import ImportReport, import_sentences
from countwise.teaching.improving import improvement_of
from countwise.teaching.quiz import bank_questions, make_quiz
from countwise.teaching.rules import rule_for
from countwise.teaching.scoring import teachable_cues
from countwise_shared import limits
from countwise_shared import teaching as models
from countwise_shared.catalogue import Language
from countwise_shared.results import CurvePoint, ImageFormat, Kind, Reading
from countwise_shared.teaching import ExampleKind, ExerciseType, ExportFormat, Level, Topic

type Sentences = Iterator[tuple[str, str]]


def card(word: str, *, language: Language = "en") -> models.NounCard:
    """What to say and what not to, and the noun's meanings."""
    return card_of(_noun(word), _language(language))


def topics(*, language: Language = "en") -> models.Topics:
    return topics_of(_language(language))


def examples(
    word: str,
    *,
    reading: Reading | None = None,
    kind: ExampleKind | None = None,
    level: Level | None = None,
    topic: Topic | None = None,
    limit: int = 6,
    offset: int = 0,
    language: Language = "en",
    folder: str | PathLike[str] | None = None,
) -> models.Examples:
    """Example sentences, best first. With `folder`, those imported into it come too."""
    wishes = {"reading": reading, "kind": kind, "level": level, "topic": topic}
    query = _checked(models.ExamplesQuery, **wishes, limit=limit, offset=offset)
    return examples_of(_noun(word), query, _language(language), Path(folder) if folder else None)


def check_example(
    text: str, noun: str, reading: Reading | None = None, *, language: Language = "en"
) -> models.ExampleCheck:
    """Is this a right sentence with the noun in that reading?"""
    _checked(models.CheckRequest, text=text, noun=noun, reading=reading)
    return check_own(text, _noun(noun), reading, _language(language))


def import_examples(
    path: str | PathLike[str],
    folder: str | PathLike[str],
    *,
    source: str | None = None,
    track: Callable[[Sentences], Iterable[tuple[str, str]]] = iter,
) -> ImportReport:
    """Add a text file or a Tatoeba export. `source` is the credit; `track` can show progress."""
    check_length("source", source or "", 200)
    return import_sentences(track(read_sentences(Path(path), source)), Path(folder))


def improve(
    text: str, noun: str, reading: Reading, *, language: Language = "en"
) -> models.Improvement:
    """Versions of the sentence in which one cue word makes the reading clear."""
    _checked(models.ExampleRequest, text=text, noun=noun, reading=reading)
    return improvement_of(text, _noun(noun), reading, _language(language))


def improve_graph(text: str, noun: str, reading: Reading, *, format: ImageFormat = "png") -> bytes:
    """The sentence and the best proposal on one graph, or the sentence alone if there is none."""
    result = improve(text, noun, reading)
    if not result.candidates:
        return engine.graph(text, result.lemma, format=format)
    return _together(text, result.candidates[0].text, result.lemma, ("Before", "After"), format)


def compare(
    first: str, second: str, noun: str | None = None, *, format: ImageFormat = "png"
) -> bytes:
    """Two sentences' curves on one graph, for `noun` or else for one that they share."""
    _checked(models.CompareRequest, first=first, second=second, noun=noun)
    if noun is None:
        others = {found.lemma for found in engine.countability(second).nouns}
        shared = [found for found in engine.countability(first).nouns if found.lemma in others]
        if not shared:
            raise NounNotFoundError("The sentences share no noun. Use one noun in both.")
        noun = min(shared, key=lambda found: abs(found.curve[0].probability - 0.5)).lemma
    return _together(first, second, noun, ("First", "Second"), format)


def cues_chart(word: str, *, format: ImageFormat = "png") -> bytes:
    from countwise.teaching.charts import CUE_ROWS, draw_cues  # matplotlib is slow to import

    check_choice("format", format, ImageFormat)
    return draw_cues(teachable_cues(_noun(word), CUE_ROWS), format)


def progress_chart(
    periods: Sequence[models.Period | dict[str, object]], *, format: ImageFormat = "png"
) -> bytes:
    """Mistakes by kind, a bar for each period."""
    from countwise.teaching.charts import draw_progress

    request = _checked(models.ProgressRequest, periods=periods, format=format)
    return draw_progress(request.periods, format)


def exercises(
    *,
    nouns: Sequence[str] = (),
    topic: Topic | None = None,
    text: str | None = None,
    level: Level | None = None,
    types: Sequence[ExerciseType] = (),
    kinds: Sequence[Kind] = (),
    exclude: Sequence[str] = (),
    count: int = 10,
    seed: int | None = None,
    language: Language = "en",
) -> models.Quiz:
    """Questions from the bank, or from `text`. The same seed gives the same quiz."""
    lists = {"nouns": nouns, "types": types, "kinds": kinds, "exclude": exclude}
    request = _checked(
        models.ExercisesRequest,
        **lists,
        topic=topic,
        text=text,
        level=level,
        count=count,
        seed=seed,
    )
    if topic and text is not None:
        raise InputError("topic", "A topic chooses from the bank, so give a topic or a text.")
    return make_quiz(request, new_seed() if seed is None else seed, _language(language))


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def export(
    items: Sequence[models.Item],
    format: ExportFormat,
    *,
    title: str = "Countwise",
    language: Language = "en",
) -> bytes:
    """Questions as a file. `language` is that of the worksheet's headings."""
    if not items:
        raise InputError("items", "There are no questions to save. Widen the choice.")
    request = _checked(models.ExportRequest, items=items, format=format, title=title)
    return FORMATS[format].write(request.items, title, _language(language))


def rule(kind: Kind, reason: str | None = None, *, language: Language = "en") -> models.Rule:
    """The short rule behind an edit or a question."""
    check_choice("kind", kind, Kind)
    return rule_for(kind, reason, _language(language))


def load() -> None:
    """Load the models and the bank now instead of on first use. Call it before forking workers."""
    engine.load()
    bank_questions()
    collocations()


def _together(
    first: str, second: str, noun: str, names: tuple[str, str], image_format: ImageFormat
) -> bytes:
    from countwise.teaching.comparison import draw_together

    def curve(text: str) -> list[CurvePoint]:
        return engine.countability(text, noun).nouns[0].curve

    check_choice("format", image_format, ImageFormat)
    return draw_together(noun, curve(first), curve(second), names, image_format)


def _noun(word: str) -> Noun:
    check_length("noun", word, limits.NOUN_CHARACTERS)
    return look_up(word)


def _language(language: Language) -> Language:
    check_choice("language", language, Language)
    return language


def _checked[Model: BaseModel](model: type[Model], **given: object) -> Model:
    """The API's request models hold the limits, so the library checks with them too."""
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        error = TooLargeError if fault["type"].endswith("too_long") else InputError
        raise error(field, f"{field}: {fault['msg']}.") from None
