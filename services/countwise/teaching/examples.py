"""Choose and rank a noun's examples, and check a teacher's own."""

from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

from countwise.countability.nouns import Noun
from countwise.library import correct
from countwise.teaching.bank import READINGS, entries_of, levels_below, readings_of
from countwise.teaching.card import forms_to_say
from countwise.teaching.imported import imported_examples
from countwise.teaching.messages import say, say_reading
from countwise.teaching.records import Entry, Scored
from countwise.teaching.scoring import marks_of, score, use_of
from countwise.text.tidying import tidy
from countwise.text.view import View
from countwise_shared.catalogue import Language
from countwise_shared.results import Reading
from countwise_shared.teaching import Example, ExampleCheck, ExampleKind, Examples, ExamplesQuery

BANK_CREDIT = "Countwise (model-written)"
# A reading is rare for a noun when it has less than this share of the noun's uses.
RARE_SHARE = 1 / 3


class _Found(NamedTuple):
    scored: Scored
    source: str
    entry: Entry | None = None


def examples_of(
    noun: Noun, query: ExamplesQuery, language: Language, folder: Path | None
) -> Examples:
    found = [_Found(s, BANK_CREDIT, e) for e in entries_of(noun.lemma) for s in e.examples]
    end = query.offset + query.limit
    if folder:  # one more than the page needs shows whether there is another page
        found += [_Found(*row) for row in imported_examples(folder, noun.lemma, end + 1)]
    chosen, notice = _choose(found, noun, query, language)
    # The bank was written for the classroom, so it comes before what was imported.
    chosen.sort(key=lambda f: (f.entry is None, -f.scored.merit))
    sides = ([f for f in chosen if f.scored.reading == reading] for reading in (*READINGS, None))
    in_turn = [f for f in chain.from_iterable(zip_longest(*sides)) if f]
    if in_turn and query.offset >= len(in_turn):
        notice = say(language, "examples.no_more")
    return Examples(
        lemma=noun.lemma,
        noun_class=noun.noun_class,
        examples=[_example(f, noun) for f in in_turn[query.offset : end]],
        next_offset=end if end < len(in_turn) else None,
        notice=notice,
    )


def _choose(
    found: list[_Found], noun: Noun, query: ExamplesQuery, language: Language
) -> tuple[list[_Found], str | None]:
    """Each wish narrows the choice. One that would leave nothing is dropped, with a word why."""
    reading, notes = query.reading, []
    if reading and reading not in readings_of(noun):
        notes.append(no_such_reading(noun, reading, language))
        reading = None
    chosen = [
        f
        for f in found
        if (f.scored.reading and reading in (None, f.scored.reading))
        or (f.scored.reading is None and query.kind == "ambiguous")
    ]
    if not chosen:
        return [], " ".join([*notes, say(language, "examples.none", noun=noun.lemma)])
    wishes = {
        f"no_{query.kind}": lambda f: query.kind in (None, _kind(f.scored, noun)),
        "no_topic": lambda f: not query.topic or (f.entry and query.topic in f.entry.topics),
        "no_level": lambda f: levels_below(f.entry and f.entry.level, query.level) >= 0,
    }
    for key, wish in wishes.items():
        if narrowed := list(filter(wish, chosen)):
            chosen = narrowed
        else:
            notes.append(say(language, f"examples.{key}", noun=noun.lemma))
    return chosen, " ".join(notes) or None


def no_such_reading(noun: Noun, reading: Reading, language: Language) -> str:
    key = "never" if noun.noun_class in READINGS else "seldom"
    return say(
        language,
        f"examples.{key}",
        noun=noun.lemma,
        reading=say_reading(language, reading),
        forms=", ".join(forms_to_say(noun)),
    )


def _kind(scored: Scored, noun: Noun) -> ExampleKind:
    if scored.reading is None:
        return "ambiguous"
    share = noun.prior if scored.reading == "countable" else 1 - noun.prior
    return "rare" if share < RARE_SHARE and len(readings_of(noun)) > 1 else "typical"


def _example(found: _Found, noun: Noun) -> Example:
    scored, source, entry = found
    return Example(
        text=scored.text,
        reading=scored.reading or ("countable" if scored.probability > 0.5 else "uncountable"),
        kind=_kind(scored, noun),
        probability=scored.probability,
        marks=marks_of(scored),
        gloss=entry.gloss if entry else None,
        level=entry.level if entry else None,
        source=source,
    )


def check_own(text: str, noun: Noun, reading: Reading | None, language: Language) -> ExampleCheck:
    """Where the grammar allows both readings, the teacher's word outweighs the model's."""
    view = tidy(View.of(" ".join(text.split())))
    use = use_of(view, noun.lemma)
    verdict, correction = use.verdict, correct(view.source, language=language)
    reading = reading or verdict.reading
    example = None
    if correction.edits:
        message = say(language, "check.mistake", corrected=correction.corrected)
    elif verdict.basis != "context" and verdict.reading != reading:
        message = use.explanation(language)
    else:
        key = "check.open" if verdict.basis == "context" else "check.good"
        message = say(language, key, noun=noun.lemma, reading=say_reading(language, reading))
        example = _example(_Found(score(use, view, reading), ""), noun)
    return ExampleCheck(ok=bool(example), lemma=noun.lemma, message=message, example=example)
