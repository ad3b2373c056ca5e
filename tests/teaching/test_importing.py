import bz2
import sqlite3
from contextlib import closing
from random import Random

import pytest

import countwise
from countwise.teaching import importing
from countwise.teaching.imported import FILE, add_examples
from countwise.teaching.records import Scored

SENTENCES = ["We saw a walrus near the café.", 'Two walruses slept, and Ann said "hush".']
PROSE = "Our Trip\n\n" + " ".join(SENTENCES) + "\n"
TATOEBA = f"7\teng\t{SENTENCES[0]}\n8\tfra\tJe vois un morse.\n9\teng\t{SENTENCES[1]}\n"


@pytest.fixture
def add(tmp_path):
    def add(content, name="reader.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return countwise.import_examples(tmp_path / name, tmp_path / "data", **options)

    return add


@pytest.fixture
def stored(tmp_path):
    def stored(noun="walrus"):
        found = countwise.examples(noun, folder=tmp_path / "data", limit=50).examples
        return {example.text: example.source for example in found}

    return stored


@pytest.mark.parametrize(
    "content",
    [
        PROSE,
        PROSE.replace("\n", "\r\n").encode("utf-8-sig"),
        PROSE.encode("utf-16"),
        PROSE.replace('"hush"', "“hush”").encode("cp1252"),
        PROSE.replace("near the", "near\nthe"),
        f"1. {SENTENCES[0]}\n2. {SENTENCES[1]}",
    ],
)
def test_prose_is_read_however_it_was_saved(add, stored, content):
    add(content)
    assert stored() == dict.fromkeys(SENTENCES, "reader")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (TATOEBA, "eng.tsv"),
        (bz2.compress(TATOEBA.encode()), "eng.tsv.bz2"),
        ("id\tlang\ttext\r\n" + TATOEBA.replace("\n", "\r\n\r\n"), "eng.csv"),
        (f'7;eng;{SENTENCES[0]}\n9;eng;"Two walruses slept, and Ann said ""hush""."', "eng.csv"),
    ],
)
def test_a_tatoeba_export_is_credited_by_sentence(add, stored, content, name):
    add(content, name)
    credits = ["Tatoeba #7, CC BY 2.0 FR", "Tatoeba #9, CC BY 2.0 FR"]
    assert stored() == dict(zip(SENTENCES, credits, strict=True))


def test_a_detailed_export_credits_the_author(add, stored):
    add(f"7\teng\t{SENTENCES[0]}\tann\t2020-01-01 10:00:00\t\\N\n")
    assert stored() == {SENTENCES[0]: "Tatoeba #7, ann, CC BY 2.0 FR"}


def test_unfit_wrong_and_broken_sentences_are_left_out(add, stored):
    report = add(
        "The damn walrus ate my hat.\nI saw an walrus there.\nA walrus.\nA walrus on the ice"
    )
    assert (report.sentences, report.added, len(report.left_out)) == (4, 0, 4)
    assert stored() == {}


def test_imports_follow_the_bank_and_are_added_once(add, stored):
    text = "Ann bought three green apples."
    assert add(text, source="Year 5 reader").added == 1
    assert (add(text).added, add(text).already_there) == (0, 1)
    assert list(stored("apple").items())[-1] == (text, "Year 5 reader")


def test_a_noun_keeps_a_bounded_number(add, stored):
    add("\n".join(f"We saw {number} walruses." for number in range(2, 40)))
    assert len(stored()) == importing.MAX_EXAMPLES


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "empty.txt", "no English sentences"),
        (bytes(range(256)) * 20, "photo.txt", "plain text"),
        (bz2.compress(TATOEBA.encode())[:-20], "eng.tsv.bz2", "cut short"),
        ("1\teng\tI fed a young walrus.\n2\teng", "eng.tsv", "Line 2"),
        ("n/a\teng\tI fed a young walrus.\n2\teng\tI fed a seal.", "eng.tsv", "Line 1"),
    ],
)
def test_a_broken_file_changes_nothing(add, tmp_path, content, name, cause):
    add(PROSE)
    before = (tmp_path / "data" / FILE).read_bytes()
    with pytest.raises(countwise.InputError, match=cause):
        add(content, name)
    assert (tmp_path / "data" / FILE).read_bytes() == before


def test_a_store_of_another_format_is_refused_untouched(add, stored, tmp_path):
    add(PROSE)
    with closing(sqlite3.connect(tmp_path / "data" / FILE)) as connection:
        connection.execute("PRAGMA user_version = 99")
    for attempt in (stored, lambda: add(PROSE)):
        with pytest.raises(countwise.InputError, match="format is 99"):
            attempt()


@pytest.mark.parametrize("indexed", [True, False])
@pytest.mark.parametrize("reading", ["countable", "uncountable", None])
def test_pages_hold_every_example_in_order_of_merit(tmp_path, reading, indexed):
    random = Random(0)
    rows = [
        Scored(
            "Walrus" + " word" * random.randrange(9) + f" {n}.",
            reading,
            random.random(),
            (0, 6),
            (),
        )
        for n in range(40)
    ]
    add_examples(tmp_path, [("walrus", (row, "reader")) for row in rows])
    if not indexed:  # as version 0.1.0 wrote the file
        with closing(sqlite3.connect(tmp_path / FILE)) as connection:
            connection.execute("DROP INDEX best")
    texts, offset = [], 0
    while offset is not None:
        kind = None if reading else "ambiguous"
        page = countwise.examples("walrus", kind=kind, limit=8, offset=offset, folder=tmp_path)
        texts, offset = texts + [example.text for example in page.examples], page.next_offset
    assert texts == [row.text for row in sorted(rows, key=lambda row: -row.merit)]
