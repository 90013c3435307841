"""A file of questions has two words on each line."""

import io
import sys
from collections.abc import Iterator
from itertools import chain
from typing import cast

from wordchain_db.options import File, Upload
from wordchain_db.readers import limits, lines, office
from wordchain_db.readers.cells import bare
from wordchain_db.readers.headings import terms
from wordchain_db.readers.source import PACKERS, STANDARD_INPUT, errors_with_filename, read_bytes
from wordchain_db.readers.table import Row
from wordchain_db.readers.text import BLOCK, Text, encoding_of
from wordchain_db.reporting import Reporter

HEADERS = ("start", "end"), ("from", "to"), ("startword", "endword")


def read_pairs(file: File) -> list[list[str]]:
    return [pair for batch in batches(file, Reporter()) for pair in batch]


def batches(file: File, reporter: Reporter) -> Iterator[list[list[str]]]:
    """Yield the words on each line, however many. Under a header such as `start,end`, only those columns count."""
    columns: list[int] = []
    with errors_with_filename(file):
        for number, rows in enumerate(_blocks(file, reporter)):
            for place, row in enumerate([] if number else rows[:10], 1):
                names = ["".join(terms(cell)) for cell in row]
                if not columns and (header := next(filter(set(names).issuperset, HEADERS), None)):
                    columns, rows = list(map(names.index, header)), rows[place:]
            chosen = ([row[index] for index in columns if index < len(row)] or row for row in rows)
            pairs = (" ".join(row).replace(",", " ").replace(";", " ").split() for row in chosen)
            yield [list(map(bare, pair)) for pair in pairs if pair and not pair[0].startswith(("#", "sep="))]


def _blocks(file: File, reporter: Reporter) -> Iterator[list[Row]]:
    for data, encoding in _arrivals(file):
        if data.startswith(office.SIGNS):
            yield from office.first_table(data)
        else:
            blocks = Text(data, encoding, reporter).blocks()
            yield from (lines.csv_rows(text, max(",;\t", key=text.count)) for text in blocks)


def _arrivals(file: File) -> Iterator[tuple[bytes, str | None]]:
    """Yield whole lines as they come from standard input, with their encoding. Anything else comes at once."""
    pipe = cast(io.BufferedReader, sys.stdin and sys.stdin.buffer)
    first = pipe.read1(BLOCK) if file == STANDARD_INPUT else b""
    is_wide = encoding_of(first).upper().startswith(("UTF-16", "UTF-32")) if first else False
    if (
        not first
        or is_wide
        or first.startswith((*PACKERS, *office.SIGNS))
        or not encoding_of(first.translate(None, b"\0"))
    ):
        yield read_bytes(Upload("", first + pipe.read(limits.MOST_BYTES)) if first else file), None
        return
    for data in chain([first], iter(lambda: pipe.read1(BLOCK), b"")):
        data += b"" if data.endswith(b"\n") else pipe.readline(limits.LONGEST_LINE + 1)
        yield data, encoding_of(data.translate(None, b"\0")) or "UTF-8"  # a damaged line costs only itself
