import struct
import unicodedata
from contextlib import suppress
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import countwise
from countwise.documents import open_upload
from countwise.documents.notes import notes_of
from countwise_shared import limits
from countwise_shared.results import Correction, Edit
from tests.support.essays import unzipped, word_file, word_file_of, zip_of

ESSAY = "My sister is doctor. I ate a apple — it’s good."
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100)
WORD = word_file(ESSAY)
SMALL_WORD = {
    name: content
    for name, content in unzipped(WORD).items()
    if name in ("[Content_Types].xml", "_rels/.rels", "word/document.xml")
}


def marked(upload):
    return upload.marked([countwise.correct(text) for text in upload.texts])


def with_header_field(data, offset, form, value):
    """Changes the last file's entry in a zip's directory."""
    changed = bytearray(data)
    struct.pack_into(form, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def with_document(content):
    return zip_of(SMALL_WORD | {"word/document.xml": content})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251"])
def test_a_text_is_marked_alike_however_it_was_saved(encoding):
    upload = open_upload("essay.TXT", f"{ESSAY}\r\n".encode(encoding))
    lines = marked(upload).decode("utf-8-sig").split("\r\n")
    assert upload.marked_name == "essay-marked.txt"
    assert lines[0] == "My sister is [+a]¹ doctor. I ate [a → an]² apple — it’s good."
    assert lines[4] == "² Use “an” because “apple” starts with a vowel sound."


def test_a_deletion_and_a_suggestion_are_marked_in_a_text():
    def edit(start, original, group):
        place = {"start": start, "end": start + len(original), "original": original}
        reason = {"kind": "needless_article", "reason": "", "explanation": f"Note {group}."}
        return Edit(**place, **reason, replacement="", confidence=0.5, group=group)

    edits = {"edits": [edit(17, "the ", 0)], "suggestions": [edit(7, "the ", 1)]}
    correction = Correction(**edits, corrected="", english=True, notice="Notice.")
    result = open_upload("a.txt", b"I like the jazz, the rock.").marked([correction])
    assert [note.is_question for note in notes_of(correction)] == [True, False]
    assert result.decode("utf-8-sig") == (
        "I like [?]¹ the jazz, [-the]² rock.\n\n----\n¹ Note 1.\n² Note 0.\nNotice.\n"
    )


def test_a_zip_comes_back_as_a_zip_without_its_litter_and_with_errors_in_place():
    litter = ["__MACOSX/7b/._Anna.docx", "7b/.DS_Store", "7b/~$Anna.docx", "Thumbs.db", "7b/"]
    files = {"7b/boris.txt": ESSAY, "7b/Anna.docx": WORD, "7b/Chie.pdf": "%PDF-1.7"}
    files |= {"more.zip": zip_of({"a.txt": ESSAY})} | dict.fromkeys(litter, "")
    upload = open_upload("class.zip", zip_of(files))
    assert list(upload.essays) == ["7b/Anna.docx", "7b/boris.txt", "7b/Chie.pdf", "more.zip"]
    assert "PDF" in str(upload.essays["7b/Chie.pdf"])
    assert "inside a zip" in str(upload.essays["more.zip"])
    assert unzipped(marked(upload)) == {
        "7b/Anna.docx": marked(open_upload("Anna.docx", WORD)),
        "7b/boris.txt": marked(open_upload("boris.txt", ESSAY.encode())),
    }


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *(([f"{name}.txt"], "cp866") for name in ("Иванов", "эссе", "Ли_essay", "Работа №1")),
        *(([f"{name}.txt"], "cp932") for name in ("林", "作文", "レポート", "1年A組", "高橋 健")),
        *(([f"{name}.txt"], "cp850") for name in ("Müller", "Ångström", "Conceição", "Zoë")),
        (["Анна Петрова.txt", "Сочинение.txt"], "cp866"),
        (["山田太郎.txt"], "cp932"),
        (["さとう.txt", "作文の表.txt"], "cp932"),
        (["José.txt", "Müller.txt"], "cp850"),
        (["Андрей.txt", "がく.txt"], "utf-8"),
    ],
)
def test_names_are_read_as_each_system_writes_them(names, encoding):
    form = "NFD" if encoding == "utf-8" else "NFC"  # macOS takes letters apart
    written = [unicodedata.normalize(form, name).encode(encoding) for name in names]
    stand_ins = {chr(ord("Q") + n) * len(name): name for n, name in enumerate(written)}
    data = zip_of(dict.fromkeys(stand_ins, ESSAY), ZIP_STORED)
    for stand_in, name in stand_ins.items():
        data = data.replace(stand_in.encode(), name)
    assert list(open_upload("class.zip", data).essays) == names


def test_names_stay_inside_the_folder_and_apart():
    names = ["../../a.txt", "/a.txt", "7b\\b.txt", "C:/c\n.txt"]
    upload = open_upload("class.zip", zip_of(dict.fromkeys(names, ESSAY)))
    assert list(upload.essays) == ["7b/b.txt", "a (2).txt", "a.txt", "C_/c.txt"]


def test_a_file_is_known_by_its_content():
    upload = open_upload("essay.doc", WORD)
    assert (upload.texts, upload.marked_name) == ([ESSAY], "essay-marked.docx")


