"""Files of questions, two words a line."""

import re

from wordchain_db.readers.entries import bare
from wordchain_db.readers.text import Text, naming

SEPARATOR = re.compile(r"[\s,;]+")


def read_pairs(path: str) -> list[list[str]]:
    """The words on each line that is not blank or a comment, however many there are."""
    with naming(path):
        lines = (line.strip() for line in Text(path).lines())
        return [
            [bare(word) for word in SEPARATOR.split(line) if word]
            for line in lines
            if line and not line.startswith("#")
        ]
