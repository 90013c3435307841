"""Rows of cells, from columns or from JSON: which is the header, which cell the word, and which its standing."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers.entries import Entry, are_forms_of, bare, holds_word, share
from wordchain_db.readers.figures import (
    COUNT_HEADING,
    RANK_HEADING,
    Standing,
    is_figure,
    is_skewed,
    may_be_ranks,
    standing_from,
)
from wordchain_db.reporting import listed, quoted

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
TAG = re.compile(r"[a-z]{1,2}|noun|verb|ad[jv]\w*|det\w*|conj\w*|prep\w*|pron\w*|art", re.IGNORECASE)  # parts of speech
TOTAL_LABELS = "total", "totals", "sum"
SEVERAL_WORDS = "several words a line"
SEVERAL_WORDS_ADVICE = "--column picks one column, and --format text takes every word."


@dataclass
class Layout:
    word: int
    header: Row | None = None
    rows_above: int = 0  # the header and any title over it
    total: Row | None = None
    rank: int | None = None
    standing: Standing | None = None
    unused: list[int] = field(default_factory=list)  # columns of figures, where none gave ranks
    notes: list[str] = field(default_factory=list)

    def entries(self, rows: Iterable[Row]) -> Iterator[Entry]:
        """The entries. After the last, `notes` may have one more."""
        counts = array("d")
        for row in islice(rows, self.rows_above, None):
            if self.word >= len(row) or row == self.total:
                yield " ".join(row) + " …", None  # no word, so it is reported as skipped
            elif not (self.rows_above and row == self.header):  # joined files repeat their header
                standing = self._standing_of(row)
                if standing is not None and not self.header:
                    counts.append(-standing)
                yield row[self.word], standing
        if may_be_ranks(counts):
            self.notes.append(
                "Warning: its figures were read as counts, but look like ranks. If so, add a header such as word,rank."
            )

    def _standing_of(self, row: Row) -> float | None:
        return self.standing(_cell(row, self.rank)) if self.standing and self.rank is not None else None

    def sums_up(self, last: Row, rows: list[Row]) -> bool:
        """Whether the last row is a spreadsheet's total of the others."""
        total, *counts = (abs(self._standing_of(row) or 0) for row in (last, *rows))
        return _heading(_cell(last, self.word)) in TOTAL_LABELS and len(rows) > 1 and total >= 0.999 * sum(counts) > 0

    def __str__(self) -> str:
        ranks = "" if self.rank is None else f", ranks from {self._label(self.rank)}"
        if self.unused:
            ranks = f", no ranks from {listed(map(self._label, self.unused[:3]), 'or')}"
        return f"words from {self._label(self.word)}{ranks}"

    def _label(self, index: int) -> str:
        heading = _cell(self.header or [], index)
        return quoted(heading) if heading else f"column {index + 1}"


def lay_out(sample: list[Row], column: str | None, header: Row | None = None) -> Layout:
    """Judge a table by a sample of its rows. JSON brings its own header."""
    rows_above = 0
    if header is None:
        rows_above, header = _find_header(sample, column)
    rows = sample[rows_above:]
    width = min(max(map(len, sample), default=1), 200)
    columns = [[_cell(row, index) for row in rows] for index in range(width)]
    headings = [_heading(_cell(header, index)) for index in range(width)] if header else []
    named = _chosen_column(column, headings, width) if column else _headed_column(headings, columns)
    distinct = [{bare(cell) for cell in cells if holds_word(cell)} for cells in columns]
    variety = list(map(len, distinct))
    word = named if named is not None else next(i for i, n in enumerate(variety) if n >= 0.7 * max(variety))
    layout = Layout(word, header, rows_above)
    if named is None:
        layout.notes = _doubts(rows, word, distinct)
    figures = [index for index, cells in enumerate(columns) if index != word and _mostly_figures(cells)]
    for index in sorted(figures, key=lambda index: _rank_preference(_cell(headings, index), columns[index])):
        heading = headings[index] if header else None
        if standing := standing_from(columns[index], heading, columns[word], leads=index < word):
            layout.rank, layout.standing = index, standing
            break
    else:
        layout.unused = figures
    if rows and layout.sums_up(rows[-1], rows[:-1]):
        layout.total = rows[-1]
    return layout


