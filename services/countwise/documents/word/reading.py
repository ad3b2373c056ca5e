"""A document's text as it reads with every tracked change accepted, and where each piece is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lxml import etree

from countwise.documents.word.markup import Element, name_of

# The engine would take a single line break for a wrapped line, and run two cells together.
PARAGRAPH_BREAK = "\n\n"
_OBJECT = "\ufffc"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
# Properties, removed text, furigana, and a text box's second copy for older readers
_UNREAD = {"pPr", "rPr", "sdtPr", "del", "moveFrom", "rt", "Fallback"}


class Piece(NamedTuple):
    start: int
    end: int
    element: Element
    """A run's child: text, a tab or a line break."""


def read_text(stories: Iterable[Element]) -> tuple[str, list[Piece]]:
    parts: list[str] = []
    pieces: list[Piece] = []
    length, gap = 0, ""
    for paragraph in (p for story in stories for p in _paragraphs(story)):
        for text, element in _contents(paragraph):
            start = length + len(gap)
            parts += gap, text
            length, gap = start + len(text), ""
            if element is not None:
                pieces.append(Piece(start, length, element))
        if parts and not _runs_on(paragraph):
            gap = PARAGRAPH_BREAK
    return "".join(parts), pieces


def _paragraphs(story: Element) -> Iterator[Element]:
    """Those of a text box follow the one that holds it."""
    walk = etree.iterwalk(story, events=("start",))
    for _, element in walk:
        name = name_of(element)
        if name == "p":
            yield element
        elif name in _UNREAD:
            walk.skip_subtree()


def _contents(parent: Element) -> Iterator[tuple[str, Element | None]]:
    for element in parent:
        name = name_of(element)
        if name == "r":
            yield from _run_contents(element)
        elif name == "oMath":
            yield _OBJECT, None
        elif name not in _UNREAD and name != "p":
            yield from _contents(element)


def _run_contents(run: Element) -> Iterator[tuple[str, Element | None]]:
    for element in run:
        name = name_of(element)
        if name == "rPr":
            if _is_hidden(element):
                return
        elif name == "ruby":
            yield from _contents(element)
        elif name == "sym":
            yield _OBJECT, None
        elif text := element.text if name == "t" else _CHARACTERS.get(name):
            yield text, element


def _is_hidden(formatting: Element) -> bool:
    vanish = formatting.find("{*}vanish")
    return vanish is not None and not {"0", "false", "off"}.intersection(vanish.values())


def _runs_on(paragraph: Element) -> bool:
    """Has the break at its end been deleted, as a tracked change?"""
    return paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
