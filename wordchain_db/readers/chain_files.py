"""Small files of chains, pairs or lessons, as people type them or as wcdb saves them."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, groupby, islice, pairwise, zip_longest
from typing import Any, NamedTuple, cast

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Reporter
from wordchain_db.options import File, Upload
from wordchain_db.readers import limits, office
from wordchain_db.readers.cells import ESCAPE, bare
from wordchain_db.readers.files import (
    BLOCK,
    PACKERS,
    STANDARD_INPUT,
    Text,
    encoding_of,
    errors_with_filename,
    read_bytes,
)
from wordchain_db.readers.lines import csv_rows
from wordchain_db.readers.table import Row, filled

MAX_TITLE_LINES = 10  # above the header, or above the data
MAX_LINES = 200_000
DELIMITERS = ",;\t|"
CHAIN_HEADINGS = "solution", "words", "chain", "ladder", "answer"
# What stands before a chain: a bullet, a number or a date, and then a pupil's name and a colon.
NUMBERING = r"\d+(?:[.):]|(?=\s))|(?:[a-z]|[ivx]+)(?:\)|\.(?=\s))|o\t"  # Word pastes a hollow bullet as the letter o
LABEL = re.compile(rf"\W*(?:(?P<date>\d{{4}}-\d\d-\d\d)\b|{NUMBERING})?\W*(?:(?P<name>\w[^:]*):)?")
# Word's own arrows are characters for private use. A remark such as (4 steps) counts too.
BETWEEN_WORDS = re.compile(r"\(\d[ \w]{0,20}\)|[-–—\s,;|/…=>←-⇿➔-➾⟵-⟿\ue000-\uf8ff\U0001f800-\U0001f8ff]+")
AROUND_A_WORD = ".!?\"'“”‘’«»[]()"
AFTER_A_NAME = re.compile(r"[,;\t]| [-–—] ")
HEADING = re.compile(r"^[A-Z]\w* \w|\s\d|:$")  # above a column of words
BETWEEN_COLUMNS = re.compile(" {2,}")
MAX_BYTES = 20_000_000
JSON_START = re.compile(r"\s*(\{|\[(?!\s*'?[^\W\d]\w*'?,))")  # [cold, cord] is only a typed chain
# Other ways to head a column, by what it holds.
HEADINGS = {
    **{heading: rf"(your_|my_|word_)?{heading}s?" for heading in CHAIN_HEADINGS},
    "words": r"words|word_?\d+",
    "name": r"(\w+_)?(\w*name|pupil|student|child)",
}
PAIR_HEADINGS = {"start": "start(_?word)?|from", "end": "end(_?word)?|to"}

NumberedLine = tuple[int, str]


class Records(NamedTuple):
    """A file's `lines`, with tabs between any cells. With a header, `rows` are those below it, from line `first`."""

    lines: list[str]
    headings: list[str]
    rows: list[Row]
    first: int


def read_records(data: bytes, patterns: Mapping[str, str], is_header: Callable[[list[str], Row], bool]) -> Records:
    """Read text, a workbook or a Word document, and find its header if it has one.

    `patterns` has a pattern for each heading that may be written in several ways. `is_header` is given a row's
    headings and its cells.
    """
    if data.startswith(office.SIGNS):
        tables = [office.plain_rows(data)]
        texts = ["\t".join(row).strip() for row in tables[0]]
    else:
        text = Text(data).read()
        limits.require_within(text.count("\n"), MAX_LINES, "lines")
        texts = text.split("\n")
        tables = [csv_rows("\n".join(texts[: 2 * MAX_TITLE_LINES]), delimiter) for delimiter in DELIMITERS]
    for rows, delimiter in zip(tables, DELIMITERS, strict=False):
        if line := header_line(rows, patterns, is_header):
            rows = rows if data.startswith(office.SIGNS) else csv_rows(text, delimiter)
            return Records(texts, headings_of(rows[line - 1], patterns), rows[line:], line + 1)
    return Records(texts, [], [], 1)


def header_line(rows: list[Row], patterns: Mapping[str, str], is_header: Callable[[list[str], Row], bool]) -> int:
    """Return the number of the header's line, or 0. A title may have a heading's word, but has fewer cells."""
    widths: dict[int, int] = {}
    for line, row in enumerate(rows[:MAX_TITLE_LINES], 1):
        has_columns = len(filled(row)) > 1 and all(len(below) > 1 for below in islice(filter(any, rows[line:]), 1))
        if has_columns and is_header(headings_of(row, patterns), row):
            widths[line] = len(filled(row))
    return max(widths, key=widths.__getitem__, default=0)


