"""Detection of header rows, titles and notes, and classification of headings."""

import re
import tomllib
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import accumulate, chain, pairwise

from wordchain_db.data import data_text
from wordchain_db.readers.cells import bare, holds_entry, holds_word, holds_words, is_figure, mostly, sample
from wordchain_db.readers.table import WIDEST, FileReport, Row, column_of, filled

NAMES: dict[str, list[str]] = {kind: names.split() for kind, names in tomllib.loads(data_text("headings.toml")).items()}

TOP = 20  # rows searched for a header
LONGEST_NOTE = 50  # rows
MISSING = {"", "na", "nan", "null", "inf"}  # placeholders for a missing number


def as_heading(cell: str) -> str:
    """Normalise a cell for comparison with a name that the user gave."""
    return " ".join(bare(cell).lstrip("# ").lower().split()) or cell.strip()


def terms(heading: str) -> list[str]:
    """Return the words of a heading, however they are joined: bonusWords, bonus_words, Bonus words 2."""
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).lower())


@lru_cache(maxsize=1_000)
def heading_score(heading: str, *kinds: str) -> int:
    """Score how well a heading matches the names of these kinds. Higher is better, and 0 is no match."""
    name, names = "".join(terms(heading)), [name for kind in kinds for name in NAMES[kind]]
    return next((len(names) - place for place, pattern in enumerate(names) if fnmatchcase(name, pattern)), 0)


def word_heading_score(heading: str) -> int:
    """Score how surely a heading marks a column as the words."""
    return heading_score(heading, "surely_words", "words")


def is_numbered(heading: str) -> bool:
    return any(map(str.isdigit, heading))


def term_score(heading: str, *kinds: str) -> int:
    """Return the highest `heading_score` of any word in the heading."""
    return max((heading_score(term, *kinds) for term in terms(heading)), default=0)


def describes(heading: str) -> bool:
    """Return whether a heading names metadata, as `Week` does. `Week 2` heads the words themselves."""
    last = "".join(terms(heading)[-1:])
    return bool(heading_score(last, "descriptions", "meanings")) and not is_numbered(heading)


def is_language(heading: str) -> bool:
    return bool(term_score(heading, "languages")) or heading.lower() in NAMES["language_codes"]


def is_known(heading: str) -> bool:
    """Return whether a heading is a common one, perhaps with a language code as in `sentence_de`."""
    heading = re.sub(r"_[a-z]{2}$", "", heading)
    is_named = heading_score(heading, "surely_words", "words", "groups", "languages")
    is_of_figures = term_score(heading, "ranks", "counts") or heading in ("n", "N")
    is_usual = is_named or is_of_figures or ends_in_words(heading) or describes(heading)
    return len(heading.split()) <= 2 and bool(is_usual)


def names_columns(cells: list[str]) -> bool:
    """Return whether the cells are certainly a header, such as `word` and `rank`."""
    named = list(filter(terms, cells))
    has_word_heading = any(heading_score(cell, "surely_words") for cell in named)
    return has_word_heading and sum(map(is_known, named)) > max(1, len(named) / 2)


def series_among(names: list[str]) -> list[str]:
    """Return the headings that name one of several similar lists: Week 1 and Week 2, Easy and Hard, Tricky words."""
    numbered = [terms(name) for name in set(names) if is_numbered(name)]
    return [n for n in names if term_score(n, "groups") or ends_in_words(n) or numbered.count(terms(n)) > 1]


def ends_in_words(heading: str) -> bool:
    return terms(heading)[-1:] == ["words"]


def paragraphs(rows: list[Row]) -> list[list[Row]]:
    """Return the runs of rows between blank ones."""
    blanks = [number for number, text in enumerate(map("".join, rows)) if not text.strip()]
    parts = (rows[above + 1 : below] for above, below in pairwise([-1, *blanks, len(rows)]))
    return [part for part in parts if part]


def is_prose(part: list[Row]) -> bool:
    """Return whether a paragraph is a note or a licence, even if some of its lines hold a single word."""
    data = [row for row in part[:LONGEST_NOTE] if any(holds_words(cell) or is_figure(cell) for cell in row)]
    sentences = [row for row in part[:LONGEST_NOTE] if row not in data and any(len(cell.split()) > 3 for cell in row)]
    return len(sentences) >= len(part) / 2 and not (" ".join(part[0]).islower() or " ".join(part[0]).isupper())


def without_headings(parts: list[list[Row]], report: FileReport) -> list[Row]:
    """Return the rows without group headings, which are reported as skipped.

    A heading opens a paragraph or stands alone in a table of full rows, and is styled unlike any word of the list.
    """
    rows = list(chain.from_iterable(parts))
    is_wide = not mostly(sample(rows), lambda row: len(filled(row)) == 1)
    suspects = set(accumulate(map(len, parts[:-1]), initial=0)) if len(parts) > 1 else set()  # as indexes of rows
    if is_wide:
        suspects |= {index for index, row in enumerate(rows) if row[0] and not any(row[1:])}
    if not suspects:
        return rows
    others = (rows[index] for index in sample(range(len(rows))) if index not in suspects)
    usual = {style_of(cell) for row in others for cell in filled(row) if holds_words(cell)}
    odd = {index for index in suspects if usual and _stands_out(rows[index], usual)}
    # One odd row is a title only at the very top. Elsewhere it takes two odd cells to show a pattern.
    is_title = 0 in odd and (len(parts[0]) == 1 or is_wide)
    if not is_title and sum(len(filled(rows[index])) or 1 for index in odd) < 2:
        return rows
    report.skip_notes(rows[index] for index in sorted(odd))
    return [row for index, row in enumerate(rows) if index not in odd]


