"""The built-in dictionary, whose file has a word and its size in SCOWL on each line."""

from collections.abc import Iterator
from itertools import compress, repeat

from wordchain_db.data import data_text

SOURCE = "built in: SCOWL, by Kevin Atkinson and others"
ORIGIN = '["built in, edition 1"]'
SMALLEST_SIZE = "10"


def rows() -> Iterator[tuple[str, int, bool, None]]:
    """Rows for a stage. SCOWL's size says how rare each word is."""
    words, sizes = _columns()
    return zip(words, map(int, sizes), repeat(False), repeat(None))


def words() -> set[str]:
    return set(_columns()[0])


def commonest() -> list[str]:
    words, sizes = _columns()
    return list(compress(words, map(SMALLEST_SIZE.__eq__, sizes)))


def _columns() -> tuple[list[str], list[str]]:
    fields = data_text("english.txt").split()
    return fields[::2], fields[1::2]
