"""Correction with the API's options. A text has one cache entry, alone or in a batch."""

from collections import Counter
from collections.abc import Callable, Sequence

from pydantic import TypeAdapter, ValidationError

import countwise
from countwise.errors import TooLargeError
from countwise_api.answers import Question
from countwise_api.offsets import OffsetScale
from countwise_api.problems import input_error_of, problem_of
from countwise_api.resources import resources
from countwise_shared import limits
from countwise_shared.catalogue import Language
from countwise_shared.edits import mistakes_of
from countwise_shared.requests import CorrectionOptions, Text
from countwise_shared.responses import BatchCorrection, BatchSummary, FailedItem
from countwise_shared.results import Correction

_OPTIONS = tuple(CorrectionOptions.model_fields)
_TEXT: TypeAdapter[str] = TypeAdapter(Text)


def correction_call(
    text: str, options: CorrectionOptions, language: Language
) -> tuple[list[object], Callable[[], Correction]]:
    """The inputs and the work of a `Question`."""

    def work() -> Correction:
        correction = countwise.correct(
            text,
            method=options.method,
            theta=options.theta,
            variety=options.variety,
            language=language,
            markup=options.format,
        )
        return OffsetScale(text, options.offsets).convert(correction)

    return ["correct", text, language, *(getattr(options, name) for name in _OPTIONS)], work


def correct_all(
    texts: Sequence[object], options: CorrectionOptions, language: Language
) -> tuple[BatchCorrection, bool]:
    """Each text's correction or error, and whether the cache held them all."""
    total, limit = sum(len(t) for t in texts if isinstance(t, str)), limits.BATCH_CHARACTERS
    if total > limit:
        raise TooLargeError("texts", f"texts has {total:,} characters; the limit is {limit:,}.")

    results: list[Correction | FailedItem] = []
    hit = True
    with resources().workload.place(total) as executor:
        for index, item in enumerate(texts):
            try:
                text = _as_text(item, f"texts.{index}")
                question = Question(*correction_call(text, options, language))
                if (body := question.recall()) is None:
                    hit, body = False, question.work_out(executor)
                results.append(Correction.model_validate_json(body))
            except Exception as error:  # whatever befalls one essay, the rest go through
                results.append(FailedItem(error=problem_of(error)))
    return BatchCorrection(results=results, summary=summarise(results)), hit


def summarise(results: Sequence[Correction | FailedItem]) -> BatchSummary:
    corrections = [result for result in results if isinstance(result, Correction)]
    kinds = Counter(kind for correction in corrections for kind in mistakes_of(correction))
    return BatchSummary(
        texts=len(results),
        failed=len(results) - len(corrections),
        mistakes=kinds.total(),
        by_kind=dict(kinds.most_common()),
    )


def _as_text(item: object, field: str) -> str:
    try:
        return _TEXT.validate_python(item)
    except ValidationError as invalid:
        raise input_error_of(invalid, field) from None
