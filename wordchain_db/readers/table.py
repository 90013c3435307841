"""Rows of cells, from columns or from JSON: which cell is the word, and which its standing."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers.entries import Entry, are_forms_of, bare, holds_word
from wordchain_db.readers.figures import COUNT_HEADING, RANK_HEADING, Standing, is_skewed, may_be_ranks, standing_from
from wordchain_db.readers.header import WORD_HEADINGS, Row, as_heading, cell_at, find_header, mostly_figures
from wordchain_db.reporting import listed, quoted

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
        return self.standing(cell_at(row, self.rank)) if self.standing and self.rank is not None else None

    def sums_up(self, last: Row, rows: list[Row]) -> bool:
        """Whether the last row is a spreadsheet's total of the others."""
        total, *counts = (abs(self._standing_of(row) or 0) for row in (last, *rows))
        return (
            as_heading(cell_at(last, self.word)) in TOTAL_LABELS and len(rows) > 1 and total >= 0.999 * sum(counts) > 0
        )

    def __str__(self) -> str:
        ranks = "" if self.rank is None else f", ranks from {self._label(self.rank)}"
        if self.unused:
            ranks = f", no ranks from {listed(map(self._label, self.unused[:3]), 'or')}"
        return f"words from {self._label(self.word)}{ranks}"

    def _label(self, index: int) -> str:
        heading = cell_at(self.header or [], index)
        return quoted(heading) if heading else f"column {index + 1}"


def lay_out(sample: list[Row], column: str | None, header: Row | None = None) -> Layout:
    """Judge a table by a sample of its rows. JSON brings its own header."""
    rows_above = 0
    if header is None:
        rows_above, header = find_header(sample, column)
    rows = sample[rows_above:]
    width = min(max(map(len, sample), default=1), 200)
    columns = [[cell_at(row, index) for row in rows] for index in range(width)]
    headings = [as_heading(cell_at(header, index)) for index in range(width)] if header else []
    named = _chosen_column(column, headings, width) if column else _headed_column(headings, columns)
    distinct = [{bare(cell) for cell in cells if holds_word(cell)} for cells in columns]
    variety = list(map(len, distinct))
    word = named if named is not None else next(i for i, n in enumerate(variety) if n >= 0.7 * max(variety))
    layout = Layout(word, header, rows_above)
    if named is None:
        layout.notes = _doubts(rows, word, distinct)
    figures = [index for index, cells in enumerate(columns) if index != word and mostly_figures(cells)]
    for index in sorted(figures, key=lambda index: _rank_preference(cell_at(headings, index), columns[index])):
        heading = headings[index] if header else None
        if standing := standing_from(columns[index], heading, columns[word], leads=index < word):
            layout.rank, layout.standing = index, standing
            break
    else:
        layout.unused = figures
    if rows and layout.sums_up(rows[-1], rows[:-1]):
        layout.total = rows[-1]
    return layout


def _chosen_column(column: str, headings: list[str], width: int) -> int:
    if as_heading(column) in headings:
        return headings.index(as_heading(column))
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
    forms = sum(are_forms_of(cell_at(row, word), " ".join(row[:word] + row[word + 1 :])) for row in rows)
    if variety and rivals > 1:
        raise UnreadableFile(f"it seems to hold {SEVERAL_WORDS}. {SEVERAL_WORDS_ADVICE}")
    if variety and (rivals or forms > len(rows) / 2):
        return [
            f"Warning: it seems to hold {SEVERAL_WORDS}, and only column {word + 1} was read. {SEVERAL_WORDS_ADVICE}"
        ]
    if len(rows) >= 6 and 0 < variety <= min(len(rows) / 3, 20):
        return [f"Warning: column {word + 1} has only {variety} different words. --column picks another."]
    return []