UNREADABLE = [
    ("a.txt", b"", "empty"),
    ("a.txt", b" \r\n", "no text"),
    ("a.txt", bytes(range(256)), "plain text"),
    ("a.docx", word_file(), "no text"),
    ("a.docx", WORD[:-100], "damaged"),
    ("a.docx", ESSAY.encode(), "renamed"),
    ("a.docx", with_document("<document><p>"), "damaged"),
    ("a.docx", with_document('<!DOCTYPE d [<!ENTITY e "a">]><document>&e;</document>'), "damaged"),
    ("a.docx", with_document(f"<document xmlns='{'n' * 2000}'/>"), "damaged"),
    ("a.docx", word_file_of("<w:p " + " ".join(f"a{n}=''" for n in range(999)) + "/>"), "damaged"),
    ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
    ("a.xlsx", with_document("<workbook/>"), "not a Word document"),
    ("a.doc", OLD_OFFICE, r"\.doc\. Save it as \.docx"),
    ("a.pdf", b"%PDF-1.7", "PDF"),
    ("a.rtf", rb"{\rtf1 Hello}", "RTF"),
    ("a.odt", zip_of({"mimetype": "application/vnd.oasis.opendocument.text"}), "OpenDocument"),
    ("a.jpg", b"\xff\xd8\xff\xe0", "picture"),
    ("a.csv", b"name,mark", "type of file"),
    ("a.zip", zip_of({}), "no essays"),
]


@pytest.mark.parametrize(("name", "data", "cause"), UNREADABLE, ids=[row[2] for row in UNREADABLE])
def test_a_file_that_cannot_be_read_gets_its_cause(name, data, cause):
    with pytest.raises(countwise.InputError, match=cause):
        open_upload(name, data)


def test_a_file_in_a_zip_that_cannot_be_unpacked_gets_its_cause():
    plain = zip_of({"a.txt": ESSAY * 1000})
    for data, cause in (
        (with_header_field(plain, 8, "<H", 1), "password"),
        (with_header_field(plain, 24, "<I", 10), "damaged"),  # it understates its size
        (zip_of({"a.txt": ESSAY}, ZIP_BZIP2), "compression"),
    ):
        upload = open_upload("class.zip", data)
        assert cause in str(upload.essays["a.txt"])
        assert marked(upload) is None


def test_each_limit_is_stated():
    half_bomb = zip_of(SMALL_WORD | {"word/media/a.bmp": bytes(limits.UNPACKED_BYTES // 2)})
    longest = "a " * (limits.TEXT_CHARACTERS // 2)
    assert open_upload("a", longest.encode("utf-16")).texts == [longest]
    for data, limit in (
        (b"a" * (limits.UPLOAD_BYTES + 1), "2,000,000 bytes"),
        (b"a" * limits.UPLOAD_BYTES, "50,000"),
        (word_file(longest + "a"), "50,000"),
        (with_document(f"<document>{'<p/>' * 1_000_000}</document>"), "1,000,000 XML tags"),
        (zip_of({"a.txt": bytes(limits.UNPACKED_BYTES + 1)}), "20 MB"),
        (zip_of({"a.docx": half_bomb, "b.docx": half_bomb}), "20 MB"),
        (zip_of({f"{n}.txt": "a" for n in range(limits.BATCH_TEXTS + 1)}), "200"),
        (zip_of({f"{n}.txt": longest for n in range(11)}), "500,000"),
    ):
        with pytest.raises(countwise.TooLargeError, match=limit):
            open_upload("a", data)


@pytest.mark.parametrize(
    "paragraph",
    [
        f"<w:r><w:rPr>{'<w:b/>' * 9_999}</w:rPr><w:t>{ESSAY}</w:t></w:r>",
        f"<w:r><w:t>{ESSAY}</w:t>{'<w:lastRenderedPageBreak/>' * 9_999}</w:r>",
        f"<w:r note='{'x' * 99_999}'><w:t>{ESSAY}</w:t></w:r>",
        f"<w:ins note='{'x' * 99_999}'><w:r><w:t>{ESSAY}</w:t></w:r></w:ins>",
    ],
    ids=["formatting", "children", "run", "change"],
)
def test_marking_does_not_multiply_a_files_size(paragraph):
    with pytest.raises(countwise.TooLargeError, match="too much formatting"):
        marked(open_upload("a.docx", word_file_of(f"<w:p>{paragraph}</w:p>")))


def test_the_longest_essay_is_marked_with_a_mistake_in_every_sentence():
    fonts = " ".join(f'w:{script}="Times New Roman"' for script in ("ascii", "hAnsi", "cs"))
    formatting = f'<w:rFonts {fonts}/><w:b/><w:color w:val="1F3864"/><w:sz w:val="24"/>' * 3
    run = f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{'I ate a egg. ' * 3_800}</w:t></w:r>"
    copy = marked(open_upload("a.docx", word_file_of(f"<w:p>{run}</w:p>")))
    assert unzipped(copy)["word/document.xml"].count(b"<w:ins ") == 3_800


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.dictionaries(st.integers(-260, 60), st.integers(0, 255), min_size=1, max_size=4))
def test_damage_to_a_zips_headers_gives_a_message_or_the_right_text(damage):
    data = bytearray(zip_of(SMALL_WORD))
    for offset, byte in damage.items():
        data[offset] = byte
    with suppress(countwise.InputError):
        assert open_upload("essay.docx", bytes(data)).texts in ([ESSAY], [])
