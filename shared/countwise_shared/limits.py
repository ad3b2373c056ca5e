"""Limits on input, the same through every interface."""

TEXT_CHARACTERS = 50_000
TEXT_BYTES = 4 * (TEXT_CHARACTERS + 1)  # four for each character and a byte order mark
LINES_BYTES = 20_000_000
NOUN_CHARACTERS = 60
BATCH_TEXTS = 200
BATCH_CHARACTERS = 500_000
UPLOAD_BYTES = 2_000_000
UNPACKED_BYTES = 20_000_000
