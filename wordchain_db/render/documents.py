"""A Document is a result as text, JSON, CSV or a sheet. Every front end writes these same bytes."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from wordchain_db.errors import require_choice
from wordchain_db.render.exports import csv_lines
from wordchain_db.reporting import to_json

Row = Sequence[object]


class Document:
    """A Document is a result that can be written in any of its `formats`, of which the first is the usual one."""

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
                return _encoded("\ufeff" * (chosen == "excel") + "".join(csv_lines(self.rows())))

    def lines(self) -> Iterable[str]:
        raise NotImplementedError

    def rows(self) -> Iterable[Row]:
        """Return the headings, and then the rows under them."""
        raise NotImplementedError

    def data(self) -> object:
        """Return what JSON is to hold."""
        headings, *rows = self.rows()
        return [dict(zip(headings, row, strict=True)) for row in rows]


class Table(Document):
    """A Table is rows under headings. Its text has the rows alone, with tabs between their cells."""

    def __init__(self, headings: Sequence[str], rows: Iterable[Row]) -> None:
        self._rows = [headings, *rows]

    def lines(self) -> Iterable[str]:
        return ("\t".join(map(str, row)) for row in self._rows[1:])

    def rows(self) -> Iterable[Row]:
        return self._rows


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