def _stands_out(row: Row, usual_styles: set[tuple[bool, ...]]) -> bool:
    """Return whether a row has no cell in a usual style, in lower case or with a number."""
    is_unlike = usual_styles.isdisjoint(map(style_of, filled(row)))
    return is_unlike and not any(cell.islower() or is_figure(cell) for cell in row)


def find_header(rows: list[Row], named: set[str], *, spreadsheet: bool) -> int | None:
    """Return the index of the header row, or None. `named` are the headings that the user gave."""
    top = [(number, filled(row)) for number, row in enumerate(rows[:TOP]) if not any(map(is_figure, row[:WIDEST]))]
    for number, cells in top:
        if names_columns(cells) or named.intersection(map(as_heading, cells)):
            return number
    widths = sorted(len(filled(row)) for row in sample(rows)) or [0]
    width, found = widths[len(widths) // 2], None
    for number, row in enumerate(rows[:TOP]):
        cells, below = filled(row), rows[number + 1 : number + 100]
        if found is not None and _are_first_words(cells, filled(rows[found])):
            break
        is_header = _is_header(row, below) if max(width, len(cells)) > 1 else _heads_list(row, below, spreadsheet)
        if is_header:
            found = number  # a title can pass for a header, so one just below it wins
        elif found is not None or (len(cells) >= width and any(map(holds_entry, cells))):
            break
    return found


def _are_first_words(cells: list[str], header: list[str]) -> bool:
    """Return whether the cells are words under a numbered heading such as Week 1.

    There, a capital alone does not make a word a second heading.
    """
    are_numbered = len(header) >= len(cells) and all(cell[-1].isdigit() for cell in header)
    return are_numbered and all(map(holds_word, cells)) and not any(map(is_known, cells))


def _is_header(row: Row, below: list[Row]) -> bool:
    """Return whether a row has common headings, has labels over numbers, or is styled unlike the rows below."""
    cells = filled(row)
    under = {cell: filled(column_of(below, index)) for index, cell in enumerate(row[:WIDEST]) if cell.strip()}
    if not below:
        return all(map(is_known, cells))
    recurs_as_data = row not in below and any(column.count(cell) > 1 for cell, column in under.items())
    if recurs_as_data or any(map(is_figure, cells)):
        return False
    if any(heading_score(cell, "surely_words") for cell in cells) and all(len(cell.split()) <= 2 for cell in cells):
        return True
    labels = [cell for cell in under if "".join(terms(cell)) not in MISSING]
    over_figures = any(mostly(under[cell], is_figure) for cell in labels)
    groups = under.get(row[0], [])  # a first column may repeat a few categories
    over_groups = 0 < len(set(groups)) <= len(groups) / 4 and _differs(row[0], groups)
    differs = mostly(under, lambda cell: _differs(cell, under[cell]))
    series = [name for name in series_among(cells) if " " in name]
    series += [cell for cell in cells if cell[-1].isdigit() and describes(cell.rstrip("0123456789 "))]  # Week 1
    is_named = mostly(cells, lambda cell: is_known(cell) or cell in series)
    return len(cells) > 1 and (over_figures or over_groups or differs or is_named)


def _heads_list(row: Row, below: list[Row], spreadsheet: bool) -> bool:
    """Return whether the first cell of a single column is a heading.

    Even `word` may be an entry, so further evidence is required.
    """
    first, *rest = [bare(cell) for other in (row, *below) for cell in filled(other)[:1]]
    in_order, fits_order = (words == sorted(words, key=str.lower) for words in (rest, [first, *rest]))
    breaks_case = _differs(first, rest) and style_of(first) not in set(map(style_of, rest))
    if heading_score(first, "surely_words"):
        return spreadsheet or breaks_case or (in_order and not fits_order and len(rest) >= TOP)
    is_entry = first.islower() or fits_order or (holds_entry(first) and not holds_word(first))
    return breaks_case and not first.islower() and (is_known(first) or (spreadsheet and not is_entry))


def _differs(cell: str, under: list[str]) -> bool:
    """Return whether a cell is styled unlike those under it. Among words of one length, a capital is not enough."""
    fits = cell.isalpha() and {len(cell)} == set(map(len, under)) and not is_known(cell)
    if " " in cell and cell.replace(" ", "").isalpha() and not any(map(is_known, terms(cell))):  # lists have phrases
        fits = mostly(under, lambda other: other[0].isupper() == cell[0].isupper())
    style = style_of(cell)
    return mostly(under, lambda other: style_of(other) != style) and not fits


def style_of(cell: str) -> tuple[bool, ...]:
    """Return a cell's style: whether it is capitalised, is all capitals, holds words and has a bullet."""
    text = bare(cell)
    return text[:1].isupper(), text[:1].isupper() and text[1:].isupper(), holds_words(cell), cell[:2] in ("- ", "* ")
