"""What was found in an essay, or in a class's essays."""

from collections.abc import Mapping

from countwise_bot.rendering.rich import Rich, bold, italic, join
from countwise_bot.rendering.words import words
from countwise_shared.catalogue import Language
from countwise_shared.documents import CorrectedDocuments, Essay, FailedEssay
from countwise_shared.edits import by_group
from countwise_shared.results import Kind


def render_summary(
    result: CorrectedDocuments, names: Mapping[Kind, str], language: Language
) -> Rich:
    summary = result.summary
    checked = [e for e in result.essays if isinstance(e, Essay) and e.correction.english]
    kinds = [f"• {names[kind]}: {count}" for kind, count in summary.by_kind.items()]
    # An essay that was checked on its own needs no line of its own.
    listed = [] if len(result.essays) == len(checked) == 1 else result.essays
    each = [f"• {essay.name}: {_outcome(essay, language)}" for essay in listed]
    return join(
        "\n\n",
        [
            words(language, "essay.checked", essays=len(checked), mistakes=summary.mistakes),
            join("\n", [bold(words(language, "essay.commonest")), *kinds]) if kinds else "",
            join("\n", [bold(words(language, "essay.each")), *each]) if each else "",
            italic(checked[0].correction.notice) if checked else "",
        ],
    )


def _outcome(essay: Essay | FailedEssay, language: Language) -> str:
    if isinstance(essay, FailedEssay):
        return words(language, "essay.failed", cause=essay.error.detail)
    if not essay.correction.english:
        return words(language, "essay.not_english")
    return str(len(by_group(essay.correction.edits)))
