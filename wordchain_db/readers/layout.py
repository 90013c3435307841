"""The rows of a table become its entries, as is decided from its first block."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, filterfalse, repeat

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option, Series
from wordchain_db.readers import headings
from wordchain_db.readers.cells import (
    ESCAPE,
    holds_entry,
    is_list,
    is_word_family,
    items_in,
    meaning_in,
    sample,
    without_articles,
)
from wordchain_db.readers.columns import Column, Figures, meaning_columns, named_column, rank_column, word_columns
from wordchain_db.readers.options import Choices
from wordchain_db.readers.table import WIDEST, FileReport, Row, Table, column_of
from wordchain_db.reporting import quoted, some_of

Entry = tuple[str, float | None, str | None]  # a cell that should hold a word; its rarity; its meaning

NO_WORDS = Message("no words found in it.")
EXPORT = ["word", "rank", "level", "meaning"]
TOTALS = {"Total", "Totals", "TOTAL", "Total:"}


class Layout:
    """A layout knows where a table keeps its words, ranks and meanings."""

    def __init__(self, table: Table, choices: Choices, report: FileReport) -> None:
        self.table, self.choices, self.report = table, choices, report
        self.header = table.header or []
        self.first = self._below_header(self._paragraphs(next(table.blocks, [])))
        self.columns = self._columns(may_run=False)
        if len(self.columns) == 1 or not any(column.has_words for column in self.columns):
            self.columns = self._columns(may_run=True)
        self.is_export = self.header == EXPORT and all(map(str.isdecimal, self.columns[1].cells))
        if self.is_export:  # its ranks may all lie beyond the sample
            self.columns[1].figures = Figures("rank", ["1"])
        self.rank = self._rank_column()
        self.words, self.doubts = self._word_columns()
        self.is_grid = len(self.words) > 1 and not (self.header or choices.column)  # its rows may be of any length
        self.meanings = self._meaning_columns()

    def __str__(self) -> str:
        if len(self.columns) == 1:
            return f"under the header {self.columns[0]}" if self.header else ""
        words = f"{self.words[0]} and all after it" if self.is_grid else some_of(self.words)
        ranks = f", ranks from {self.rank}" if self.rank else ""
        return f"words from {words}{ranks}" + (f", meanings from {some_of(self.meanings)}" if self.meanings else "")

    @property
    def left(self) -> list[Column]:
        """These columns hold something, and are put to no use."""
        used = self.columns[self.words[0].index :] if self.is_grid else [*self.words, self.rank, *self.meanings]
        return [column for column in self.columns if column.cells and column not in used]

    def blocks(self) -> Iterator[Iterable[Entry]]:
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
        """Find the header, unless the format has said what it is, and leave out all down to it."""
        rows = list(chain.from_iterable(parts if self.table.header is None else []))
        asked = *self.choices.column, self.choices.rank_column, self.choices.meanings
        named = {headings.as_heading(name) for name in asked if name and name != "all"}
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

    def _rank_column(self) -> Column | None:
        if self.choices.rank_column:
            column = named_column(self.columns, self.choices.rank_column, "rank_column")
            if not column.figures:
                message = Message("{} needs numbers, and {column} has none.", Option("rank_column"), column=str(column))
                raise UnreadableFile(message)
            return column
        return None if self.choices.no_ranks or self.choices.ranked else rank_column(self.columns)

    def _word_columns(self) -> tuple[list[Column], list[Message]]:
        names = [name for name in self.choices.column if name not in self.table.opened]
        named = [named_column(self.columns, name, "column") for name in names if name != "all"]
        if "all" in names and not self.is_export:
            named = [c for c in self.columns if (c.has_words and not (c.index and c.defines)) or c in named]
        if named or self.table.whole or self.is_export:
            return named or self.columns[:1], []
        return word_columns(self.columns, are_records=bool(rank_column(self.columns)), keyed=self.table.keyed)

    def _meaning_columns(self) -> list[Column]:
        if self.choices.meanings:
            return [named_column(self.columns, self.choices.meanings, "meanings")]
        if self.choices.no_meanings or self.doubts or self.is_grid:
            return []
        spare = [column for column in self.columns if column not in self.words]
        found = self.columns[3:] if self.is_export else meaning_columns(spare, self.words[0], keyed=self.table.keyed)
        return found if len(found) >= len(self.words) else []  # what describes a row of words is no word's meaning

    def _data(self, parts: list[list[Row]]) -> list[Row]:
        """Return the rows without the headings of groups, the header again where tables were joined, or a total."""
        if len(self.header) > 1 and self.table.header is None:
            parts = [rest for part in parts if (rest := [row for row in part if row != self.header])]
        if self.table.literal or self.is_export:
            return list(chain.from_iterable(parts))
        rows = headings.without_headings(parts, self.report)
        if len(rows) > 2 and TOTALS.intersection(rows[-1]) and any(column.figures for column in self.columns):
            self.report.skip_notes([rows.pop()])
        return rows

    def _entries(self, rows: list[Row], column: Column) -> Iterable[Entry]:
        cells = column_of(rows, column.index)
        if column.index and len(self.words) == 1:
            self.report.skip_notes(row for row in rows if len(row) <= column.index)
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

    def _items(self, entries: list[Entry], columns: list[Column]) -> Iterator[Entry]:
        """Split the cells that are lists. What describes a whole list is no word's meaning."""
        some = sample([cell for cell, _, _ in entries])
        has_runs, only_lists = any(c.has_runs for c in columns), all(c.has_lists for c in columns)
        has_lists = only_lists or self.is_grid or sum(map(is_list, some)) > max(2, len(some) / 20)
        items: list[Entry] = []
        for cell, rarity, meaning in entries:
            is_run = has_runs or (only_lists and ("," in cell or len(cell.split()) != 2))  # two words are a phrase
            parts = items_in(cell) if is_run or (has_lists and is_list(cell)) or is_word_family(cell) else [cell]
            is_own = len(parts) == 1 or self.choices.meanings or holds_entry(cell)
            items += [(part, rarity, meaning if is_own else None) for part in parts]
        cells = without_articles([cell for cell, _, _ in items])
        return ((cell, *item[1:]) for cell, item in zip(cells, items, strict=True))


def lay_out(tables: list[Table], choices: Choices, report: FileReport) -> list[Layout]:
    """Lay out the only table, or the sheets that are asked for, or else those that are lists of words."""
    names = {headings.as_heading(name): name for name in choices.column}
    asked = [table for table in tables if table.name and headings.as_heading(table.name) in names]
    layouts, fault = [], UnreadableFile(NO_WORDS)
    for table in asked or tables:
        table.opened += [names[headings.as_heading(sheet.name)] for sheet in asked]
        try:
            layouts.append(Layout(table, choices, report))
        except UnreadableFile as error:
            sheets = Series([quoted(sheet.name) for sheet in tables[:12]], "and")
            fault = UnreadableFile(error.message.advise("Its sheets are {}.", sheets)) if tables[1:] else error
    if not layouts:
        raise fault
    layouts = [layout for layout in layouts if any(column.has_words for column in layout.words)] or layouts
    layouts = [layout for layout in layouts if asked or not headings.mentions(layout.table.name, "asides")] or layouts
    unused = [table for table in tables if all(table is not layout.table for layout in layouts)]
    report.left += [f"the {'sheet' if 'workbook' in t.shape else 'part'} {quoted(t.name)}" for t in unused]
    return layouts
