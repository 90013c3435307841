"""A file as text, decoded a block at a time so that a large one is never in memory twice."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers import limits
from wordchain_db.readers.encoding import choose_encoding
from wordchain_db.readers.source import STANDARD_INPUT, read_bytes

BLOCK = 1 << 18
NOT_TEXT = "\ufeff", "\x1a"  # byte-order marks, also where files were joined, and DOS's end of file


class Text:
    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.data = read_bytes(path)
        self.encoding = choose_encoding(self.data, encoding)
        if max(self.data.count(b"\n"), self.data.count(b"\r")) > limits.MOST_LINES:
            raise limits.past_limit(limits.MOST_LINES, "lines")

    def read(self, characters: int = -1) -> str:
        return _cleaned(self._decoding(io.BytesIO(self.data)).read(characters))

    def lines(self, progress: Callable[[int, int], None] | None = None) -> Iterator[str]:
        """The lines, whether they end in LF, CRLF or CR. `progress` hears how many bytes are done."""
        stream = self._decoding(source := io.BytesIO(self.data))
        while block := stream.read(BLOCK):
            if progress:
                progress(min(source.tell(), len(self.data) - 1), len(self.data))
            block += stream.readline(limits.LONGEST_LINE + 1)
            lines = _cleaned(block).removesuffix("\n").split("\n")
            if len(lines[-1]) > limits.LONGEST_LINE:  # only the last line can be longer than a block
                raise limits.past_limit(limits.LONGEST_LINE, "characters in a line")
            yield from lines
        if progress:
            progress(len(self.data), len(self.data))

    def _decoding(self, source: io.BytesIO) -> io.TextIOWrapper:
        return io.TextIOWrapper(source, self.encoding.codec, self.encoding.errors)


def display_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Put the file's name in front of what the readers say is wrong with it."""
    try:
        yield
    except UnreadableFile as error:
        raise UnreadableFile(f"Cannot read {display_name(path)}: {error}") from error


def _cleaned(text: str) -> str:
    for character in NOT_TEXT:
        text = text.replace(character, "")
    return text
