"""Each of the lexicon's files has a word a line, with a tab before whatever is known of it."""

import os
from bisect import bisect_left
from functools import cache
from mmap import ACCESS_READ, mmap

from wordchain_db.data import data_path

FOLDER = data_path("lexicon")


@cache
def bytes_of(name: str) -> bytes:
    with open(os.path.join(FOLDER, name), "rb") as file:
        return file.read()


def lines_of(name: str) -> list[str]:
    return bytes_of(name).decode().splitlines()


@cache
def sorted_lines(name: str) -> list[bytes]:
    """Return the lines as bytes, since most commands ask about too few words to be worth decoding them all."""
    return sorted(bytes_of(name).split(b"\n"))  # next to free unless someone has added a line out of order


def look_up(name: str, word: str) -> str | None:
    """Return what the file says of the word."""
    lines, key = sorted_lines(name), word.encode(errors="replace") + b"\t"
    place = bisect_left(lines, key)
    return lines[place][len(key) :].decode().strip() if place < len(lines) and lines[place].startswith(key) else None


def look_up_in_place(name: str, word: str) -> str | None:
    """Do the same for a file that is too large to split for one word, and that a script keeps in order."""
    data, key = _mapped(name), word.encode(errors="replace") + b"\t"

    def line_at(offset: int) -> bytes:
        return data[data.rfind(b"\n", 0, offset) + 1 : data.find(b"\n", offset)]

    line = line_at(bisect_left(range(len(data) - 1), key, key=line_at))
    return line[len(key) :].decode().strip() if line.startswith(key) else None


@cache
def _mapped(name: str) -> mmap:
    with open(os.path.join(FOLDER, name), "rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)
