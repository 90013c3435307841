"""Chains that a person wrote or edited: one a line, or the JSON or CSV that wcdb wrote."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message
from wordchain_db.options import File
from wordchain_db.readers import lines, office
from wordchain_db.readers.source import errors_with_filename, read_bytes
from wordchain_db.readers.text import Text
from wordchain_db.words import split_chain

MOST_BYTES = 20_000_000
CHAIN_HEADINGS = "solution", "words", "chain", "ladder", "answer"
ROWS_ABOVE_A_HEADER = 10
# What stands before a chain: a bullet or a number, a date, or a pupil's name and a colon.
LABEL = re.compile(r"\W*(?:(?P<date>\d{4}-\d\d-\d\d)\b|\d+[.):]?(?=[\s,;])|(?P<name>[^:]*\w\W?):)?")


class WrittenChain(NamedTuple):
    """A WrittenChain has its `words` as typed, and `clues` for as many of them as the file gives.

    `line` is its line or row, or in JSON its place. `fields` has the rest, such as a `title`, `date` or pupil's `name`.
    """

    line: int
    words: list[str]
    clues: list[str | None]
    fields: dict[str, str]


def read_chains(file: File) -> list[WrittenChain]:
    """Read a file of chains, which may also be a workbook. `-` is standard input.

    Raises
    ------
    UnreadableFile
        If the file is missing, broken, too large or holds no chain.
    """
    with errors_with_filename(file):
        if not (chains := [chain for chain in _chains(read_bytes(file, MOST_BYTES)) if chain.words or chain.fields]):
            raise UnreadableFile(Message("it holds no chain. Write one on each line, as in: cold cord card."))
    return chains


def _chains(data: bytes) -> Iterator[WrittenChain]:
    if data.startswith(office.SIGNS):
        return _from_rows([row for block in office.first_table(data) for row in block])
    if (text := Text(data).read()).lstrip().startswith(("[", "{")):
        return _from_json(text)
    heading = re.search(rf"(?i)\b({'|'.join(CHAIN_HEADINGS)})\"? *([,;\t])", text)
    return _from_rows(lines.csv_rows(text, heading[2] if heading else max(",;\t", key=text.count)))


def _from_rows(rows: list[list[str]]) -> Iterator[WrittenChain]:
    for line, row in enumerate(rows[:ROWS_ABOVE_A_HEADER], 1):
        headings = ["_".join(cell.lower().split()) for cell in row]
        if set(headings).intersection(CHAIN_HEADINGS) and not _could_be_chain(headings):
            cells = (
                [cell.strip().removeprefix("'") for cell in row] for row in rows[line:]
            )  # as csv_lines guards them
            return _from_table([dict(zip(headings, row, strict=False)) for row in cells], line + 1)
    typed = enumerate((" ".join(row).strip() for row in rows), 1)
    return (_from_line(line, text) for line, text in typed if not text.startswith(("#", "sep=")) and text[-1:] != ":")


def _could_be_chain(cells: list[str]) -> bool:
    """Tell words, wards, wares from a header: a step keeps most of a word's letters."""
    return len(cells) > 1 and sum(map(str.__eq__, cells[0], cells[1])) >= max(len(cells[0]) - 1, 2)


def _from_line(line: int, text: str) -> WrittenChain:
    label = LABEL.match(text)
    assert label
    fields = {name: value for name, value in label.groupdict().items() if value}
    return WrittenChain(line, split_chain(text[label.end() :]), [], fields)


def _from_table(records: list[dict[str, str]], first_line: int) -> Iterator[WrittenChain]:
    numbered = [(line, record) for line, record in enumerate(records, first_line) if any(record.values())]
    if not any("word" in record for _, record in numbered):
        yield from (_from_record(line, record) for line, record in numbered)
        return
    for _, group in groupby(numbered, lambda row: (row[1].get("lesson"), row[1].get("chain"))):  # a word to a row
        lines, rows = zip(*group, strict=True)
        yield _from_record(lines[0], {"words": [row.get("word", "") for row in rows], "lesson": rows[0].get("lesson")})


def _from_json(text: str) -> Iterator[WrittenChain]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(Message("it is not valid JSON: {}.", str(error))) from None
    for place, item in enumerate(data if isinstance(data, list) else data.get("puzzles", [data]), 1):
        yield _from_record(place, item if isinstance(item, dict) else {"words": item})


def _from_record(line: int, record: dict[str, Any]) -> WrittenChain:
    heading = next((heading for heading in CHAIN_HEADINGS if record.get(heading)), "")
    words = split_chain(_as_text(record.get(heading)))
    numbered = {int(key[5:]): clue for key, clue in record.items() if re.fullmatch(r"clue_\d{1,4}", key) and clue}
    clues = record.get("clues") or [numbered.get(number) for number in range(1, max(numbered, default=0) + 1)]
    if not isinstance(clues, list):
        raise UnreadableFile(Message("the clues of chain {line} must be a list.", line=line))
    fields = {key: text for key, value in record.items() if (text := _as_text(value)) and not key.startswith("clue")}
    fields.pop(heading, None)
    return WrittenChain(line, words, [_as_text(clue) or None for clue in clues], fields)


def _as_text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    return " ".join(str(item) for item in items if item is not None).strip()
