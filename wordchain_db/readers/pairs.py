"""Files of questions, two words a line."""

import sys
from collections.abc import Iterator
from typing import Any

from wordchain_db.readers import limits
from wordchain_db.readers.cells import bare
from wordchain_db.readers.formats import lines, workbook
from wordchain_db.readers.headings import terms
from wordchain_db.readers.source import PACKERS, STANDARD_INPUT, naming, read_bytes, unpacked
from wordchain_db.readers.table import Row
from wordchain_db.readers.text import BLOCK, Text
from wordchain_db.reporting import Reporter

HEADERS = ("start", "end"), ("from", "to"), ("startword", "endword")


def read_pairs(path: str) -> list[list[str]]:
    return [pair for batch in batches(path, Reporter()) for pair in batch]


def batches(path: str, reporter: Reporter) -> Iterator[list[list[str]]]:
    """The words on each line, however many there are. Under a header such as `start,end`, only those columns count."""
    columns: list[int] = []
    reporter = Reporter() if path == STANDARD_INPUT else reporter  # nobody knows how much is to come
    with naming(path):
        parts = _arrivals(sys.stdin.buffer) if path == STANDARD_INPUT else [read_bytes(path)]
        for number, rows in enumerate(rows for part in parts for rows in _blocks(part, reporter)):
            for place, row in enumerate([] if number else rows[:10], 1):
                names = ["".join(terms(cell)) for cell in row]
                if not columns and (header := next(filter(set(names).issuperset, HEADERS), None)):
                    columns, rows = list(map(names.index, header)), rows[place:]
            chosen = ([row[index] for index in columns if index < len(row)] or row for row in rows)
            pairs = (" ".join(row).replace(",", " ").replace(";", " ").split() for row in chosen)
            yield [list(map(bare, pair)) for pair in pairs if pair and not pair[0].startswith(("#", "sep="))]


def _arrivals(pipe: Any) -> Iterator[bytes]:
    """Whole lines as they come. What is packed, or is in UTF-16, can be read only once it has all come."""
    data = pipe.read1(BLOCK)
    if data.startswith(tuple(PACKERS)) or b"\0" in data:
        yield unpacked(data + pipe.read(limits.MOST_BYTES), limits.MOST_BYTES)
        return
    while data:
        yield data if data.endswith(b"\n") else data + pipe.readline(limits.MOST_BYTES)
        data = pipe.read1(BLOCK)


def _blocks(data: bytes, reporter: Reporter) -> Iterator[list[Row]]:
    if data.startswith(workbook.SIGNS):
        return workbook.sheets(data)[0].blocks
    return (lines.csv_rows(text, max(",;\t", key=text.count)) for text in Text(data, None, reporter).blocks())
