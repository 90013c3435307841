"""Telling the header of a table from its data."""

import re

from wordchain_db.readers.entries import bare, holds_word, share
from wordchain_db.readers.figures import is_figure

Row = list[str]

SURE_HEADINGS = ["word", "words", "wordform", "headword", "wordlist", "vocabulary", "lemma"]
WORD_HEADINGS = [  # from the surest to the least sure
    *SURE_HEADINGS,
    *("spelling", "ortho", "wort", "mot", "palabra", "parola", "palavra", "woord", "kelime", "слово"),
    *("entry", "term", "token", "form", "answer", "text", "name"),
]
OTHER_HEADING = re.compile(
    r"definition|meaning|translation|example|back|pos|part of speech|clue|category|id|length|notes?"
)
COMMONNESS = re.compile(r"rank|count|freq|frequency|score")


def names_words(cell: str) -> bool:
    return as_heading(cell) in WORD_HEADINGS


def names_columns(line: str) -> bool:
    """Whether a line, however it is divided, is a header such as `word  rank`."""
    headings = re.findall(r"\w+", line.lower())
    others = [heading for heading in headings if heading not in SURE_HEADINGS]
    known = all(OTHER_HEADING.fullmatch(heading) or COMMONNESS.fullmatch(heading) for heading in others)
    return known and 0 < len(others) < len(headings)


def cell_at(row: Row, index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def as_heading(cell: str) -> str:
    return " ".join(bare(cell).lower().split()) or cell.strip()


def mostly_figures(cells: list[str]) -> bool:
    return share(filter(None, cells), is_figure) > 0.5


def find_header(sample: list[Row], column: str | None) -> tuple[int, Row | None]:
    """How many rows stand above the data, and the one of them that heads the columns."""
    width = min(max(map(len, sample), default=0), 200)
    numeric = [index for index in range(width) if mostly_figures([cell_at(row, index) for row in sample[-50:][1:]])]
    titles = 0
    for number, row in enumerate(sample[:10]):
        filled = [cell for cell in row if cell.strip()]
        below = sample[number + 1 :]
        if len(filled) <= 1 and not any(map(names_words, filled)):
            if titles == number and below and all(sum(map(bool, other)) > 1 for other in below[5:] or below[-1:]):
                titles += 1
        elif _is_header(row, below, numeric, column):
            # A title that has a comma in it can pass for a header, so a surer one just below wins.
            if any(map(names_words, row)) or not (below and _is_header(below[0], below[1:], numeric, column)):
                return number + 1, row
        elif any(map(holds_word, row)):
            break
    return titles, None


def _is_header(row: Row, below: list[Row], numeric: list[int], column: str | None) -> bool:
    headings = [as_heading(cell) for cell in row]
    if not below or any(map(is_figure, row)):
        return False
    if column and as_heading(column) in headings:
        return True
    labels = [cell_at(headings, index) for index in numeric]
    if any(re.search(r"[^\W\d]", label) and label not in ("n/a", "na", "nan", "null") for label in labels):
        return True
    others = [(index, heading) for index, heading in enumerate(headings) if heading not in WORD_HEADINGS]
    if any(
        heading and heading == as_heading(cell_at(other, index)) for index, heading in others for other in below[:50]
    ):
        return False
    if any(OTHER_HEADING.fullmatch(heading) for index, heading in others if index):
        return True
    unlabelled = not any(labels)  # as over the row numbers that pandas writes
    named = any(heading in SURE_HEADINGS for heading in headings)
    return named and unlabelled and all(len(heading.split()) <= 2 for heading in headings)