def headings_of(row: Row, patterns: Mapping[str, str]) -> list[str]:
    """Return each cell as a name such as `start_word`, or as the heading whose pattern that matches."""
    names = ["_".join(re.findall(r"\w+", cell[:50].lower())) for cell in row]
    return [next((heading for heading in patterns if re.fullmatch(patterns[heading], name)), name) for name in names]


class WrittenChain(NamedTuple):
    """A chain from a file: its `words` as typed, and `clues` for as many of them as the file gives.

    `line` is its line or row, or in JSON its place. `fields` has the rest, such as a `title`, `date` or pupil's `name`.
    """

    line: int
    words: list[str]
    clues: list[str | None]
    fields: dict[str, str]


def typed_chain(text: str, line: int = 1) -> WrittenChain:
    """Return the chain in a text, which may have a label, and spaces, commas, arrows or dashes between its words."""
    label = LABEL.match(text)
    assert label
    words = [word for part in BETWEEN_WORDS.split(text[label.end() :]) if (word := part.strip(AROUND_A_WORD))]
    return WrittenChain(line, words, [], {key: value.strip() for key, value in label.groupdict().items() if value})


def begins_a_chain(words: list[str]) -> bool:
    """Return whether the first two could be a step, as those of a title or a header hardly ever could."""
    if len(words) < 2:
        return False
    first, second = words[0].lower(), words[1].lower()
    return first != second and sum(map(str.__eq__, first, second)) >= max(len(first), len(second), 2) - 1


def typed_chains(texts: list[str]) -> Iterator[WrittenChain]:
    """Yield the chains in some lines. A tab stands between a spreadsheet's cells."""
    lines = [(number, text.rstrip()) for number, text in enumerate(texts, 1) if not text.startswith(("#", "sep="))]
    if chains := _from_printed_set(lines) or _from_columns(lines):
        return iter(chains)
    return _from_lines(lines)


def _from_lines(lines: list[NumberedLine]) -> Iterator[WrittenChain]:
    """Yield a chain for each line below any title. A line may start with a pupil's name."""
    lines = [(number, text.strip()) for number, text in lines if text]
    for _ in range(MAX_TITLE_LINES):
        if len(lines) > 1 and _is_title(lines[0][1], lines[1][1]):
            del lines[0]
    if _start_with_names([text for _, text in lines]):
        lines = [(number, AFTER_A_NAME.sub(":", f"{text},", count=1)) for number, text in lines]
    next_pupil = 0
    for number, text in lines:
        if text.endswith(":") and number != next_pupil:  # a heading, and not someone who gave no answer
            continue
        yield (chain := typed_chain(text, number))
        next_pupil = number + 1 if "name" in chain.fields else 0


def _is_title(text: str, next_line: str) -> bool:
    """Return whether a line has a capital and no sign of a chain, not even the first word of the next line."""
    words = text.split()
    if not text[0].isupper() or AFTER_A_NAME.search(text) or re.search("[:>→/]", text) or begins_a_chain(words):
        return text in CHAIN_HEADINGS
    is_even = "".join(words).isalpha() and len(set(map(len, words))) == 1
    return len(words) == 1 or not (is_even or next_line.lower().startswith(words[0].lower() + " "))


def _start_with_names(texts: list[str]) -> bool:
    """Return whether most lines start with a pupil's name: a capitalised cell that is not a chain's first word."""

    def has_name(text: str) -> bool:
        name, *answer = AFTER_A_NAME.split(text, maxsplit=1)
        return name[:1].isupper() and ":" not in name and bool(answer) and not begins_a_chain(typed_chain(text).words)

    return sum(map(has_name, texts)) > max(len(texts) / 2, 1)


def _from_printed_set(lines: list[NumberedLine]) -> list[WrittenChain]:
    """Return the answers below a set's questions, with the clues of those. Any other text gives none."""
    place = next((place for place, (_, text) in enumerate(lines) if re.fullmatch(r"\w+\s?:", text)), 0)
    questions: list[list[str]] = []
    for _, text in lines[:place]:
        if text[:1].strip():
            questions.append([text])
        elif text and questions:
            questions[-1].append(text.strip())
    below = [(number, text) for number, text in lines[place + 1 :] if text and questions]
    has_also = len(below) == len(questions) + 1 and below[-1][1].startswith(" ")
    also = below.pop()[1].replace(",", " ").split() if has_also else []
    answers = [typed_chain(text, number) for number, text in below]
    if len(answers) != len(questions) or any("name" in answer.fields for answer in answers):
        return []
    if any(begins_a_chain(typed_chain(heading).words) for heading, *_ in questions):
        return []
    if also:  # the last question ends with a heading and a row for each of these words
        rows, questions[-1] = questions[-1][-len(also) :], questions[-1][: -len(also) - 1]
        for number, (word, row) in enumerate(zip(also, rows, strict=False), 1):
            answers[-1].fields.update({f"also_word_{number}": word, f"also_clue_{number}": row.lstrip("_ ")})
    return [_with_question(answer, *question) for answer, question in zip(answers, questions, strict=True)]


