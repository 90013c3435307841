"""The files of the built-in dictionary."""

import os
from collections.abc import Iterator

DATA = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")
SOURCE = "built in: SCOWL, by Kevin Atkinson and others"
ORIGIN = '["built in, edition 1"]'
SMALLEST_SIZE = "10"


def rows() -> Iterator[tuple[str, int, bool, None]]:
    """Rows for a stage. SCOWL's size says how rare each word is."""
    return ((word, int(size), False, None) for word, size in _sizes())


def words() -> set[str]:
    return set(_fields("english.txt")[::2])


def commonest() -> list[str]:
    return [word for word, size in _sizes() if size == SMALLEST_SIZE]


def _sizes() -> Iterator[tuple[str, str]]:
    fields = iter(_fields("english.txt"))
    return zip(fields, fields, strict=True)


def _fields(name: str) -> list[str]:
    with open(os.path.join(DATA, name), encoding="utf-8") as file:
        return file.read().split()
