"""Text from a file or standard input, read no further than its limit."""

import sys
from contextlib import nullcontext
from pathlib import Path

from countwise_shared import limits


def read_text(file: Path | None, *, lines: bool = False) -> str:
    from countwise import TooLargeError
    from countwise.text.decoding import decode

    most = limits.LINES_BYTES if lines else limits.TEXT_BYTES
    with file.open("rb") if file else nullcontext(sys.stdin.buffer) as stream:
        data = stream.read(most + 1)
    if len(data) > most:
        limit = f"{most:,} bytes" if lines else f"{limits.TEXT_CHARACTERS:,} characters"
        raise TooLargeError("file", f"The input is longer than the limit, {limit}. Split it.")
    return decode(data)
