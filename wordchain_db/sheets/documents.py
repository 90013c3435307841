"""Results as text, JSON and CSV. Every front end writes the same bytes."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from wordchain_db.errors import require_choice
from wordchain_db.messages import to_json

# A spreadsheet would run a cell that starts with one of these. An apostrophe gets another, so that import can undo it.
NEEDS_APOSTROPHE = tuple("=+-@\t\r'")

BYTE_ORDER_MARK = "\ufeff"

Cells = Sequence[object]


class _Echo:
    """A file that returns what is written to it, so that `csv.writer` gives one line at a time."""

    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield each row as a line of CSV. None is an empty cell, and an apostrophe keeps text from being a formula.

    >>> print(*csv_lines([("cat", None, "=1+1")]), end="")
    cat,,'=1+1
    """
    writer = csv.writer(_Echo(), lineterminator="\n")
    return (writer.writerow(map(_inert, row)) for row in rows)


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(NEEDS_APOSTROPHE) else cell


class Document:
    """A result that can be written in any of its `formats`, of which the first is the default."""

    formats: ClassVar[tuple[str, ...]] = "text", "json", "csv", "excel"
    notes: Sequence[str] = ()  # what its reader should be told of the last rendering

    def render(self, format: str = "text") -> bytes:
        """Return the content of a file. Any text is in UTF-8, which `excel` marks as such for that program's sake."""
        match require_choice("format", format, self.formats):
            case "text":
                return _encoded("".join(f"{line}\n" for line in self.lines()))
            case "json":
                return _encoded(to_json(self.data()) + "\n")
            case chosen:
                mark = BYTE_ORDER_MARK if chosen == "excel" else ""
                return _encoded(mark + "".join(csv_lines(self.rows())))

    def lines(self) -> Iterable[str]:
        raise NotImplementedError

    def rows(self) -> Iterable[Cells]:
        """Return the headings, and then the rows under them."""
        raise NotImplementedError

    def data(self) -> object:
        """Return what JSON is to hold."""
        headings, *rows = self.rows()
        return [dict(zip(headings, row, strict=True)) for row in rows]


class Table(Document):
    """Rows under headings. Its text has the rows alone, with tabs between their cells."""

    def __init__(self, headings: Sequence[str], rows: Iterable[Cells]) -> None:
        self._rows = [headings, *rows]

    def lines(self) -> Iterable[str]:
        return ("\t".join(map(str, row)) for row in self._rows[1:])

    def rows(self) -> Iterable[Cells]:
        return self._rows


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
