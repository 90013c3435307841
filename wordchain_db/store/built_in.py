"""The files of the built-in dictionary."""

import os
from collections.abc import Iterator

DATA = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")
SOURCE = "built in: SCOWL, by Kevin Atkinson and others"
ORIGIN = '["built in, edition 1"]'


def rows() -> Iterator[tuple[str, int, bool]]:
    """Rows for a stage, with SCOWL's size as each word's standing."""
    with open(os.path.join(DATA, "english.txt"), encoding="utf-8") as file:
        yield from ((word, int(size), False) for word, size in map(str.split, file))


def not_for_puzzles() -> list[str]:
    with open(os.path.join(DATA, "english-not-for-puzzles.txt"), encoding="utf-8") as file:
        return file.read().split()
