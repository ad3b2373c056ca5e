"""Read zip files within the limit on unpacked bytes, and write them. A .docx is one too."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from countwise.errors import InputError, TooLargeError
from countwise_shared import limits

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
DAMAGED = "This file is damaged or incomplete. Save it again and send the new copy."
LOCKED = "This file is protected by a password. Save a copy without one."
_ENCRYPTED_FLAG = 0x1


class UnpackedSizeError(TooLargeError):
    """Ends the whole upload, where other errors concern one essay."""


class Allowance:
    """The bytes that one upload may still unpack, a zip and its Word files together."""

    def __init__(self) -> None:
        self._left = limits.UNPACKED_BYTES

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            limit = limits.UNPACKED_BYTES // 1_000_000
            raise UnpackedSizeError(
                "file", f"This file unpacks to more than the limit, {limit} MB."
            )


def open_archive(data: bytes, allowance: Allowance) -> ZipFile:
    with _reporting_damage():
        archive = ZipFile(BytesIO(data))
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise InputError("file", LOCKED)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile can't bound the others
        raise InputError("file", "This file has an unusual compression. Zip it with Deflate.")
    with _reporting_damage(), archive.open(member) as stream:
        return stream.read(member.file_size + 1)  # with no size, a false header would be no bound


def pack(members: Iterable[tuple[str, bytes]]) -> bytes:
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, content in members:
            member = ZipInfo(name)  # undated, so that one input always gives the same bytes
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return output.getvalue()


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error:
        raise InputError("file", DAMAGED) from None
