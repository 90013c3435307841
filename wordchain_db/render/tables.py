"""Rows as CSV that a spreadsheet shows as it is."""

import csv
from collections.abc import Iterable, Iterator

# A spreadsheet would run a cell that starts with one of these. An apostrophe gets another, so that import can undo it.
NEEDS_APOSTROPHE = tuple("=+-@\t\r'")


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield each row as a line of CSV. None is an empty cell, and an apostrophe keeps text from being a formula."""
    writer = csv.writer(_Echo(), lineterminator="\n")
    return (writer.writerow(map(_inert, row)) for row in rows)


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(NEEDS_APOSTROPHE) else cell
