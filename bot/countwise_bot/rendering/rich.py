"""Styled text. It goes to Telegram as entities, so nothing that a user writes is ever markup."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from telegram import MessageEntity


class Mark(NamedTuple):
    style: str
    start: int
    end: int


@dataclass(frozen=True)
class Rich:
    text: str = ""
    marks: tuple[Mark, ...] = ()
    """In order of `start`, counted in code points."""

    def __bool__(self) -> bool:
        return bool(self.text)

    def __add__(self, other: Rich | str) -> Rich:
        return join("", (self, other))

    def cut(self, start: int, end: int) -> Rich:
        marks = (
            Mark(mark.style, max(mark.start, start) - start, min(mark.end, end) - start)
            for mark in self.marks
            if mark.start < end and mark.end > start
        )
        return Rich(self.text[start:end], tuple(marks))

    def strip(self) -> Rich:
        return self.cut(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def entities(self) -> Sequence[MessageEntity]:
        entities = [MessageEntity(style, start, end - start) for style, start, end in self.marks]
        return MessageEntity.adjust_message_entities_to_utf_16(self.text, entities)


def join(separator: str, pieces: Iterable[Rich | str]) -> Rich:
    """Empty pieces are left out."""
    texts: list[str] = []
    marks: list[Mark] = []
    offset = 0
    for piece in filter(None, pieces):
        rich = Rich(piece) if isinstance(piece, str) else piece
        texts.append(rich.text)
        marks += (Mark(style, start + offset, end + offset) for style, start, end in rich.marks)
        offset += len(rich.text) + len(separator)
    return Rich(separator.join(texts), tuple(marks))


def styled(text: str, *styles: str) -> Rich:
    """Space at either end stays plain."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    return Rich(text, tuple(Mark(style, start, end) for style in styles if start < end))


def bold(text: str) -> Rich:
    return styled(text, MessageEntity.BOLD)


def italic(text: str) -> Rich:
    return styled(text, MessageEntity.ITALIC)


def struck(text: str) -> Rich:
    return styled(text, MessageEntity.STRIKETHROUGH)


def code(text: str) -> Rich:
    return styled(text, MessageEntity.CODE)
