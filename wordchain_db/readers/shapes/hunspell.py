"""Hunspell's .dic: a count, then a stem on each line with perhaps a slash and flags."""

import re
from collections.abc import Iterable, Iterator

from wordchain_db.readers.entries import Entry, Reading, share

COUNT = re.compile(r"\s*\d+\s*$")
FLAGGED = re.compile(r"[^\s/]+/\S+(\s+\w\w:.*|\t.*)?\s*$")
AFTER_STEM = re.compile(r"(?<!\\)/|\t| \w\w:")
NOTE = "A Hunspell file holds only stems, so most plurals and other forms are missing."


def looks_like_hunspell(first_line: str, sample: list[str], name: str) -> bool:
    flagged = share(sample, FLAGGED.match)
    if COUNT.match(first_line):
        return flagged > 0.1 or name.endswith(".dic")
    return flagged > 0.6 and share(sample, lambda line: line.partition("/")[2].islower()) < 0.5  # not and/or


def stems() -> Reading:
    def entries(lines: Iterable[str]) -> Iterator[Entry]:
        for line in lines:
            if not line[0].isspace() and not COUNT.match(line):  # an indented line is a comment
                yield AFTER_STEM.split(line, 1)[0], None

    return Reading("Hunspell", entries, [NOTE])
