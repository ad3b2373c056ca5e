"""Read parsed shards, and say which are held out from the article models."""

import zlib
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from countwise.text.sentence import Sentence, sentences_of

HELD_OUT_ONE_IN = 25
# These repeat their own articles and chapters, so a held-out part would leak into training.
NEAR_DUPLICATES = ("onestop", "openstax")


def is_held_out(shard: Path, one_in: int = HELD_OUT_ONE_IN) -> bool:
    drawn = zlib.crc32(shard.stem.encode()) % one_in == 0
    return drawn and not shard.name.startswith(NEAR_DUPLICATES)


def training_shards(folder: Path, source: str = "*") -> list[Path]:
    return [shard for shard in sorted(folder.glob(f"{source}.*.spacy")) if not is_held_out(shard)]


def read_paragraphs(shard: Path) -> Iterator[list[Sentence]]:
    return map(sentences_of, DocBin().from_disk(shard).get_docs(Vocab()))


def example_files(work: Path) -> list[Path]:
    if files := sorted(work.glob("examples/*[0-9].npz")):
        return files
    raise FileNotFoundError(f"{work} has no examples. Run `countwise train parse words examples`.")
