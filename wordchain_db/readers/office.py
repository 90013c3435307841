"""Readers for workbooks and Word documents. Their libraries are imported only when needed."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers import limits
from wordchain_db.readers.cells import is_list
from wordchain_db.readers.files import ZIP, refusing_broken
from wordchain_db.readers.headings import is_known
from wordchain_db.readers.table import FileReport, RawTable, Row, filled, in_blocks

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

SIGNS = *ZIP, b"\xd0\xcf\x11\xe0"

FILLED_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,9})(\d{1,9})["'][^<>]*(?<!/)>(?!</)""")
ODS_ROW_OR_CELL = re.compile(rb"""<table:table-(row|cell)\b(?:[^<>]*?-repeated=["'](\d{1,12}))?[^<>]*>""")
BOLD_LINE = re.compile(r"^\*\*[^*\n]+\*\*\s*?$", re.MULTILINE)  # a heading, unless most lines are bold
# Keyed by a marker in the first bytes of a zip, or in the directory of an older Office file.
UNREADABLE = {
    "EncryptedPackage".encode("utf-16-le"): "it is protected by a password. Save a copy that has none.",
    "WordDocument".encode("utf-16-le"): "it is in Word's old format. Save it as .docx or as text.",
    b"opendocument.text": "it is an OpenDocument text. Save it as .docx or as text.",
}
WORD_STYLES = "p[style-name='Title'] => h1:fresh\np[style-name^='List'] => ul > li:fresh"


def read(data: bytes, report: FileReport) -> list[RawTable]:
    """Return a table for each visible sheet, or for the text of a document and each table in it."""
    for sign, advice in UNREADABLE.items():
        if sign in data[:100] or (sign in data and not data.startswith(ZIP)):
            raise UnreadableFile(advice)
    with refusing_broken("spreadsheet or document"):
        parts = _parts(data)
    if any(name.startswith("word/") for name in parts):
        limits.require_within(sum(part.count(b"<") for part in parts.values()), limits.MAX_WORD_TAGS, "XML tags")
        with refusing_broken("Word document"):
            return _document(data, report)
    # calamine allocates every cell up to the farthest one, and aborts the process if it cannot.
    sheets = (sheet for name in list(parts) for sheet in parts.pop(name).split(b"<table:table "))
    _require_few_cells(sum(_xlsx_extent(xml) + _ods_extent(xml) for xml in sheets))
    with refusing_broken("spreadsheet"):
        return list(_sheets(data))


def plain_rows(data: bytes) -> list[Row]:
    """Return the rows of the first sheet, or of a document's first table or else its lines."""
    tables = read(data, FileReport(""))
    return [[cell.replace("**", "") for cell in row] for table in tables[:1] for block in table.blocks for row in block]


def _sheets(data: bytes) -> Iterator[RawTable]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    for name in (sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        cells += sheet.total_height * sheet.total_width
        _require_few_cells(cells)
        rows = (list(map(_as_typed, row)) for row in sheet.to_python(skip_empty_area=False))
        yield RawTable("a workbook", in_blocks(rows), path=(name,), spreadsheet=True)


def _require_few_cells(cells: int) -> None:
    advice = "Delete any stray cell far from the list, or save the list as CSV."
    limits.require_within(cells, limits.MAX_CELLS, "cells, counting empty ones", advice)


def _parts(data: bytes) -> dict[str, bytes]:
    """Return the XML files of a zipped workbook or document."""
    import zipfile

    if not data.startswith(ZIP):
        return {}
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
    text_bytes = sum(member.file_size for member in members if member.filename.startswith("word/"))
    limits.require_within(text_bytes, limits.MAX_WORD_BYTES, "bytes of text in a Word document")
    return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _xlsx_extent(xml: bytes) -> int:
    """Count the cells of a sheet as far as the last row and column that hold anything."""
    height, columns = 0, {b""}
    for cell in FILLED_XLSX_CELL.finditer(xml):
        height = max(height, int(cell[2]))
        columns.add(cell[1])
    return height * max(sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1])) for name in columns)


