"""Files of questions, two words a line."""

from collections.abc import Iterator

from wordchain_db.options import File
from wordchain_db.readers.cells import bare
from wordchain_db.readers.formats import lines, workbook
from wordchain_db.readers.headings import terms
from wordchain_db.readers.source import arrivals, errors_with_filename
from wordchain_db.readers.table import Row
from wordchain_db.readers.text import Text
from wordchain_db.reporting import Reporter

HEADERS = ("start", "end"), ("from", "to"), ("startword", "endword")


def read_pairs(file: File) -> list[list[str]]:
    return [pair for batch in batches(file, Reporter()) for pair in batch]


def batches(file: File, reporter: Reporter) -> Iterator[list[list[str]]]:
    """The words on each line, however many there are. Under a header such as `start,end`, only those columns count."""
    columns: list[int] = []
    with errors_with_filename(file):
        for number, rows in enumerate(rows for part in arrivals(file) for rows in _blocks(part, reporter)):
            for place, row in enumerate([] if number else rows[:10], 1):
                names = ["".join(terms(cell)) for cell in row]
                if not columns and (header := next(filter(set(names).issuperset, HEADERS), None)):
                    columns, rows = list(map(names.index, header)), rows[place:]
            chosen = ([row[index] for index in columns if index < len(row)] or row for row in rows)
            pairs = (" ".join(row).replace(",", " ").replace(";", " ").split() for row in chosen)
            yield [list(map(bare, pair)) for pair in pairs if pair and not pair[0].startswith(("#", "sep="))]


def _blocks(data: bytes, reporter: Reporter) -> Iterator[list[Row]]:
    if data.startswith(workbook.SIGNS):
        return workbook.sheets(data)[0].blocks
    return (lines.csv_rows(text, max(",;\t", key=text.count)) for text in Text(data, None, reporter).blocks())
