"""Reading, decompression and decoding of paths, uploads and standard input."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import IO

from wordchain_db.errors import BadRequest, UnreadableFile
from wordchain_db.messages import Message, Option, Reporter, quoted
from wordchain_db.options import File, FilePath, Upload, name_of
from wordchain_db.readers import limits

STANDARD_INPUT = "-"
PACKERS = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "lzma"} | {b"BZh%d1AY&SY" % level: "bz2" for level in range(1, 10)}
ZIP = b"PK\x03\x04", b"PK\x05\x06"

BLOCK = 1 << 16  # characters
MAX_LINES_IN_A_CELL = 100
NOT_TEXT = re.compile("[\ufeff\x1a]")  # byte-order marks, also where files were joined, and DOS's end of file


def read_bytes(file: File, most: int | None = None) -> bytes:
    """Return the content of a path, an upload or standard input, unpacked."""
    most = most or limits.MAX_BYTES
    data = file.data if isinstance(file, Upload) else _read_path(file, most)
    limits.require_within(len(data), most, "bytes")
    if packer := next((name for sign, name in PACKERS.items() if data.startswith(sign)), None):
        with refusing_broken(f"{packer} archive"):
            data = _read_within_limit(import_module(packer).open(io.BytesIO(data)), most)
    elif data.startswith(ZIP):
        with refusing_broken("zip archive"):
            data = _unzipped(data, most)
    if data[257:263] in (b"ustar\0", b"ustar "):
        raise _still_packed("a tar archive")
    return data


def display_name(file: File) -> str:
    """Return a file's name for use in messages."""
    return "standard input" if file == STANDARD_INPUT else name_of(file)


@contextmanager
def errors_with_filename(file: File) -> Iterator[None]:
    """Prefix the message of any UnreadableFile with the file's name."""
    try:
        yield
    except UnreadableFile as error:
        error.args = (Message("Cannot read {file}: {}", error.without_fixes, file=display_name(file)),)
        raise


@contextmanager
def refusing_broken(kind: str) -> Iterator[None]:
    """Convert a library's error for a damaged file to UnreadableFile. Such errors have no common base class."""
    try:
        yield
    except (UnreadableFile, MemoryError, Warning):  # none of these shows that the file is broken
        raise
    except Exception as error:
        message = Message("the {kind} is broken or of another kind ({reason}).", kind=kind, reason=str(error))
        raise UnreadableFile(message.advise("Save it as text or CSV.")) from error


def _read_path(path: FilePath, most: int) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else open(path, "rb") as stream:
            return _read_within_limit(stream, most)
    except OSError as error:
        reason = "it is a folder. Name a file in it" if os.path.isdir(path) else (error.strerror or str(error)).lower()
        raise UnreadableFile("{reason}.", reason=reason) from error


def _read_within_limit(stream: IO[bytes], most: int) -> bytes:
    content = io.BytesIO()
    while block := stream.read(1 << 20):
        limits.require_within(content.tell() + len(block), most, "bytes")
        content.write(block)
    return content.getvalue()


def _still_packed(kind: str) -> UnreadableFile:
    return UnreadableFile("it is {kind}. Unpack it and name the word list.", kind=kind)


def _unzipped(data: bytes, most: int) -> bytes:
    """Return the one file in a zip, or the zip itself if it is a workbook or a document."""
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(data))
    # Folders, and what macOS adds, do not count.
    names = [name for name in archive.namelist() if not name.endswith(("/", ".DS_Store")) and "__MACOSX/" not in name]
    limits.require_within(sum(member.file_size for member in archive.infolist()), most, "bytes")
    # zipfile unpacks the other methods without any bound on size.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise _still_packed("a zip packed by an unusual method")
    if "[Content_Types].xml" in names or "mimetype" in names:  # a workbook or document stays zipped
        return data
    if len(names) != 1:
        raise _still_packed(f"a zip of {len(names)} files")
    return _read_within_limit(archive.open(names[0]), most)


class Text:
    """Bytes decoded in the given encoding, or else in the one that chardet detects."""

    def __init__(
        self, data: bytes, encoding: str | None = None, reporter: Reporter | None = None, errors: str = "replace"
    ) -> None:
        self.data, self.reporter, self.errors = data, reporter or Reporter(), errors
        found = encoding.upper() if encoding else encoding_of(data)
        if not found:
            raise UnreadableFile("it is a binary file, not text. Unpack it, or save it as plain text or CSV.")
        self.encoding = found
        limits.require_within(max(data.count(b"\n"), data.count(b"\r")), limits.MAX_LINES, "lines")
        try:
            self.head = self.read(BLOCK)
        except (LookupError, ValueError) as error:
            message = Message("The file cannot be read as {encoding}.", encoding=quoted(self.encoding))
            raise BadRequest(message.advise("Give {} one such as cp1251 or iso-8859-2.", Option("encoding"))) from error

    def read(self, characters: int = -1) -> str:
        return NOT_TEXT.sub("", self.stream().read(characters))

    def blocks(self) -> Iterator[str]:
        """Yield blocks of whole lines. A quoted cell is kept whole, unless it has very many lines."""
        stream = self.stream()
        while block := stream.read(BLOCK) + stream.readline(limits.LONGEST_LINE + 1):
            limits.require_within(len(block.rstrip().rpartition("\n")[2]), limits.LONGEST_LINE, "characters in a line")
            if block.count('"') % 2:  # read on to the closing quote
                for _ in range(MAX_LINES_IN_A_CELL):
                    line = stream.readline()
                    block += line
                    if line.count('"') % 2:
                        break
            self.reporter.progress("Reading", min(stream.buffer.tell(), len(self.data) - 1), len(self.data))
            yield NOT_TEXT.sub("", block).removesuffix("\n") + "\n"
        self.reporter.progress("Reading", len(self.data), len(self.data))

    def stream(self) -> "io.TextIOWrapper[io.BytesIO]":
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, self.errors)  # converts line ends to LF


def read_text(file: File, most_bytes: int) -> str:
    """Return the content of a small text file, such as one in TOML, or raise UnreadableFile."""
    with errors_with_filename(file):
        return Text(read_bytes(file, most_bytes)).read()


def encoding_of(data: bytes) -> str:
    """Return the name of the encoding, or an empty string if the data is not text."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"] or ""
    return "UTF-8" if encoding.lower() in ("ascii", "utf-8", "utf-8-sig") else encoding
