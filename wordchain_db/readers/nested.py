"""Readers for JSON, JSON Lines, YAML and the string literals of a program. Each list becomes a table."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option
from wordchain_db.readers import limits
from wordchain_db.readers.cells import holds_entry, holds_word, is_list, is_tag, items_in, mostly, sample
from wordchain_db.readers.files import Text
from wordchain_db.readers.headings import describes, heading_score, is_known, names_columns, word_heading_score
from wordchain_db.readers.lines import as_lines
from wordchain_db.readers.table import WIDEST, FileReport, RawTable, Row, in_blocks

PREAMBLE = re.compile(r"\A(\s*(//|#|```).*\n)*\s*")  # comments or a code fence before pasted JSON
OPENING = re.compile(r"""\[\s*(["'\[\]{]|[-\d.]+\s*,|null|true|false|//)|\{\s*(["'}]|//)""")
YAML_NAME = re.compile(r"\.ya?ml(\.\w+)?$", re.IGNORECASE)
YAML_OPENING = re.compile(r"(---\n)?(- [a-z_]+: .*\n  [a-z_]+:|([a-z_]+: .*\n+)*[a-z_]\w*:\n+( *- | +[a-z_]\w*:))")

# An assignment of a list, a multi-line string or a string that is split.
PROGRAM = re.compile(
    r"""(?:=|\bdefault|\breturn)\s*(?:new )?[\w.<>!&]*(?:\[\]\w*)?\s*"""
    r"""(?:(?:[\[({]\s*(?:(?://|\#).*\s*|\w+: *)*)+["']|`|"{3}|'{3}|["'].*["']\s*\.split)"""
)
PROGRAM_TOKEN = re.compile(
    r"""(?://|\#).*|/\*(?s:.*?)\*/|\[\]
    |(?P<string>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
     (?:(?P<is_key>\s*(?::|=>))|(?P<is_split>(?:\s*\.\w+\(\))*\s*\.split\w*\(.{0,12}?\)))?
    |\b(?P<name>\w++)(?:(?:\[\w*\])?(?::[^=\n"'`{]{1,60})?\s*=(?![=>])|:)
    |(?P<number>(?<![\w.])-?\d[\d.]*)|(?P<opening>[\[({])|(?P<closing>[\])}])""",
    re.VERBOSE,
)
INCIDENTAL_SHARE = 0.1  # of a program's text

FEW = 50  # beyond this many, keys that are words are entries and not group names
SAMPLE = 1_000


def read(text: Text, format: str | None, report: FileReport) -> list[RawTable]:
    """Return the tables in the text, or none if it is not JSON, YAML or a program with lists in it."""
    head = PREAMBLE.sub("", text.head)
    is_yaml = YAML_NAME.search(report.name) or (YAML_OPENING.match(head) and not report.name.endswith(".md"))
    if format == "yaml" or (is_yaml and not format):
        return _yaml_tables(text, format, report)
    if not (format or OPENING.match(head)):
        tables = _program_tables(_whole(text)) if PROGRAM.search(head[:20_000]) else []
        return [as_lines(table, report) for table in tables]
    first, _, rest = head.partition("\n")
    is_lines = rest.strip(" \n`") and isinstance(_line_value(first), dict | list)
    if format == "jsonl" or (is_lines and not format):
        lines = (line for block in text.blocks() for line in block.split("\n") if line.strip())
        return [_table_of(map(_line_value, lines), "JSON Lines", ())]
    if len(text.data) > limits.LONGEST_LINE and len(set(re.findall(r'"[^\W\d_]+"', head))) < 20 and not format:
        message = Message("no words found at the start of its JSON.")  # fail before the costly parse
        raise UnreadableFile(message.advise("If they come later, use {}.", Option("format", "json")))
    source = PREAMBLE.sub("", _whole(text)).rstrip().removesuffix("```")
    try:
        return list(_tables_in([_parse(source)], "JSON"))
    except ValueError as error:
        if values := _literals(source):  # tolerates comments, single quotes and trailing commas
            return list(_tables_in(values.values(), "JSON"))
        message = Message("its JSON is broken ({reason}).", reason=str(error))
        raise UnreadableFile(message.advise("Fix it, or try {}.", Option("format", "text"))) from error


def _yaml_tables(text: Text, format: str | None, report: FileReport) -> list[RawTable]:
    """Return the tables in YAML text.

    The value is built from parser events, so that `no` and `null` stay words and aliases are not expanded.
    """
    import yaml

    limits.require_within(len(text.data), limits.MAX_YAML_BYTES, "bytes of YAML")
    levels: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(text.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                levels.append([])
                limits.require_within(len(levels) - 1, limits.DEEPEST_NESTING, "levels of nesting")
            elif isinstance(event, yaml.CollectionEndEvent):
                items, is_mapping = levels.pop(), isinstance(event, yaml.MappingEndEvent)
                levels[-1].append(_yaml_mapping(items) if is_mapping else items)
            elif isinstance(event, yaml.NodeEvent):
                levels[-1].append(getattr(event, "value", None))
    except yaml.YAMLError as error:
        message = Message("its YAML is broken ({reason}).", reason=" ".join(str(error).split()))
        if format or YAML_NAME.search(report.name):
            raise UnreadableFile(message.advise("Fix it, or try {}.", Option("format", "text"))) from error
        return []
    documents = [document for document in levels[0] if isinstance(document, dict | list)]
    return [as_lines(table, report) for table in _tables_in(documents, "YAML")] if documents else []


def _yaml_mapping(items: list[Any]) -> dict[str, Any]:
    """Pair keys with values, and split lists written without brackets, as in `kitchen: spoon, fork, plate`."""
    mapping = dict(zip(map(_cell, items[::2]), items[1::2], strict=True))
    texts = {key: text for key, text in islice(mapping.items(), FEW) if isinstance(text, str) and not describes(key)}
    lists = {key: items_in(text) for key, text in texts.items() if text.count(",") > 1 and is_list(text)}
    return mapping | lists if len(lists) > max(1, len(texts) / 2) and len(mapping) <= FEW else mapping


def _whole(text: Text) -> str:
    """Return all of a text that is small enough to be parsed at once."""
    most_bytes = limits.MAX_JSON_BYTES // (4 if b"\xf0\x9f" in text.data else 1)  # one emoji widens all of a str
    limits.require_within(len(text.data), most_bytes, "bytes of JSON")
    limits.require_within(sum(map(text.data.count, b",:[{")), limits.MAX_JSON_VALUES, "JSON keys and values")
    return text.read()


def _program_tables(source: str) -> list[RawTable]:
    tables = []
    for name, value in _literals(source).items():
        for table in _tables_in([value], "a program", (name,)) if isinstance(value, dict | list) else ():
            table.is_incidental = len(str(value)) < INCIDENTAL_SHARE * len(source)
            tables.append(table)
    return tables


def _literals(source: str) -> dict[str, Any]:
    """Return the string and number literals of a program in any language, with their nesting and names."""
    levels: list[list[tuple[str, Any]]] = [[]]
    names = [""]  # the name awaiting a value, at each level
    for token in PROGRAM_TOKEN.finditer(source):
        value: Any = token["number"]
        if token["string"]:
            value = _unquoted(token["string"], is_split=bool(token["is_split"]))
        if token["name"] or token["is_key"]:
            names[-1] = token["name"] or str(value)
            continue
        if token["opening"]:
            levels.append([])
            names.append("")
            limits.require_within(len(levels) - 1, limits.DEEPEST_NESTING, "levels of nesting")
        elif token["closing"] and len(levels) > 1:
            names.pop()
            value = _grouped(levels.pop(), is_call=token["closing"] == ")")
        if value:
            levels[-1].append((names[-1], value))
            names[-1] = ""
    return _by_name(levels[0])


def _unquoted(string: str, *, is_split: bool) -> str | list[str]:
    """Return a string's text, or its items if it has several lines or the program splits it."""
    text = string.strip(string[0]).replace("\\'", "'")
    with suppress(ValueError):
        text = json.loads(f'"{text}"', strict=False) if "\\" in text else text
    if "\n" in text.strip() and (is_split or "\n" in string):
        return [line.strip() for line in text.strip().split("\n")]
    return items_in(text) if is_split and len(text) <= limits.LONGEST_LINE else text


def _grouped(items: list[tuple[str, Any]], *, is_call: bool) -> Any:
    if any(name for name, _ in items):
        return _by_name(items)
    values = [value for _, value in items]
    return values[0] if is_call and len(values) == 1 else values


def _by_name(items: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the items as a dict, generating a name for each one that is an unnamed list or a duplicate."""
    named: dict[str, Any] = {}
    for name, value in items:
        if name or isinstance(value, dict | list):
            named[name if name and name not in named else f"{name or 'part'} {len(named) + 1}"] = value
    return named


def _parse(source: str) -> Any:
    """Parse JSON. Raise UnreadableFile if it is nested too deeply."""
    with suppress(RecursionError):
        level = [content := json.loads(source, parse_constant=lambda name: None, strict=False)]
        for _ in range(limits.DEEPEST_NESTING + 1):
            if not (level := [item for item in level if isinstance(item, dict | list)]):
                return content
            level = list(chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level))
    raise UnreadableFile("it is past the limit of {limit} levels of JSON nesting.", limit=limits.DEEPEST_NESTING)


def _line_value(line: str) -> Any:
    """Parse one line of JSON. Return an invalid line as damaged text, so that it is skipped and reported."""
    try:
        return _parse(line.rstrip().removesuffix(","))
    except ValueError:
        return f"{line}\ufffd"


def _tables_in(values: Iterable[Any], shape: str, path: tuple[str, ...] = ()) -> Iterator[RawTable]:
    """Unwrap wrappers and groups, and yield a table for each list of entries, with the keys that lead to it."""
    items = _flattened(values)
    while items and all(isinstance(item, list) and item and isinstance(item[0], dict | list) for item in items):
        items = _flattened(items)
    keyed: dict[str, Any] = {}
    if set(map(type, items)) == {dict} and not _are_records(items):
        whole = items[0] if len(items) == 1 else dict(chain.from_iterable(map(dict.items, items)))
        items = _records_in(whole)
        if not items:
            items, keyed = [whole], whole
    objects = [item for item in items[:SAMPLE] if isinstance(item, dict)]
    groups = _groups(objects)
    if len(groups) > FEW:
        yield from _tables_in((item[key] for item in objects for key in groups if key in item), shape, path)
    elif groups:
        for key in groups:
            inner = (item[key] for item in items if isinstance(item, dict) and key in item)
            yield from _tables_in(inner, shape, (*path, key))
        other_fields = ({key: item[key] for key in item if key not in groups} for item in objects)
        if labels := list(filter(None, other_fields)):
            yield replace(_table_of(labels, shape, path), is_labels=True)
    elif keyed:
        yield replace(_table_of(map(list, keyed.items()), shape, path), keyed=True, header=[])
    else:
        yield _table_of(items, shape, path)


def _table_of(values: Iterable[Any], shape: str, path: tuple[str, ...]) -> RawTable:
    """Make a table in which objects are rows under their keys, arrays are rows, and anything else is a row of one."""
    values = iter(values)
    head = list(islice(values, SAMPLE))
    keys = _keys(head)
    main = max(keys, key=word_heading_score, default="")

    def row(value: Any) -> Row:
        if keys:
            return _row(map((value if isinstance(value, dict) else {main: value}).get, keys))
        return _row(value if isinstance(value, list) else [value])

    header = None if not keys and any(isinstance(value, list) for value in head) else keys
    return RawTable(shape, in_blocks(map(row, chain(head, values))), header, path, literal=True)


def _groups(objects: list[dict[str, Any]]) -> list[str]:
    """Return the keys under which these objects keep lists of entries, or none if they are entries themselves."""
    fields = {key: value for item in objects for key, value in islice(item.items(), SAMPLE) if value}
    inner = [key for key, value in fields.items() if isinstance(value, dict | list)]
    holding = [key for key in inner if _has_words(fields[key]) or heading_score(key, "wrappers")]
    if len(fields) > FEW:
        return list(objects[0]) if len(holding) > len(fields) / 2 and not mostly(fields, holds_word) else []
    names_a_word = any(heading_score(key, "surely_words") for key in fields if key not in inner)
    # `term` alone may be a school term.
    if names_a_word or ("term" in fields and fields.keys() & {"definition", "meaning"}):
        return []
    if any(heading_score(key, "wrappers") or (len(objects) > 1 and _is_deep(fields[key])) for key in holding):
        return holding
    if len(objects) > 1:
        return holding if len(objects) <= FEW and not all(map(describes, holding)) else []
    are_senses = len(inner) == len(fields) > 2 * len(holding)
    return [] if are_senses else holding


def _has_words(value: Any) -> bool:
    """Return whether a value contains words, and not only sentences, numbers or field names."""
    if isinstance(value, list):
        some = sample(value, 20)
        return not mostly(some, lambda item: not _has_words(item)) or is_list(_cell(some))
    if isinstance(value, dict):
        fields = sample(list(islice(value.items(), SAMPLE)), 20)
        is_keyed = mostly(fields, lambda field: holds_word(field[0]) and not is_known(field[0]))
        headed = (item for key, item in fields if word_heading_score(key))
        if is_keyed or any(holds_entry(_cell(item)) for item in headed):
            return True
        return any(_has_words(item) for key, item in fields if not (describes(key) and type(item) is str))
    return isinstance(value, str) and (holds_word(value) or is_list(value)) and not (value.islower() and is_tag(value))


def _are_records(items: list[Any]) -> bool:
    """Return whether the items are records: their keys repeat, or one key names a word field."""
    fields = [field for item in items[:FEW] if isinstance(item, dict) for field in islice(item.items(), FEW)]
    named = (heading_score(key, "surely_words") and isinstance(item, str) and _has_words(item) for key, item in fields)
    return len(dict(fields)) < len(fields) * 0.75 or (len(fields) < FEW and any(named))


def _records_in(whole: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the records of an object that is written column by column, as by pandas, or has one under each key."""
    values = list(whole.values())
    if len(whole) <= FEW and names_columns(list(whole)) and set(map(type, values)) <= {dict, list}:
        columns = [list(column.values()) if isinstance(column, dict) else column for column in values]
        if len(set(map(len, columns))) == 1 and not any(map(_is_deep, columns)):
            return [dict(zip(whole, row, strict=True)) for row in zip(*columns, strict=True)]
    are_records = set(map(type, values)) == {dict} and _are_records(values)
    return [{"key": key, **value} for key, value in whole.items()] if are_records else []


def _keys(items: list[Any]) -> list[str]:
    objects = (item for item in items[:SAMPLE] if isinstance(item, dict))
    return list(dict.fromkeys(key for item in objects for key in islice(item, WIDEST)))[:WIDEST]


def _is_deep(value: Any) -> bool:
    return any(isinstance(item, dict | list) for item in (value.values() if isinstance(value, dict) else value))


def _flattened(values: Iterable[Any]) -> list[Any]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def _row(values: Iterable[Any]) -> Row:
    return [value if isinstance(value, str) else _cell(value) for value in values]


def _cell(value: Any) -> str:
    """Return a value as cell text: a list is joined, and an object gives its meanings.

    JSON's null and booleans give an empty cell, since they are not words.
    """
    if isinstance(value, dict):
        value = [item for key, item in value.items() if heading_score(key, "meanings")]
    if isinstance(value, list):
        return "; ".join(filter(None, _row(value)))
    return str(value) if type(value) in (str, int, float) else ""
