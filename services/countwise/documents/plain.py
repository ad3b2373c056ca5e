"""A .txt essay, marked as `[+a]¹ doctor`, `[-the]²`, `[a → an]³` or `[?]⁴`, with notes below."""

from countwise.documents.notes import notes_of
from countwise.errors import InputError, TooLargeError
from countwise.text.decoding import decode
from countwise.text.view import Swap, apply_swaps
from countwise_shared import limits
from countwise_shared.results import Correction, Edit

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class PlainText:
    suffix = ".txt"
    media_type = "text/plain; charset=utf-8"

    def __init__(self, data: bytes) -> None:
        if len(data) > limits.TEXT_BYTES:
            limit = limits.TEXT_CHARACTERS
            raise TooLargeError(
                "file", f"This essay is longer than the limit, {limit:,} characters."
            )
        self.text = decode(data)
        if "\0" in self.text:
            raise InputError("file", "This isn't plain text. Save it as .docx or .txt.")

    def marked(self, correction: Correction) -> bytes:
        numbered = [
            (str(n).translate(_RAISED), note) for n, note in enumerate(notes_of(correction), 1)
        ]
        numbers = {note[:2]: number for number, note in numbered if not note.is_question}
        swaps = [_mark(edit, numbers.get((edit.start, edit.end), "")) for edit in correction.edits]
        swaps += [
            Swap(note.start, note.start, f"[?]{number} ")
            for number, note in numbered
            if note.is_question and not any(e.start < note.start < e.end for e in correction.edits)
        ]
        body = apply_swaps(self.text, sorted(swaps)).rstrip()
        lines = [body, "", "----", *(f"{n} {note.text}" for n, note in numbered), correction.notice]
        newline = "\r\n" if "\r\n" in self.text else "\n"
        # Without the byte order mark, phones and older editors guess at the encoding.
        return (newline.join(lines) + newline).encode("utf-8-sig")


def _mark(edit: Edit, number: str) -> Swap:
    old, new = edit.original.strip(), edit.replacement.strip()
    change = f"{old} → {new}" if old and new else f"+{new}" if new else f"-{old}"
    before, _, after = (edit.original if old else edit.replacement).partition(old or new or " ")
    return Swap(edit.start, edit.end, f"{before}[{change}]{number}{after}")