def names_words(cell: str) -> bool:
    return _heading(cell) in WORD_HEADINGS


def names_columns(line: str) -> bool:
    """Whether a line, however it is divided, is a header such as `word  rank`."""
    headings = re.findall(r"\w+", line.lower())
    others = [heading for heading in headings if heading not in SURE_HEADINGS]
    known = any(kind.fullmatch(heading) for heading in others for kind in (OTHER_HEADING, COMMONNESS))
    return known and len(others) < len(headings) <= 4 and not any(map(is_figure, headings))


def _cell(row: Row, index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def _heading(cell: str) -> str:
    return " ".join(bare(cell).lower().split()) or cell.strip()


def _mostly_figures(cells: list[str]) -> bool:
    return share(filter(None, cells), is_figure) > 0.5


def _find_header(sample: list[Row], column: str | None) -> tuple[int, Row | None]:
    """How many rows stand above the data, and the one of them that heads the columns."""
    width = min(max(map(len, sample), default=0), 200)
    numeric = [index for index in range(width) if _mostly_figures([_cell(row, index) for row in sample[-50:][1:]])]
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
    headings = [_heading(cell) for cell in row]
    if not below or any(map(is_figure, row)):
        return False
    if column and _heading(column) in headings:
        return True
    labels = [_cell(headings, index) for index in numeric]
    if any(re.search(r"[^\W\d]", label) and label not in ("n/a", "na", "nan", "null") for label in labels):
        return True
    others = [(index, heading) for index, heading in enumerate(headings) if heading not in WORD_HEADINGS]
    if any(heading and heading == _heading(_cell(other, index)) for index, heading in others for other in below[:50]):
        return False
    if any(OTHER_HEADING.fullmatch(heading) for index, heading in others if index):
        return True
    unlabelled = not any(labels)  # as over the row numbers that pandas writes
    named = any(heading in SURE_HEADINGS for heading in headings)
    return named and unlabelled and all(len(heading.split()) <= 2 for heading in headings)


def _chosen_column(column: str, headings: list[str], width: int) -> int:
    if _heading(column) in headings:
        return headings.index(_heading(column))
    if column.isdecimal() and 1 <= int(column[:9]) <= width:
        return int(column) - 1
    choices = listed([*map(quoted, filter(None, headings[:12])), f"a number from 1 to {width}"], "or")
    raise UnreadableFile(f"it has no column {quoted(column)}. Give --column {choices}.")


def _headed_column(headings: list[str], columns: list[list[str]]) -> int | None:
    named = (headings.index(name) for name in WORD_HEADINGS if name in headings)
    return next((index for index in named if any(map(holds_word, columns[index]))), None)


def _rank_preference(heading: str, cells: list[str]) -> tuple[bool, bool, bool]:
    """Sorts a column headed as ranks first, then those that look like counts of words and are headed so."""
    return not RANK_HEADING.search(heading), not is_skewed(cells), not COUNT_HEADING.search(heading)


def _doubts(rows: list[Row], word: int, distinct: list[set[str]]) -> list[str]:
    """A warning if other columns might as well be the words, or this one holds only labels."""
    variety = len(distinct[word])
    others = [sum(not TAG.fullmatch(text) for text in texts) for texts in distinct[:word] + distinct[word + 1 :]]
    rivals = sum(count >= variety / 2 for count in others)
    forms = sum(are_forms_of(_cell(row, word), " ".join(row[:word] + row[word + 1 :])) for row in rows)
    if variety and rivals > 1:
        raise UnreadableFile(f"it seems to hold {SEVERAL_WORDS}. {SEVERAL_WORDS_ADVICE}")
    if variety and (rivals or forms > len(rows) / 2):
        return [
            f"Warning: it seems to hold {SEVERAL_WORDS}, and only column {word + 1} was read. {SEVERAL_WORDS_ADVICE}"
        ]
    if len(rows) >= 6 and 0 < variety <= min(len(rows) / 3, 20):
        return [f"Warning: column {word + 1} has only {variety} different words. --column picks another."]
    return []
