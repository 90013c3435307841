"""JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers import limits
from wordchain_db.readers.entries import Reading, holds_word
from wordchain_db.readers.header import Row
from wordchain_db.readers.shapes.json_content import find_list
from wordchain_db.readers.table import lay_out
from wordchain_db.readers.text import Text

OPENING = re.compile(r'\s*(\[\s*(["\[\]{]|[-\d.]+\s*,|null|true|false)|\{\s*["}])')
PREAMBLE = re.compile(r"(\s*(//|#|```).*\n)*")  # as JSON is pasted from a page or a program
WIDE_CHARACTER = re.compile(rb"[\xf0-\xf4]")  # one emoji makes Python hold all the text at four bytes a character
SAMPLE = 2_000

Items = Callable[[Iterable[str]], Iterable[Any]]


def looks_like_json(text: Text) -> bool:
    return bool(OPENING.match(_unfenced(text.read(10_000))))


def looks_like_json_lines(text: Text) -> bool:
    first, _, rest = _unfenced(text.read(1_000_000)).lstrip().partition("\n")
    return bool(rest.strip()) and isinstance(_parse_line(first), dict | list)


def document(text: Text, column: str | None) -> Reading:
    most_bytes = limits.MOST_JSON_BYTES // (4 if WIDE_CHARACTER.search(text.data) else 1)
    if len(text.data) > most_bytes:
        raise limits.past_limit(most_bytes, "bytes of JSON")
    if sum(map(text.data.count, b",:[{")) > limits.MOST_JSON_VALUES:
        raise limits.past_limit(limits.MOST_JSON_VALUES, "JSON keys and values")
    notes: list[str] = []
    try:
        content, column = find_list(_parse(_unfenced(text.read())), column, notes)
    except ValueError as error:
        raise UnreadableFile(f"its JSON is broken ({error}). Mend it, or use --format if it is not JSON.") from error
    if isinstance(content, dict):
        reading = _keyed(content, column)
    else:
        items = content if isinstance(content, list) else [content]
        reading = _tabulated("JSON", items[:SAMPLE], column, lambda lines: items)
    reading.notes += notes
    return reading


def json_lines(text: Text, column: str | None) -> Reading:
    def items(lines: Iterable[str]) -> Iterator[Any]:
        return (_parse_line(line) for line in lines if line.strip())

    return _tabulated("JSON Lines", list(islice(items(text.lines()), SAMPLE)), column, items)


def _unfenced(source: str) -> str:
    return PREAMBLE.sub("", source, count=1).rstrip().removesuffix("```")


def _tabulated(name: str, sample: list[Any], column: str | None, items: Items) -> Reading:
    keys = list(dict.fromkeys(key for item in sample if isinstance(item, dict) for key in item))[:200]

    def row(item: Any) -> Row:
        if isinstance(item, dict):
            return [_cell(item.get(key)) for key in keys]
        return [_cell(value) for value in item] if isinstance(item, list) else [_cell(item)]

    plain = not any(isinstance(item, dict | list) for item in sample)
    layout = lay_out([row(item) for item in sample], column, keys if keys or plain else None)
    description = name if plain else f"{name}, {layout}"
    return Reading(description, lambda lines: layout.entries(map(row, items(lines))), layout.notes)


def _keyed(content: dict[str, Any], column: str | None) -> Reading:
    """An object keyed by word, unless its keys are identifiers and its values the words."""

    def items(lines: Iterable[str] = ()) -> Iterator[Any]:
        for key, value in content.items():
            yield {"key": key, **value} if isinstance(value, dict) else [key, value]

    sample = list(islice(items(), SAMPLE))
    keyed_by_word = sum(map(holds_word, islice(content, SAMPLE))) > 0.2 * len(sample)
    reading = _tabulated("JSON", sample, column or ("1" if keyed_by_word else None), items)
    if keyed_by_word and not column:
        reading.description = "a JSON object keyed by word"
    return reading


def _cell(value: Any) -> str:
    """JSON's null and true are not the words null and true."""
    return value if isinstance(value, str) else repr(value) if type(value) in (int, float) else ""


def _parse(source: str) -> Any:
    try:
        content = json.loads(source, parse_constant=lambda name: None)
    except RecursionError:
        raise _too_deep() from None
    level = [content] if isinstance(content, dict | list) else []
    for _ in range(limits.DEEPEST_JSON):
        children = chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level)
        if not (level := [child for child in children if isinstance(child, dict | list)]):
            return content
    raise _too_deep()


def _parse_line(line: str) -> Any:
    """The line's value. A broken line is passed on as damaged text, to be skipped and reported."""
    try:
        return _parse(line.rstrip().removesuffix(","))
    except ValueError:
        return f"{line}\ufffd"


def _too_deep() -> UnreadableFile:
    return limits.past_limit(limits.DEEPEST_JSON, "levels of JSON nesting")
