"""Columns split by a delimiter or by spaces."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from wordchain_db.readers.entries import Reading, holds_word, share
from wordchain_db.readers.figures import is_figure
from wordchain_db.readers.header import Row
from wordchain_db.readers.table import lay_out

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", ":": "colons"}
LONGEST_CELL = 30  # lines that one quoted cell may span

Splitter = Callable[[Iterable[str]], Iterator[Row]]


def delimited(sample: list[str], column: str | None, *, spaced: bool = False, among: int = 200) -> Reading | None:
    """Columns split by the delimiter that gives most words in one of the first `among` columns.

    A delimiter with a space after it may be mere punctuation, so it counts only if `spaced`.
    """
    yields = {delimiter: _words_if_split(sample, delimiter, spaced, among) for delimiter in DELIMITERS}
    best = max(yields, key=yields.__getitem__)
    return split_by(best, sample, column) if yields[best] > 0.15 * len(sample) else None


def split_by(delimiter: str, sample: list[str], column: str | None) -> Reading:
    return _reading(DELIMITERS[delimiter], lambda lines: _split(lines, delimiter), sample, column)


def space_separated(sample: list[str], column: str | None, *, forced: bool = False) -> Reading | None:
    """Columns split by spaces. Only figures show that these are columns and not phrases."""
    rows = [row for row in map(str.split, sample) if len(row) > 1 and (forced or any(map(_is_count, row)))]
    widths = Counter(map(len, rows))
    # Phrases make some rows wider, so the true width is the least that is at all common.
    width = min((width for width, count in widths.items() if count >= 0.15 * len(rows)), default=0)
    places = Counter(index for row in rows if len(row) == width for index, cell in enumerate(row) if is_figure(cell))
    steady = widths[width] > 0 and max(places.values(), default=0) >= 0.8 * widths[width]
    lone_words = share(sample, holds_word)
    if not forced and (len(rows) < 0.5 * len(sample) or lone_words > 0.25 or not steady):
        return None

    def split(lines: Iterable[str]) -> Iterator[Row]:
        for line in lines:
            row = line.split()
            if line == sample[0] and len(row) > width:  # a heading may have a space in it
                row = re.split(r"\s\s+", line.strip())
            lacks_figure = len(row) > 1 and places and not any(map(is_figure, row)) and line != sample[0]
            yield [line] if (len(row) > width and not forced) or lacks_figure else row

    return _reading("spaces", split, sample, column)


def _is_count(cell: str) -> bool:
    """A figure, but not the 1. of a numbered list."""
    return is_figure(cell) and not cell.endswith((".", ")"))


def _reading(separators: str, split: Splitter, sample: list[str], column: str | None) -> Reading:
    layout = lay_out(list(split(sample)), column)
    description = f"columns split by {separators}, {layout}"
    return Reading(description, lambda lines: layout.entries(split(lines)), layout.notes)


def _words_if_split(sample: list[str], delimiter: str, spaced: bool, among: int) -> int:
    """How many words the best column would hold, or 0 if the delimiter does not divide the lines."""
    sign, is_tab = re.escape(delimiter), delimiter == "\t"
    gap = " *" if is_tab or (spaced and delimiter != ":") else ""
    between_cells = re.compile(rf"\S{gap}{sign}{gap}[^\s{sign}]|^{sign}|{sign}{sign}")
    before_figure = re.compile(rf"[^\d\s{sign}]{sign}\d+({sign}|\s*$)")
    if share(sample, between_cells.search) <= (0.1 if is_tab else 0.5) and share(sample, before_figure.search) <= 0.1:
        return 0
    rows = _split(sample, delimiter)
    words = Counter(index for row in rows for index, cell in enumerate(row[:among]) if holds_word(cell))
    return max(words.values(), default=0)


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """Rows that are not empty. Frequency lists hold stray quotes, which must not swallow the rows below."""
    source = iter(lines)
    pending: list[str] = []
    while (line := pending.pop(0) if pending else next(source, None)) is not None:
        row: Row | None = None
        if '"' in line:
            row = _parse([line], delimiter)
            if row is None and re.search(rf'{re.escape(delimiter)} ?"[^"{re.escape(delimiter)}]{{2}}|^"\w+ ', line):
                pending += islice(source, LONGEST_CELL - len(pending))
                span = next((n + 1 for n, later in enumerate(pending) if later.count('"') % 2), 0)
                if span and (row := _parse(chain([line], pending[:span]), delimiter)):
                    del pending[:span]
        row = row or line.split(delimiter)
        if any(cell.strip() for cell in row):
            yield row


def _parse(lines: Iterable[str], delimiter: str) -> Row | None:
    try:
        return next(csv.reader(["\n".join(lines).rstrip(" ")], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