def _ods_extent(xml: bytes) -> int:
    row = column = height = width = 0
    for tag in ODS_ROW_OR_CELL.finditer(xml):
        repeats = int(tag[2] or 1)
        row, column = (row + repeats, 0) if tag[1] == b"row" else (row, column + repeats)
        if b"value-type" in tag[0]:
            height, width = row, max(width, column)
    return height * width


def _as_typed(value: object) -> str:
    """Return a cell as it was typed. A spreadsheet turns the word true into a boolean, and 3 into 3.0."""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.9e}"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _document(data: bytes, report: FileReport) -> list[RawTable]:
    """Return each table of a Word document, and its other text as one more. Titles and captions are skipped."""
    from xml.etree.ElementTree import fromstring

    import mammoth

    options = {"style_map": WORD_STYLES, "convert_image": lambda image: [], "ignore_empty_paragraphs": False}
    html = mammoth.convert_to_html(io.BytesIO(data), **options).value
    body = fromstring("<body>{}</body>".format(html.replace("<br />", "\n")))
    tables, text = [], ""
    for number, table in enumerate(body.iterfind("table"), 1):
        rows = _rows_of(table)
        if all(is_known(cell) for row in rows for cell in filled(row)):
            report.skip_notes(rows)  # a box for the name and the date
        else:
            tables.append(RawTable("a Word document", in_blocks(rows), path=(f"table {number}",), spreadsheet=True))
    longest = max((len(text) for text in body.itertext()), default=0)
    limits.require_within(longest, limits.LONGEST_LINE, "characters in a line")
    has_lists = any(block.tag in ("table", "ul", "ol") for block in body)
    for tag, blocks in groupby(body, key=lambda block: block.tag):
        run = "" if tag == "table" else "".join(map(_markdown, blocks))
        if has_lists and tag == "p" and len(re.findall(r".+", run)) <= 2 and not is_list(run.strip().split("\n")[-1]):
            report.skip_notes([line] for line in run.split("\n"))  # a title or a caption
        else:
            text += run + "\n"
    if len(BOLD_LINE.findall(text)) < len(re.findall(r".+", text)) / 2:
        text = BOLD_LINE.sub(r"# \g<0>", text)
    if text.strip() or not tables:
        lines = ([line] for line in text.split("\n"))
        tables.append(RawTable("a Word document", in_blocks(lines), path=("text",), is_text=True))
    return tables


def _rows_of(table: "Element") -> list[Row]:
    """Return a table's rows. A merged cell has its text at the top left, and leaves the rest empty."""
    rows: list[Row] = []
    covered_until: dict[int, int] = {}  # for each column, the row below its last merged cell
    for number, cells in enumerate(table.iter("tr")):
        row: Row = []
        for cell in cells:
            while covered_until.get(len(row), 0) > number:
                row.append("")
            text = "\n".join("".join(line.itertext()) for line in cell.findall(".//li") or cell)
            for part in [text.strip(), *[""] * min(int(cell.get("colspan", 1)) - 1, 100)]:
                covered_until[len(row)] = number + int(cell.get("rowspan", 1))
                row.append(part)
        rows.append(row)
    return rows


def _markdown(element: "Element", indent: str = "") -> str:
    """Return a paragraph, heading or list as Markdown, whose marks identify titles and headwords."""
    deeper = indent + "  " if element.tag == "li" else indent
    inner = (element.text or "") + "".join(_markdown(child, deeper) + (child.tail or "") for child in element)
    match element.tag:
        case "strong" if inner.strip():
            return inner.replace(inner.strip(), f"**{inner.strip()}**")
        case "li":
            return f"\n{indent}- {inner}"
        case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
            return f"# {inner}\n"
    return inner + "\n" if element.tag == "p" else inner