def _with_question(answer: WrittenChain, heading: str, *rows: str) -> WrittenChain:
    """Add the clues of a question to its answer.

    A row is a blank and a clue. A guided ladder has its first word above the rows, and an instruction in each.
    """
    is_guided = bool(rows) and not rows[0].startswith("_")
    rungs, before_clue = (rows[1:], 2) if is_guided else (rows, 1)
    clues = [" ".join(BETWEEN_COLUMNS.split(row, maxsplit=before_clue)[before_clue:]) or None for row in rungs]
    guided = {"moves": "guided", "title": re.sub(r"^(\d+\. |[\d-]{10}  )", "", heading)} if is_guided else {}
    return answer._replace(clues=[None, *clues], fields=answer.fields | guided)


def _from_columns(lines: list[NumberedLine]) -> list[WrittenChain]:
    """Return chains that run down the page, with empty lines between them. Any other text gives none."""
    firsts = [(number, BETWEEN_COLUMNS.split(text.strip())[0]) for number, text in lines]
    cells = [cell for _, cell in firsts if cell and not HEADING.search(cell)]
    steps = sum(begins_a_chain(list(pair)) for pair in pairwise(cells) if "".join(pair).isalpha())
    if not steps or steps < len(cells) / 2:
        return []
    if any(begins_a_chain(text.split()[:2]) for _, text in lines if BETWEEN_COLUMNS.search(text.strip())):
        return []
    chains = []
    for _, block in groupby(firsts, lambda line: bool(line[1])):
        if words := [(number, cell) for number, cell in block if cell and not HEADING.search(cell)]:
            chains.append(WrittenChain(words[0][0], [cell for _, cell in words], [], {}))
    return chains


def read_chains(file: File) -> list[WrittenChain]:
    """Read a file of chains: text, CSV, JSON or a workbook. Raise UnreadableFile if it holds none.

    >>> from wordchain_db import Upload
    >>> read_chains(Upload("answers.txt", b"1. Ann: cat > cot"))[0].words
    ['cat', 'cot']
    """
    with errors_with_filename(file):
        chains = [chain for chain in _chains(read_bytes(file, MAX_BYTES)) if chain.words or chain.fields]
        if not any(chain.words for chain in chains):
            raise UnreadableFile("it holds no chain. Write one on each line, as in: cold cord card.")
    return chains


def _chains(data: bytes) -> Iterator[WrittenChain]:
    if not data.startswith(office.SIGNS) and JSON_START.match(text := Text(data).read()):
        return _from_json(text)
    sheet = read_records(data, HEADINGS, _is_header)
    if sheet.headings:
        return _from_table(sheet)
    return typed_chains([line.strip(",;\t").replace('","', ",").removeprefix('"') for line in sheet.lines])


def _is_header(headings: list[str], row: list[str]) -> bool:
    is_named = not set(headings).isdisjoint(CHAIN_HEADINGS) or {"word", "clue"} <= set(headings)
    return is_named and not begins_a_chain(re.findall(r"[^\W\d]+", " ".join(row)))


def _from_table(sheet: Records) -> Iterator[WrittenChain]:
    rows = ((line, row) for line, row in enumerate(sheet.rows, sheet.first) if any(map(str.isalnum, "".join(row))))
    records = ((line, _as_record(sheet.headings, row)) for line, row in rows)
    if "word" not in sheet.headings:
        return (_from_record(line, record) for line, record in records)
    groups = groupby(records, lambda row: (row[1].get("lesson"), row[1].get("chain")))
    return (_from_word_rows(list(group)) for _, group in groups)


def _as_record(headings: list[str], row: list[str]) -> dict[str, str]:
    """Return a row by heading. Columns with one heading are joined, and a chain runs into any with none."""
    record: dict[str, str] = {}
    last = ""
    for heading, cell in zip_longest(headings, row, fillvalue=""):
        last = heading or (last if last in CHAIN_HEADINGS else "")
        record[last] = f"{record.get(last, '')} {ESCAPE.sub('', cell.strip())}".strip()
    record.pop("", None)
    return record


def _from_word_rows(rows: list[tuple[int, dict[str, str]]]) -> WrittenChain:
    """Return the chain of a table that has one word in each row."""
    (line, first), records = rows[0], [record for _, record in rows]
    words, clues = ([record.get(heading) for record in records] for heading in ("word", "clue"))
    record = {"words": words, "clues": clues, "lesson": first.get("lesson"), "tiles": first.get("tiles")}
    return _from_record(line, record)


