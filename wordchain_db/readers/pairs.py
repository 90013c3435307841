"""Files of questions, two words a line."""

from wordchain_db.readers.cells import bare
from wordchain_db.readers.formats import lines, workbook
from wordchain_db.readers.headings import terms
from wordchain_db.readers.source import naming, read_bytes
from wordchain_db.readers.table import Row
from wordchain_db.readers.text import Text

HEADERS = ("start", "end"), ("from", "to"), ("startword", "endword")


def read_pairs(path: str) -> list[list[str]]:
    """The words on each line, however many there are. Under a header such as `start,end`, only those columns count."""
    with naming(path):
        rows = _rows(read_bytes(path))
    for number, row in enumerate(rows[:10], 1):
        names = ["".join(terms(cell)) for cell in row]
        if header := next(filter(set(names).issuperset, HEADERS), None):
            rows = [[below[at] for at in map(names.index, header) if at < len(below)] for below in rows[number:]]
            break
    pairs = (" ".join(row).replace(",", " ").replace(";", " ").split() for row in rows)
    return [list(map(bare, pair)) for pair in pairs if pair and not pair[0].startswith(("#", "sep="))]


def _rows(data: bytes) -> list[Row]:
    if data.startswith(workbook.SIGNS):
        return [row for sheet in workbook.sheets(data)[:1] for block in sheet.blocks for row in block]
    text = Text(data).read()
    return lines.csv_rows(text, max(",;\t", key=text.count))
