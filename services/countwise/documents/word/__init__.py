"""A .docx essay (ECMA-376, transitional or strict). Parts that aren't marked stay as they are."""

from zipfile import ZipFile

from countwise.documents.archives import DAMAGED
from countwise.documents.notes import notes_of
from countwise.documents.word.comments import add_comments
from countwise.documents.word.markup import Markup, name_of
from countwise.documents.word.package import Package
from countwise.documents.word.reading import read_text
from countwise.documents.word.runs import Runs
from countwise.documents.word.tracking import track
from countwise.errors import InputError
from countwise_shared.results import Correction


class WordDocument:
    suffix = ".docx"
    media_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        package = Package(archive)
        if name_of(package.xml(package.main)) != "document":
            raise InputError("file", "This is an Office file, but not a Word document.")
        self.text, _ = read_text(package.stories())
        # Marking needs these parts, so any damage to them is reported now.
        if comments := package.related("comments"):
            package.xml(comments)
        if name_of(package.content_types()) != "Types":
            raise InputError("file", DAMAGED)

    def marked(self, correction: Correction) -> bytes:
        package = Package(self._archive)
        stories = package.stories()
        markup = Markup(stories, len(self.text))
        notes = [note.over_a_word(self.text) for note in notes_of(correction)]
        spans = [(edit.start, edit.end) for edit in correction.edits] + [n[:2] for n in notes]
        runs = Runs(read_text(stories)[1], spans, markup)
        add_comments(package, notes, runs, markup)
        for edit in reversed(correction.edits):  # so that a split change's rest is moved only once
            track(edit, runs, markup)
        return package.save()
