"""Splitting of plain-text lines into cells, by whichever method fits the most lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from wordchain_db.readers.cells import (
    FIRST_TAGS,
    PLURAL,
    are_runs_of_words,
    holds_entry,
    holds_words,
    is_figure,
    is_list,
    is_tag,
    mostly,
    sample,
    tokens,
)
from wordchain_db.readers.files import Text
from wordchain_db.readers.headings import names_columns, terms
from wordchain_db.readers.table import ALL, WIDEST, FileReport, RawTable, ReadOptions, Row, filled

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", ":": "colons"}
COMMENT_SIGNS = "#", "//", ";", "% ", "%%", "-- ", "! "

# Each pattern starts with a literal newline or space, which makes searching fast.
COMMENT = re.compile(r"\n[ \t]*(?:(?:#|//|;|%\s|%%|-- +\S|! ).*|/\*(?s:.{0,9999}?)\*/|<!--(?s:.{0,9999}?)-->)")
END_COMMENT = re.compile(r" (?:(?:#|//) |#\w).*")
RULE = re.compile(r"\n[ |:+]*(?:([-=*_~])\1\1[-=*_~+|: ]*|([-=*])\2\2.*\2\2\2 *|```.*|--)(?=\n)")
TITLE = re.compile(r"\n(?:\n[^\n|\t]+(?=\n[-=]{3,} *\n)|\n[A-Z][a-z]+: *(?=\n)|[-*] .*(?=\n[ \t]+[-*] \w+\n))")
SIGNATURE = re.compile(r"\n(?:(?:-- |-----BEGIN .*)\n(?:.*\n){0,30}|\n[A-Z][a-z ]+,\n[A-Z][^,\n]*\n+)\Z")

# What follows the word in: cat - a pet; cat: a pet; **cat** a pet; cat (n) a pet.
MARK = re.compile(r"(?<=\S)(?: +[-–—=:]+>? | *[–—：=\u3000]|:\**\s|\*\*\s(?:[-–—]\s)?| (?=[(\[/<]))\s*(?=\S)")
ONE_COLUMN = re.compile(r'(?:(?:"(?:[^"\n]|"")*+"|[^",\t\n]*+)\n)++')  # of CSV, with quotes around any commas
DEFINED_IN_A_CELL = re.compile(r"[^\W\d]+ ?(?:[:=：]| [-–—]) ?[^\W\d]")
NUMBERED_ROW = re.compile(r"\n *\d+[.)] *[^\s\d]+(?:[ \t]+\d+[.)] *[^\s\d]+)+[ \t]*(?=\n)")  # 1) hen 2) pen
LABEL = re.compile(r"^[^,:]+: *(?=[^\s,]+ *(?:,|$))")  # before a list, as in `Challenge words: hen, pen`
GAP = re.compile(r"(?<=\S)\s\s+(?=\S)")
LINKING_WORDS = {"a", "an", "the", "to", "of", "or", "in", "that", "with"}


class LineSplitter(NamedTuple):
    """Method of splitting lines into cells: CSV rules with a `delimiter`, or else the `split` function."""

    shape: str
    split: Callable[[str], Row] = str.split
    keyed: bool = False
    delimiter: str = ""

    def rows(self, text: str) -> list[Row]:
        return csv_rows(text, self.delimiter) if self.delimiter else list(map(self.split, text.split("\n")))


def read(text: Text, options: ReadOptions, report: FileReport, *, spreadsheet: bool) -> RawTable:
    """Return a text as a table, detecting how its lines split unless a format is given."""
    wants_columns = options.names or options.rank_column or ALL in options.column
    format = options.format or ("columns" if wants_columns else None)
    if format == "text":
        rows = ([[word] for word in tokens(block)] for block in text.blocks())
        return RawTable("every word of the text", rows, header=[], literal=True, whole=True)
    if spreadsheet and not format and '"' in text.head and ONE_COLUMN.fullmatch(text.head.rpartition("\n")[0] + "\n"):
        rows = (csv_rows(block, ",") for block in text.blocks())
        return as_lines(RawTable(ONE_A_LINE.shape, rows, spreadsheet=True), report)
    head = re.sub(r'[,;\t]"[^"]+"', lambda cell: cell[0].replace("\n", " "), f"\n{text.head}\n")
    if spreadsheet and ";\n" in head:  # a leading semicolon is an empty cell here, not a comment
        head = re.sub(r"\n;(?=\w)", '\n"";', head)
    head = _one_number_a_line(head)
    lines = [line[:2_000] for line in _without_comments(RULE.sub("\n", head)).split("\n") if line.strip()]
    splitter, literal = _choose_splitter(sample(lines), format), bool(options.format)
    blocks = (_rows(block, splitter, None if literal else report) for block in text.blocks())
    if format == "lines":
        return RawTable(splitter.shape, blocks, header=[], literal=True, whole=True)
    whole = splitter is RUN_ON
    return RawTable(splitter.shape, blocks, keyed=splitter.keyed, literal=literal, whole=whole, spreadsheet=spreadsheet)


def as_lines(table: RawTable, report: FileReport) -> RawTable:
    """Reparse a table as text if its rows or cells are really whole lines, such as `cat - a pet`."""
    first = next(table.blocks, [])
    table.blocks, rows = chain([first], table.blocks), sample(list(filter(None, map(filled, first))))
    if table.header or (not table.is_text and mostly(rows, lambda row: holds_entry(row[0]))):
        return table
    if table.is_text or mostly(chain.from_iterable(rows), DEFINED_IN_A_CELL.match):
        separator = "\n"
    elif all(len(row) == 1 or (_after_headword(row[0])[1:] and not holds_entry(row[0])) for row in rows):
        separator = ","  # a spreadsheet has split each line at its commas
    else:
        return table
    text = "\n".join(separator.join(row if table.is_text else filled(row)) for block in table.blocks for row in block)
    again = read(Text(text.encode(errors="replace"), "utf-8"), ReadOptions(), report, spreadsheet=False)
    return replace(table, blocks=again.blocks, keyed=again.keyed, whole=again.whole, header=None)


def csv_rows(text: str, delimiter: str) -> list[Row]:
    """Parse CSV, line by line if it is invalid.

    Frequency lists hold stray quotes, which must not swallow the lines below them.
    """
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=f'{delimiter} "' in text)
    try:
        return list(reader(io.StringIO(text), strict=True))
    except csv.Error:
        limit = csv.field_size_limit()
        return [next(reader([line])) if len(line) < limit else line.split(delimiter) for line in text.split("\n")]


def _rows(block: str, splitter: LineSplitter, report: FileReport | None) -> list[Row]:
    """Return the rows of a block. If `report` is given, remove titles and signatures and record them in it."""
    if not (splitter.delimiter and '"' in block):  # inside quotes, a line may look like anything
        block = RULE.sub("\n", _without_titles("\n\n" + block, report) if report else "\n" + block)
    if splitter.delimiter:  # a row that fills the table is data, whatever it starts with
        rows = [row for row in splitter.rows(block) if row[:1] != ["sep="]]  # a line that tells Excel the delimiter
        widths = [len(row) for row in sample(rows) if row and not row[0].startswith("# ")]
        width = max(set(widths), key=widths.count, default=0)
        return [row for row in rows if len(row) == width or not (row and row[0].startswith(COMMENT_SIGNS))]
    block = _without_comments(_one_number_a_line(block) if report else block)
    if splitter.keyed and block.count("\n ") < block.count("\n") * 0.9:
        block = re.sub(r"(?<=\S)\n +(?=[^\s*-])", " ", block)  # a definition runs on in an indented line
    return splitter.rows(block)


def _one_number_a_line(text: str) -> str:
    """Put each item of a numbered list that runs across the page on a line of its own."""
    return NUMBERED_ROW.sub(lambda row: re.sub(r",?[ \t]+(?=\d)", "\n", row[0]), text)


def _without_comments(text: str) -> str:
    """Remove comments, except a commented-out header, and replace the no-break spaces of web pages."""
    text = text.replace("\u00a0", " ").replace("\u202f", " ")
    stripped = COMMENT.sub(lambda found: found[0].replace("#", "") if names_columns(terms(found[0])) else "", text)
    return END_COMMENT.sub("", stripped)


def _without_titles(text: str, report: FileReport) -> str:
    """Remove a signature, and headings that are underlined, end in a colon or have bullets under them."""

    def skipped(note: re.Match[str]) -> str:
        if names_columns(terms(note[0])):
            return note[0]
        report.skip_notes([line] for line in note[0].split("\n"))
        return "\n\n"

    return TITLE.sub(skipped, SIGNATURE.sub(skipped, text))


def _at_spaces(line: str, width: int) -> Row:
    """Split a line at spaces, or only at wide gaps if it holds a phrase.

    It holds a phrase if it has too many cells, or too few and no number.
    """
    row = line.split()
    return row if len(row) == width or (len(row) < width and _has_figure(row)) else GAP.split(line)


def _after_headword(line: str) -> Row:
    """Split after the headword of `CAT a pet`, `cat n. a pet` or `cat K AE1 T`, but not `HOT DOG a sausage`."""
    head, rest = (*line.strip().split(None, 1), "", "")[:2]
    by_case = head.isupper() and any(map(str.islower, rest)) and not re.match(r"[A-Z]{2,}\s", rest)
    by_tag = FIRST_TAGS.match(rest) or (is_tag(rest) and not (line.isupper() and line.replace(" ", "").isalpha()))
    return [head, rest] if by_case or by_tag else [line]


DEFINED, SPACED = "words followed by definitions", "columns split by spaces"
DELIMITED = {sign: LineSplitter(f"columns split by {name}", delimiter=sign) for sign, name in DELIMITERS.items()}
ONE_A_LINE = LineSplitter("one entry a line", lambda line: [line])
RUN_ON = ONE_A_LINE._replace(split=lambda line: [line.strip()])  # commas are punctuation, not separators
AT_MARK = LineSplitter(DEFINED, partial(MARK.split, maxsplit=1), keyed=True)
LABELLED = LineSplitter("lists with labels", lambda line: LABEL.sub("", line).split(","))
AFTER_HEADWORD = LineSplitter(DEFINED, _after_headword, keyed=True)
AT_FIRST_SPACE = LineSplitter(DEFINED, lambda line: line.split(None, 1), keyed=True)


def _choose_splitter(lines: list[str], format: str | None) -> LineSplitter:
    """Return the first splitter that fits the lines, trying the strongest evidence first."""
    best = partial(_best, lines)
    if format in ("lines", "tsv"):
        return ONE_A_LINE if format == "lines" else DELIMITED["\t"]
    if format == "csv":
        return best(*DELIMITED.values()) or DELIMITED[","]
    if format == "definitions":
        return best(DELIMITED["\t"]._replace(keyed=True), AT_MARK) or best(AFTER_HEADWORD) or AT_FIRST_SPACE
    if not format and _are_partly_labelled(lines):
        return LABELLED
    run_on = not format and mostly(lines, _is_sentence)
    table = None if run_on else best(*(DELIMITED[sign] for sign in "\t;,|"))
    if table and _is_table(lines, table):
        return table
    found = best(AT_MARK, *DELIMITED.values())
    if found and found.delimiter != "\t" and not format:  # a definition has commas and marks of its own
        found = best(found, AFTER_HEADWORD)
    if found is DELIMITED[","] and run_on:
        return RUN_ON
    found = found or _with_figures(lines) or best(LineSplitter(SPACED, GAP.split))
    if found or format == "columns":
        return found or LineSplitter(SPACED)
    return best(AFTER_HEADWORD) or ONE_A_LINE


def _is_sentence(line: str) -> bool:
    """Return whether a line's commas are punctuation, as a word such as `of` before the first one suggests."""
    return ", " in line and not LINKING_WORDS.isdisjoint(line.partition(",")[0].split()[1:])


