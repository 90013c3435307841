"""Bytes become text a block at a time, so that a large file is never in memory twice."""

import io
import re
from collections.abc import Iterator
from itertools import filterfalse, islice

from wordchain_db.errors import BadRequest, UnreadableFile
from wordchain_db.messages import Message, Option
from wordchain_db.options import File
from wordchain_db.readers import limits
from wordchain_db.readers.cells import sample
from wordchain_db.readers.source import errors_with_filename, read_bytes
from wordchain_db.reporting import Reporter, quoted

BLOCK = 1 << 16  # characters
LONGEST_CELL = 100  # lines
NOT_TEXT = re.compile("[\ufeff\x1a]")  # byte-order marks, also where files were joined, and DOS's end of file
LETTERS = re.compile(r"[^\x00-@\[-`{-\x7f]{2,30}")


class Text:
    """The bytes are read in the encoding that is named, or else in the one that chardet finds."""

    def __init__(
        self, data: bytes, encoding: str | None = None, reporter: Reporter | None = None, errors: str = "replace"
    ) -> None:
        self.data, self.reporter, self.errors = data, reporter or Reporter(), errors
        if not (found := encoding.upper() if encoding else encoding_of(data)):
            raise UnreadableFile(Message("it is a binary file, not text. Unpack it, or save it as plain text or CSV."))
        self.encoding = found
        limits.require_within(max(data.count(b"\n"), data.count(b"\r")), limits.MOST_LINES, "lines")
        try:
            self.head = self.read(BLOCK)
        except (LookupError, ValueError) as error:
            message = Message("The file cannot be read as {encoding}.", encoding=quoted(self.encoding))
            raise BadRequest(message.advise("Give {} one such as cp1251 or iso-8859-2.", Option("encoding"))) from error

    def read(self, characters: int = -1) -> str:
        return NOT_TEXT.sub("", self._stream().read(characters))

    def blocks(self) -> Iterator[str]:
        """Yield runs of whole lines, which do not end inside a cell in quotes."""
        stream = self._stream()
        while block := stream.read(BLOCK) + stream.readline(limits.LONGEST_LINE + 1):
            limits.require_within(len(block.rstrip().rpartition("\n")[2]), limits.LONGEST_LINE, "characters in a line")
            for _ in range(LONGEST_CELL * (block.count('"') % 2)):
                block += (line := stream.readline())
                if line.count('"') % 2:
                    break
            self.reporter.progress("Reading", min(stream.buffer.tell(), len(self.data) - 1), len(self.data))
            yield NOT_TEXT.sub("", block).removesuffix("\n") + "\n"
        self.reporter.progress("Reading", len(self.data), len(self.data))

    def accented_words(self) -> list[str]:
        """Return a few words that show whether the encoding is right. The first may come a megabyte in."""
        lines = islice(filterfalse(str.isascii, [] if self.data.isascii() else self._stream()), 1_000)
        words = LETTERS.findall(NOT_TEXT.sub("", "".join(lines)[:BLOCK]))
        return sample(list(dict.fromkeys(filterfalse(str.isascii, words))), 4)

    def _stream(self) -> "io.TextIOWrapper[io.BytesIO]":
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, self.errors)  # its lines all end in LF


def read_text(file: File, most_bytes: int) -> str:
    """Return the content of a small text file, such as one in TOML, or raise UnreadableFile."""
    with errors_with_filename(file):
        return Text(read_bytes(file, most_bytes)).read()


def encoding_of(data: bytes) -> str:
    """Name the encoding, or nothing if the data is not text."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"] or ""
    return "UTF-8" if encoding.lower() in ("ascii", "utf-8", "utf-8-sig") else encoding
