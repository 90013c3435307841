"""Analysis of a table into header, columns and data rows, and extraction of its entries."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, filterfalse, repeat

from wordchain_db.messages import some_of
from wordchain_db.readers import headings
from wordchain_db.readers.cells import (
    ESCAPE,
    holds_entry,
    is_list,
    is_word_family,
    items_in,
    meaning_in,
    noun_pair,
    sample,
    without_articles,
)
from wordchain_db.readers.columns import Column, Figures
from wordchain_db.readers.headings import as_heading, style_of
from wordchain_db.readers.table import WIDEST, FileReport, RawTable, ReadOptions, Row, column_of, filled

Entry = tuple[str, float | None, str | None]  # (cell that should hold a word, rarity, meaning)

EXPORT = ["word", "rank", "level", "meaning"]
TOTALS = {"Total", "Totals", "TOTAL", "Total:"}


class Layout:
    """Structure of a table, inferred from its first block. `choose` sets `words`, `rank` and `meanings`."""

    def __init__(self, table: RawTable, options: ReadOptions, report: FileReport) -> None:
        self.table, self.options, self.report = table, options, report
        self.header = table.header or []
        self.first = self._below_header(self._paragraphs(next(table.blocks, [])))
        self.columns = self._columns(may_run=False)
        if len(self.columns) == 1 or not any(column.has_words for column in self.columns):
            self.columns = self._columns(may_run=True)
        self.is_export = self.header == EXPORT and all(map(str.isdecimal, self.columns[1].cells))
        if self.is_export:  # its ranks may all lie beyond the sample
            self.columns[1].figures = Figures("rank", ["1"])
        self.words: list[Column] = []
        self.rank: Column | None = None
        self.meanings: list[Column] = []
        self.is_grid = False  # whether every cell from the first column of words on is a word

    @property
    def size(self) -> int:
        """The number of cells in the first block's columns of words."""
        return sum(map(len, self.first)) * len(self.words)

    def is_called(self, name: str) -> bool:
        return as_heading(name) in map(as_heading, (self.table.name, *self.table.path)) and bool(self.table.path)

    def column_called(self, name: str) -> Column | None:
        """Return the column with this heading or number, optionally prefixed by the table's name and a colon."""
        known = {str(column.index + 1): column for column in self.columns}
        known |= {as_heading(column.heading): column for column in reversed(self.columns) if column.heading}
        return known.get(as_heading(name).removeprefix(f"{as_heading(self.table.name)}: "))

    def __str__(self) -> str:
        if len(self.columns) == 1:
            return f"under the header {self.columns[0]}" if self.header else ""
        words = f"{self.words[0]} and all after it" if self.is_grid else some_of(self.words)
        ranks = f", ranks from {self.rank}" if self.rank else ""
        return f"words from {words}{ranks}" + (f", meanings from {some_of(self.meanings)}" if self.meanings else "")

    @property
    def left(self) -> list[Column]:
        """The non-empty columns that are not used."""
        used = self.columns[self.words[0].index :] if self.is_grid else [*self.words, self.rank, *self.meanings]
        return [column for column in self.columns if column.cells and column not in used]

    def blocks(self) -> Iterator[Iterable[Entry]]:
        """Yield the entries of the chosen columns, one block of rows at a time."""
        for rows in map(self._data, chain([self.first], map(self._paragraphs, self.table.blocks))):
            if self.is_grid:
                cells = [cell.rstrip(". ") for row in rows for cell in row[self.words[0].index :]]
                yield self._items([(cell, None, None) for cell in cells], self.words)
            else:
                yield chain.from_iterable([self._entries(rows, column) for column in self.words])

    def _paragraphs(self, rows: list[Row]) -> list[list[Row]]:
        parts = headings.paragraphs(rows)
        if self.table.literal or len(parts) == 1:
            return parts
        self.report.skip_notes(row for part in parts if headings.is_prose(part) for row in part)
        return list(filterfalse(headings.is_prose, parts))

    def _below_header(self, parts: list[list[Row]]) -> list[list[Row]]:
        """Find the header, unless the format supplies it, and return the paragraphs below it."""
        rows = list(chain.from_iterable(parts if self.table.header is None else []))
        asked = *self.options.names, self.options.rank_column, self.options.meanings
        named = {headings.as_heading(name) for name in asked if name}
        if (number := headings.find_header(rows, named, spreadsheet=self.table.spreadsheet)) is None:
            return parts
        self.header, above = rows[number], set(map(id, rows[: number + 1]))
        self.report.skip_notes(rows[:number])
        return [rest for part in parts if (rest := [row for row in part if id(row) not in above])]

    def _columns(self, *, may_run: bool) -> list[Column]:
        some_rows = sample(list(chain.from_iterable(self.first)))
        width = min(max(map(len, [*some_rows, self.header, [""]])), WIDEST)
        titles = chain(self.header, repeat(""))
        return [Column(index, next(titles), column_of(some_rows, index), may_run=may_run) for index in range(width)]

    def _data(self, parts: list[list[Row]]) -> list[Row]:
        """Return the rows without group headings, a total, or the repeated headers of joined tables."""
        if len(self.header) > 1 and self.table.header is None:
            parts = [rest for part in parts if (rest := [row for row in part if row != self.header])]
        if self.table.literal or self.is_export:
            return list(chain.from_iterable(parts))
        rows = headings.without_headings(parts, self.report)
        if len(rows) > 2 and TOTALS.intersection(rows[-1]) and any(column.figures for column in self.columns):
            self.report.skip_notes([rows.pop()])
        return rows

    def _entries(self, rows: list[Row], column: Column) -> Iterable[Entry]:
        """Return each cell of one column of words, with the rarity and the meaning that its row gives."""
        cells = column_of(rows, column.index)
        if len(self.words) == 1 and len(self.columns) > 1:
            self._take_strays(rows, cells, column)
        rarities: Iterable[float | None] = repeat(None)
        meanings: Iterable[str | None] = repeat(None)
        if self.rank and self.rank.figures:
            rarities = map(self.rank.figures.rarity, column_of(rows, self.rank.index))
        if self.meanings:  # where tables stand side by side, each has its own
            source = next((other for other in self.meanings if other.index > column.index), self.meanings[0])
            exact = partial(ESCAPE.sub, "") if self.table.header is None else str  # JSON needs no escape
            meanings = map(exact if self.is_export else meaning_in, column_of(rows, source.index))
        if not self.table.whole and (column.has_lists or "," in "".join(cells)):
            return self._items(list(zip(cells, rarities, meanings, strict=False)), [column])
        return zip(cells if self.table.whole else without_articles(cells), rarities, meanings, strict=False)

    def _take_strays(self, rows: list[Row], cells: list[str], column: Column) -> None:
        """Fill gaps in the column with lone words found in the number column, and set aside other stray cells."""
        self.report.set_aside += [cell for row in rows for cell in row[len(self.columns) :]]
        usual = set(map(style_of, column.cells)) if self.columns[0].figures else set()
        for place in (place for place, cell in enumerate(cells) if not cell.strip()):
            row = rows[place]
            if row[0].strip() and len(filled(row)) == 1 and style_of(row[0]) in usual:
                cells[place] = row[0]
            elif len(row) <= column.index:
                self.report.skip_notes([row])

    def _items(self, entries: list[Entry], columns: list[Column]) -> Iterator[Entry]:
        """Split the cells that are lists. A description of a whole list is not used as a word's meaning."""
        some = sample([cell for cell, _, _ in entries])
        has_runs, only_lists = any(c.has_runs for c in columns), all(c.has_lists for c in columns)
        has_lists = only_lists or self.is_grid or sum(map(is_list, some)) > max(2, len(some) / 20)
        items: list[Entry] = []
        for cell, rarity, meaning in entries:
            is_run = has_runs or (only_lists and ("," in cell or len(cell.split()) != 2))  # two words are a phrase
            is_several = is_run or (has_lists and is_list(cell)) or is_word_family(cell)
            parts = noun_pair(cell) or (items_in(cell) if is_several else [cell])
            is_own = len(parts) == 1 or self.options.meanings or holds_entry(cell)
            items += [(part, rarity, meaning if is_own else None) for part in parts]
        cells = without_articles([cell for cell, _, _ in items])
        return ((cell, *item[1:]) for cell, item in zip(cells, items, strict=True))
