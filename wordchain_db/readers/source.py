"""From a file or a stream to its unpacked bytes."""

import io
import os
import sys
import zlib
from typing import IO

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers import limits

STANDARD_INPUT = "-"
GZIP, ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")


def read_bytes(path: str) -> bytes:
    """The content of a file or of standard input, unpacked if it is gzip or a zip of one file."""
    try:
        if path == STANDARD_INPUT:
            data = _read_within_limit(sys.stdin.buffer)
        else:
            with open(path, "rb") as file:
                data = _read_within_limit(file)
    except OSError as error:
        reason = "it is a folder. Name a file in it" if os.path.isdir(path) else (error.strerror or str(error)).lower()
        raise UnreadableFile(f"{reason}.") from error
    if data.startswith(GZIP):
        data = _gunzip(data)
    elif data.startswith(ZIP):
        data = _unzip(data)
    if data[257:263] in (b"ustar\0", b"ustar "):
        raise UnreadableFile("it is a tar archive. Unpack it and name the word list.")
    return data


def _read_within_limit(stream: IO[bytes] | io.BufferedIOBase) -> bytes:
    content = io.BytesIO()
    while block := stream.read(1 << 20):
        if content.tell() + len(block) > limits.MOST_BYTES:
            raise limits.past_limit(limits.MOST_BYTES, "bytes")
        content.write(block)
    return content.getvalue()


def _gunzip(data: bytes) -> bytes:
    import gzip

    try:
        return _read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        raise _broken("gzip", error) from error


def _unzip(data: bytes) -> bytes:
    import zipfile

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in archive.infolist() if not _is_clutter(member.filename)]
        if any(member.filename in ("[Content_Types].xml", "mimetype") for member in members):
            raise UnreadableFile("it is a spreadsheet or a document. Save it as CSV or as plain text.")
        if len(members) != 1:
            raise UnreadableFile(f"it is a zip of {len(members)} files. Unpack it and name the word list.")
        # zipfile unpacks the other methods without any bound on size.
        if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableFile("it is a zip packed by an unusual method. Unpack it first.")
        return _read_within_limit(archive.open(members[0].filename))
    except (zipfile.BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error) as error:
        raise _broken("zip", error) from error


def _is_clutter(name: str) -> bool:
    """A folder, or what macOS adds to a zip."""
    return name.endswith(("/", ".DS_Store")) or name.startswith("__MACOSX/")


def _broken(kind: str, error: Exception) -> UnreadableFile:
    return UnreadableFile(f"the {kind} archive is broken or locked ({error}). Fetch or unpack it again.")