def _are_partly_labelled(lines: list[str]) -> bool:
    """Return whether the lines are lists of words, of which only some have a label. Definitions would all have one."""
    bare_lists = sum(", " in line and ":" not in line and all(map(holds_entry, line.split(","))) for line in lines)
    has_label = any(LABEL.match(line) for line in lines)
    return has_label and bare_lists >= len(lines) / 3 and mostly(lines, lambda line: is_list(LABEL.sub("", line)))


def _is_table(lines: list[str], splitter: LineSplitter) -> bool:
    """Return whether the rows have one width, and any definition marks belong to cells like `Nouns (Unit 2)`."""
    rows = {line: splitter.rows(line)[0] for line in lines}
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    full = [line for line in lines if len(rows[line]) == width and filled(rows[line])[1:]]
    if len(full) < 0.8 * len(lines):
        return False
    heads = {MARK.split(line)[0] for line in full}
    return len(heads) <= len(full) / 2 or not (MARK.search(full[0]) or AFTER_HEADWORD.split(full[0])[1:])


def _best(lines: list[str], *splitters: LineSplitter) -> LineSplitter | None:
    """Return the splitter that splits earliest in the line, of those that find words in the most lines.

    It must fit more lines than are already single words. A tab, or a number in a cell, counts tenfold.
    """
    lone, found = sum(map(holds_entry, lines)), {}
    for splitter in splitters:
        split = (splitter.rows(line)[0] for line in lines if splitter.delimiter in line)
        rows = [row for row in split if _is_divided(row, splitter)]
        is_plain = splitter.delimiter == "\t" or (splitter.delimiter and mostly(rows, _has_figure))
        if len(rows) * (10 if is_plain else 1) > lone and len(rows) > len(lines) / 10:
            found[splitter] = [len(row[0]) for row in rows]
    good = [splitter for splitter in found if len(found[splitter]) >= max(map(len, found.values())) * 2 / 3]
    return min(good, key=lambda splitter: sum(found[splitter]) / len(found[splitter]), default=None)


def _is_divided(row: Row, splitter: LineSplitter) -> bool:
    if splitter.keyed:
        return len(row) > 1 and (holds_entry(row[0]) or is_list(row[1]) or are_runs_of_words(row[1:]))
    has_cells = len(row) > 2 or (len(row) == 2 and (row[1].strip() or splitter.delimiter == "\t"))
    return bool(has_cells) and not PLURAL.match(row[1]) and any(map(holds_words, row[:WIDEST]))


def _has_figure(row: Row) -> bool:
    """Return whether a row has a number, other than the `1.` of a numbered list."""
    return any(is_figure(cell) and not cell.endswith((".", ")")) for cell in row[:WIDEST])


def _with_figures(lines: list[str]) -> LineSplitter | None:
    """Return a splitter for space-separated columns, if numbers show that there are any.

    Phrases make rows wider, so the true width is among the smallest.
    """
    widths = sorted(len(row) for row in map(str.split, lines) if len(row) > 1 and _has_figure(row))
    is_table = len(widths) > len(lines) / 2
    return LineSplitter(SPACED, partial(_at_spaces, width=widths[len(widths) // 6])) if is_table else None
