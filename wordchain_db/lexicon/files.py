"""The lexicon's files, each a word a line with a tab before whatever is known of it."""

import os
from bisect import bisect_left
from functools import cache

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "lexicon")


@cache
def bytes_of(name: str) -> bytes:
    with open(os.path.join(FOLDER, name), "rb") as file:
        return file.read()


def lines_of(name: str) -> list[str]:
    return bytes_of(name).decode().splitlines()


@cache
def sorted_lines(name: str) -> list[bytes]:
    """Left as bytes, since most commands ask about too few words to be worth decoding them all, or filling a dict."""
    return sorted(bytes_of(name).split(b"\n"))  # next to free unless someone has added a line out of order


def look_up(name: str, word: str) -> str | None:
    """What the file says of the word."""
    lines, key = sorted_lines(name), word.encode(errors="replace") + b"\t"
    place = bisect_left(lines, key)
    return lines[place][len(key) :].decode().strip() if place < len(lines) and lines[place].startswith(key) else None