def _from_json(text: str) -> Iterator[WrittenChain]:
    is_one_a_line = re.match(r"\s*\{.*\}\s*\n\s*\{", text)
    try:
        data = [json.loads(line) for line in text.split("\n") if line.strip()] if is_one_a_line else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableFile("it is not valid JSON: {}.", str(error)) from None
    items = data.get("puzzles", data) if isinstance(data, dict) else data
    if not isinstance(items, list) or all(isinstance(item, str) and item.isalpha() for item in items):
        items = [items]
    for place, item in enumerate(items, 1):
        yield _from_record(place, item if isinstance(item, dict) else {"words": item})


def _from_record(line: int, record: dict[str, Any]) -> WrittenChain:
    """Return the chain of a row or a JSON object, with its clues and its other fields."""
    heading = next((heading for heading in CHAIN_HEADINGS if record.get(heading)), "")
    words = typed_chain(_as_text(record.get(heading))).words
    numbered = {int(key[5:]): clue for key, clue in record.items() if re.fullmatch(r"clue_\d{1,4}", key) and clue}
    clues = record.get("clues") or [numbered.get(number) for number in range(1, max(numbered, default=0) + 1)]
    if not isinstance(clues, list):
        raise UnreadableFile("the clues of chain {line} must be a list.", line=line)
    if isinstance(also := record.get("also"), list):  # JSON has a list where CSV has numbered columns
        entries = ((number, entry) for number, entry in enumerate(also, 1) if isinstance(entry, dict))
        record = record | {f"also_{key}_{number}": entry[key] for number, entry in entries for key in entry}
    fields = {key: text for key, value in record.items() if (text := _as_text(value)) and not key.startswith("clue")}
    fields.pop(heading, None)
    return WrittenChain(line, words, [_as_text(clue) or None for clue in clues], fields)


def _as_text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    return " ".join(str(item) for item in items if item is not None).strip()


def read_pair_batches(path: File, *, reporter: Reporter | None = None) -> Iterator[list[list[str]]]:
    """Yield the pairs of words in a file, some thousands at a time, for `Dictionary.solve_pairs`.

    From standard input, which is "-", each batch has the lines that have arrived so far.

    >>> list(read_pair_batches(Upload("pairs.csv", b"start,end\\ncat,dog\\n")))
    [[['cat', 'dog']]]
    """
    if not reporter or path == STANDARD_INPUT:  # nobody knows how much of a pipe is to come
        reporter = Reporter()
    columns: list[int] = []  # under a header such as start,end only those count
    with errors_with_filename(path):
        for number, rows in enumerate(_blocks(path, reporter)):
            if number == 0 and (line := header_line(rows, PAIR_HEADINGS, _is_header_of_pairs)):
                headings = headings_of(rows[line - 1], PAIR_HEADINGS)
                columns, rows = [headings.index("start"), headings.index("end")], rows[line:]
            chosen = ([row[index] for index in columns if index < len(row)] or row for row in rows)
            pairs = (" ".join(row).replace(",", " ").replace(";", " ").split() for row in chosen)
            yield [list(map(bare, pair)) for pair in pairs if pair and not pair[0].startswith(("#", "sep="))]


def _is_header_of_pairs(headings: list[str], row: Row) -> bool:
    return "start" in headings and "end" in headings


def _blocks(file: File, reporter: Reporter) -> Iterator[list[Row]]:
    for data, encoding in _arrivals(file):
        if data.startswith(office.SIGNS):
            yield office.plain_rows(data)
        else:
            blocks = Text(data, encoding, reporter).blocks()
            yield from (csv_rows(text, max(",;\t", key=text.count)) for text in blocks)


def _arrivals(file: File) -> Iterator[tuple[bytes, str | None]]:
    """Yield whole lines as they come from standard input, with their encoding. Anything else comes at once."""
    pipe = cast(io.BufferedReader, sys.stdin and sys.stdin.buffer)
    first = pipe.read1(BLOCK) if file == STANDARD_INPUT else b""
    if not (first and _is_lines(first)):
        yield read_bytes(Upload("", first + pipe.read(limits.MAX_BYTES)) if first else file), None
        return
    for data in chain([first], iter(lambda: pipe.read1(BLOCK), b"")):
        data += b"" if data.endswith(b"\n") else pipe.readline(limits.LONGEST_LINE + 1)
        yield data, encoding_of(data.replace(b"\0", b"")) or "UTF-8"  # a damaged line costs only itself


def _is_lines(start: bytes) -> bool:
    """Return whether a stream with this start can be cut at any line end: it is text, not packed or in UTF-16."""
    is_wide = encoding_of(start).upper().startswith(("UTF-16", "UTF-32"))
    return not (is_wide or start.startswith((*PACKERS, *office.SIGNS))) and bool(encoding_of(start.replace(b"\0", b"")))
