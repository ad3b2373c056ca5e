"""A correction as a message: the corrected text, then each change with its reason."""

import re
from collections.abc import Callable, Sequence

from telegram import MessageEntity

from countwise_bot.rendering.rich import Rich, bold, join, struck, styled
from countwise_bot.rendering.words import words
from countwise_shared.catalogue import Language
from countwise_shared.edits import by_group, main_first
from countwise_shared.results import Change, Correction, Edit, NounReading

REACH = 30
"""The most characters of a word to quote beside a change."""
_LETTER = r"[\w'’-]"
_WORD_BEFORE = re.compile(rf"{_LETTER}+\Z")
_WORD_AFTER = re.compile(rf"[\"“‘(]?{_LETTER}+")
_MODIFIERS = re.compile(rf" ?(?:{_LETTER}+,? ){{0,3}}")


def render_correction(
    text: str, correction: Correction, nouns: Sequence[NounReading], language: Language
) -> Rich:
    if correction.edits:
        blocks = [
            Rich(words(language, "check.corrected") + "\n") + _corrected(text, correction.edits),
            *(
                Rich(f"{number}. ") + _repair(text, edits, nouns, language)
                for number, edits in enumerate(by_group(correction.edits), 1)
            ),
        ]
    else:
        key = "check.nothing_sure" if correction.suggestions else "check.nothing"
        blocks = [Rich(words(language, key))]
    if correction.suggestions:
        blocks.append(Rich(words(language, "check.doubts")))
        blocks += (
            Rich("• ") + _repair(text, edits, nouns, language, ending="?")
            for edits in by_group(correction.suggestions)
        )
    return join("\n\n", blocks)


def render_hint(
    text: str, correction: Correction, nouns: Sequence[NounReading], language: Language
) -> Rich:
    """The learner's own text, with each phrase that needs a change marked."""
    pieces: list[Rich | str] = []
    position = 0
    for start, end in sorted(_phrase_around(text, g, nouns) for g in by_group(correction.edits)):
        start, end = max(start, position), max(end, position)
        pieces += (text[position:start], _marked(text[start:end]))
        position = end
    heading = words(language, "hint.look", count=len(by_group(correction.edits)))
    marked = join("", [*pieces, text[position:]])
    return join("\n\n", [Rich(heading + "\n") + marked, words(language, "hint.try")])


def phrase_after(text: str, edits: Sequence[Edit], nouns: Sequence[NounReading]) -> str:
    """One group's words as corrected."""
    start, end = _phrase_around(text, edits, nouns)
    return _quote(text, start, end, edits, _replacement).text


def _marked(text: str) -> Rich:
    return styled(text, MessageEntity.BOLD, MessageEntity.UNDERLINE)


def _corrected(text: str, edits: Sequence[Change]) -> Rich:
    """Exactly the corrected text, fit to copy. Where a word went, the next word has the mark."""
    pieces: list[Rich | str] = []
    position = 0
    for edit, limit in zip(edits, [*(edit.start for edit in edits[1:]), len(text)], strict=True):
        pieces.append(text[position : edit.start])
        position = edit.end
        changed = edit.replacement
        if not changed.strip() and (word := _WORD_AFTER.match(text, position, limit)):
            changed += word[0]
            position = word.end()
        pieces.append(_marked(changed))
    return join("", [*pieces, text[position:]])


def _repair(
    text: str,
    edits: Sequence[Edit],
    nouns: Sequence[NounReading],
    language: Language,
    ending: str = "",
) -> Rich:
    """The phrase before and after, the reasons, and the other right repairs."""
    alternatives = [change for edit in edits for change in edit.alternatives]
    start, end = _phrase_around(text, [*edits, *alternatives], nouns)

    def after(changes: Sequence[Change]) -> Rich:
        return _quote(text, start, end, changes, _replacement)

    before = _quote(text, start, end, edits, lambda change: struck(change.original))
    reasons = dict.fromkeys(edit.explanation for edit in main_first(edits))
    lines = [before + " → " + after(edits) + ending, *map(Rich, reasons)]
    if others := dict.fromkeys(after([change]) for change in alternatives):
        label = words(language, "check.or_perhaps" if ending else "check.also_right")
        lines.append(Rich(f"{label} ") + join(" / ", others))
    return join("\n", lines)


def _quote(
    text: str, start: int, end: int, changes: Sequence[Change], show: Callable[[Change], Rich]
) -> Rich:
    pieces: list[Rich | str] = []
    for change in changes:
        pieces += (text[start : change.start], show(change))
        start = change.end
    return join("", [*pieces, text[start:end]]).strip()


def _replacement(change: Change) -> Rich:
    return bold(change.replacement)


def _phrase_around(
    text: str, changes: Sequence[Change], nouns: Sequence[NounReading]
) -> tuple[int, int]:
    """The changes in whole words, and on to their noun: "a good advice", not "a good"."""
    start = min(change.start for change in changes)
    end = max(change.end for change in changes)
    noun = next((noun for noun in nouns if noun.end > start), None)
    if noun and _MODIFIERS.fullmatch(text, end, noun.start):
        end = noun.end
    before = _WORD_BEFORE.search(text, max(0, start - REACH), start)
    after = _WORD_AFTER.match(text, end, end + REACH)
    return before.start() if before else start, after.end() if after else end
