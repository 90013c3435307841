"""The rows of a table that are not data: its header, and titles, notes and headings."""

from itertools import chain, pairwise

from wordchain_db.readers import headings
from wordchain_db.readers.cells import bare, holds_word, holds_words, mostly, sample
from wordchain_db.readers.figures import is_figure
from wordchain_db.readers.table import WIDEST, FileReport, Row, column_of

TOP = 20  # rows in which a header is looked for
LONGEST_NOTE = 50  # rows
MISSING = {"", "na", "nan", "null", "inf"}  # what stands for a figure that is not known


def paragraphs(rows: list[Row]) -> list[list[Row]]:
    """The runs of rows between blank ones."""
    blanks = [number for number, text in enumerate(map("".join, rows)) if not text.strip()]
    return [part for above, below in pairwise([-1, *blanks, len(rows)]) if (part := rows[above + 1 : below])]


def is_prose(part: list[Row]) -> bool:
    """Whether a paragraph is a note or a licence, in which a line may chance to hold one word."""
    data = [row for row in part[:LONGEST_NOTE] if any(holds_words(cell) or is_figure(cell) for cell in row)]
    sentences = [row for row in part[:LONGEST_NOTE] if row not in data and any(len(cell.split()) > 3 for cell in row)]
    return len(sentences) >= len(part) / 2 and not (" ".join(part[0]).islower() or " ".join(part[0]).isupper())


def without_headings(parts: list[list[Row]], report: FileReport) -> list[Row]:
    """A heading opens a paragraph, or is alone in a table of full rows, and is written as no word of the list is."""
    rows = list(chain.from_iterable(parts))
    some_rows = sample(rows)
    suspects = {id(part[0]): part[0] for part in parts if len(parts) > 1}
    if is_wide := not mostly(some_rows, lambda row: len(_filled(row)) == 1):
        suspects |= {id(row): row for row in rows if row[0] and not any(row[1:])}
    cells = (cell for row in some_rows if suspects and id(row) not in suspects for cell in _filled(row))
    usual = set(map(_style, filter(holds_words, cells)))
    odd = {key for key, row in suspects.items() if usual and usual.isdisjoint(map(_style, _filled(row)))}
    odd -= {key for key in odd if any(cell.islower() or is_figure(cell) for cell in suspects[key])}
    # One odd row is a title only at the very top. Elsewhere it takes two odd cells to show a habit.
    is_title = odd and id(rows[0]) in odd and (len(parts[0]) == 1 or is_wide)
    if len(odd) < 2 and not is_title and not any(len(_filled(suspects[key])) > 1 for key in odd):
        return rows
    report.skip_notes(row for row in rows if id(row) in odd)
    return [row for row in rows if id(row) not in odd]


def find_header(rows: list[Row], named: set[str], *, spreadsheet: bool) -> int | None:
    """Which row heads the columns, if any does. `named` are the headings that the user gave."""
    top = [(number, _filled(row)) for number, row in enumerate(rows[:TOP]) if not any(map(is_figure, row[:WIDEST]))]
    for number, cells in top:
        if headings.names_columns(cells) or named.intersection(map(headings.as_heading, cells)):
            return number
    widths = sorted(len(_filled(row)) for row in sample(rows)) or [0]
    width, found = widths[len(widths) // 2], None
    for number, row in enumerate(rows[:TOP]):
        cells, below = _filled(row), rows[number + 1 : number + 100]
        if found is not None and _are_first_words(cells, _filled(rows[found])):
            break
        if _is_header(row, below) if max(width, len(cells)) > 1 else _heads_list(row, below, spreadsheet):
            found = number  # a title can pass for a header, so one just below it wins
        elif found is not None or (len(cells) >= width and any(map(holds_word, cells))):
            break
    return found


def _are_first_words(cells: list[str], header: list[str]) -> bool:
    """Under a heading that has a number, as Week 1 has, a capital alone does not make a word a second heading."""
    are_numbered = len(header) >= len(cells) and all(cell[-1].isdigit() for cell in header)
    return are_numbered and all(map(holds_word, cells)) and not any(map(headings.is_known, cells))


def _is_header(row: Row, below: list[Row]) -> bool:
    """It has the usual names, or labels over figures, or is written otherwise than what is under it."""
    cells = _filled(row)
    under = {cell: _filled(column_of(below, index)) for index, cell in enumerate(row[:WIDEST]) if cell.strip()}
    if not below or any(map(is_figure, cells)) or (row not in below and any(under[c].count(c) > 1 for c in under)):
        return not below and all(map(headings.is_known, cells))
    if any(headings.sureness(cell, "surely_words") for cell in cells) and all(len(cell.split()) <= 2 for cell in cells):
        return True
    labels = [cell for cell in under if "".join(headings.terms(cell)) not in MISSING]
    over_figures = any(mostly(under[cell], is_figure) for cell in labels)
    differs = mostly(under, lambda cell: _differs(cell, under[cell]))
    return len(cells) > 1 and (over_figures or differs or mostly(cells, headings.is_known))


def _heads_list(row: Row, below: list[Row], spreadsheet: bool) -> bool:
    """The first of one column may be a word, even if it is `word`. Something more must show that it is not."""
    first, *rest = [bare(cell) for other in (row, *below) for cell in _filled(other)[:1]]
    in_order, fits_order = (words == sorted(words, key=str.lower) for words in (rest, [first, *rest]))
    breaks_case = _differs(first, rest) and _style(first) not in set(map(_style, rest))
    if headings.sureness(first, "surely_words"):
        return spreadsheet or breaks_case or (in_order and not fits_order and len(rest) >= TOP)
    return spreadsheet and breaks_case and not (first.islower() or fits_order)


def _differs(cell: str, under: list[str]) -> bool:
    """Whether it is written otherwise. Among words of one length, a capital is not enough to show that."""
    fits = cell.isalpha() and {len(cell)} == set(map(len, under)) and not headings.is_known(cell)
    return mostly(map(_style, under), _style(cell).__ne__) and not fits


def _style(cell: str) -> tuple[bool, ...]:
    """How a cell is written: its capitals, whether it is a word, and whether it has a bullet."""
    text = bare(cell)
    return text[:1].isupper(), text[:1].isupper() and text[1:].isupper(), holds_words(cell), cell[:2] in ("- ", "* ")


def _filled(row: Row) -> Row:
    return [cell for cell in map(str.strip, row[:WIDEST]) if cell]
