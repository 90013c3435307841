"""The lexicon's files, each a word a line with a tab before whatever is known of it."""

import os
from bisect import bisect_left
from functools import cache

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data", "lexicon")


@cache
def text_of(name: str) -> str:
    with open(os.path.join(FOLDER, name), encoding="utf-8") as file:
        return file.read()


@cache
def lines_of(name: str) -> list[str]:
    return sorted(text_of(name).splitlines())  # next to free unless someone has added a line out of order


def look_up(name: str, word: str) -> str | None:
    """What the file says of the word. Most commands ask about too few words to be worth filling a dict."""
    lines, key = lines_of(name), word + "\t"
    place = bisect_left(lines, key)
    return lines[place][len(key) :] if place < len(lines) and lines[place].startswith(key) else None
