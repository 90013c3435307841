"""JSON, JSON Lines, YAML and the arrays in a program become values, and then rows, through any wrappers and groups."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option
from wordchain_db.readers import limits
from wordchain_db.readers.cells import holds_entry, holds_word, is_list, is_tag, items_in, mostly, sample
from wordchain_db.readers.headings import describes, is_known, mentions, names_columns, sureness
from wordchain_db.readers.lines import as_lines
from wordchain_db.readers.options import Choices
from wordchain_db.readers.table import WIDEST, FileReport, Row, Table, in_blocks
from wordchain_db.readers.text import Text
from wordchain_db.reporting import quoted, some_of

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
PREAMBLE = re.compile(r"\A(\s*(//|#|```).*\n)*\s*")  # as JSON is pasted from a page or a program
OPENING = re.compile(r"""\[\s*(["'\[\]{]|[-\d.]+\s*,|null|true|false|//)|\{\s*(["'}]|//)""")
YAML_NAME = re.compile(r"\.ya?ml(\.\w+)?$", re.IGNORECASE)
YAML_OPENING = re.compile(r"(---\n)?(- [a-z_]+: .*\n  [a-z_]+:|([a-z_]+: .*\n+)*[a-z_]\w*:\n+( *- | +[a-z_]\w*:))")
NAMING = re.compile(r"""(\w{1,50})"?(?:: ?\S+|\[\])? *(?:=|(?<=default))[^"{\n]{0,40}?(?=[\[{]\s*["\[{])""")
# What JavaScript, Python and their like write otherwise than JSON does.
FOREIGN = re.compile(
    rf"(?P<string>{STRING})(?P<split>\.split\(.{{0,4}}\))?|(?P<list>[({{](\s*(?:{STRING})\s*,)+\s*(?:{STRING})?\s*[)}}])"
    r"|(?P<key>\b\w+(?=:\s))|(?://|#).*|/\*(?s:.*?)\*/|,(?=\s*(?://.*\s*)*[\]}])"
)

FEW = 50  # more keys than this, if they are words, are not the names of groups
SAMPLE = 1_000


def read(text: Text, choices: Choices, report: FileReport) -> Table | None:
    """Return the table in the text, or None if it is not JSON, YAML or a program with lists in it."""
    head = PREAMBLE.sub("", text.head)
    is_yaml = YAML_NAME.search(report.name) or (YAML_OPENING.match(head) and not report.name.endswith(".md"))
    if choices.format == "yaml" or (is_yaml and not choices.format):
        return _yaml_table(text, choices, report)
    if not (choices.format or OPENING.match(head)):
        is_program = ("=" in head or "export " in head) and NAMING.search(FOREIGN.sub(_in_json, head[:9_999]))
        return _lists_in_program(_whole(text), choices, report) if is_program else None
    first, _, rest = head.partition("\n")
    is_lines = rest.strip(" \n`") and isinstance(_line_value(first), dict | list)
    if choices.format == "jsonl" or (is_lines and not choices.format):
        lines = (line for block in text.blocks() for line in block.split("\n") if line.strip())
        return rows_of(map(_line_value, lines), "JSON Lines")
    if len(text.data) > limits.LONGEST_LINE and len(set(re.findall(r'"[^\W\d_]+"', head))) < 20 and not choices.format:
        message = Message("no words found at the start of its JSON.")  # before the time and memory go on parsing it
        raise UnreadableFile(message.advise("If they come later, use {}.", Option("format", "json")))
    source = PREAMBLE.sub("", _whole(text)).rstrip().removesuffix("```")
    try:
        return table_in(_parse(source), "JSON", choices.column, report)
    except ValueError as error:
        with suppress(ValueError):
            return table_in(_parse(FOREIGN.sub(_in_json, source)), "JSON", choices.column, report)
        message = Message(
            "its JSON is broken ({reason}). Mend it, or try {}.", Option("format", "text"), reason=str(error)
        )
        raise UnreadableFile(message) from error


def _yaml_table(text: Text, choices: Choices, report: FileReport) -> Table | None:
    """Build the value from the parser's events, so that `no` and `null` stay words and no alias can multiply it."""
    import yaml

    limits.require_within(len(text.data), limits.MOST_YAML_BYTES, "bytes of YAML")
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
        fault = Message("its YAML is broken ({reason}).", reason=" ".join(str(error).split()))
        if choices.format or YAML_NAME.search(report.name):
            raise UnreadableFile(fault.advise("Mend it, or try {}.", Option("format", "text"))) from error
        return None
    documents = [document for document in levels[0] if isinstance(document, dict | list)]
    return as_lines(table_in(_flattened(documents), "YAML", choices.column, report), report) if documents else None


def _yaml_mapping(items: list[Any]) -> dict[str, Any]:
    """Pair keys with values. People leave the brackets off their lists, as in `kitchen: spoon, fork, plate`."""
    mapping = dict(zip(map(_cell, items[::2]), items[1::2], strict=True))
    texts = {key: text for key, text in islice(mapping.items(), FEW) if isinstance(text, str) and not describes(key)}
    lists = {key: items_in(text) for key, text in texts.items() if text.count(",") > 1 and is_list(text)}
    return mapping | lists if len(lists) > max(1, len(texts) / 2) and len(mapping) <= FEW else mapping


def _whole(text: Text) -> str:
    most_bytes = limits.MOST_JSON_BYTES // (4 if b"\xf0\x9f" in text.data else 1)  # one emoji widens all of a str
    limits.require_within(len(text.data), most_bytes, "bytes of JSON")
    limits.require_within(sum(map(text.data.count, b",:[{")), limits.MOST_JSON_VALUES, "JSON keys and values")
    return text.read()


def _lists_in_program(program: str, choices: Choices, report: FileReport) -> Table | None:
    source, lists = FOREIGN.sub(_in_json, program), {}
    for assignment in NAMING.finditer(source):
        with suppress(ValueError, RecursionError):
            lists[assignment[1]] = json.JSONDecoder().raw_decode(source, assignment.end())[0]
    if lists and len(str(lists)) < len(source) / 10:
        report.notes.append(Message("Warning: it is mostly code, and only {} was read.", some_of(lists)))
    return table_in(lists, "a program", choices.column, report) if lists else None


def _in_json(found: re.Match[str]) -> str:
    text = found[0]
    if found["list"]:
        return FOREIGN.sub(_in_json, f"[{text[1:-1]}]")
    if found["split"]:
        return json.dumps(items_in(found["string"][1:-1]))
    if text.startswith("'"):
        return json.dumps(text[1:-1].replace("\\'", "'"))
    return text if found["string"] else json.dumps(text) if found["key"] else ""


def _parse(source: str) -> Any:
    with suppress(RecursionError):
        level = [content := json.loads(source, parse_constant=lambda name: None, strict=False)]
        for _ in range(limits.DEEPEST_NESTING + 1):
            if not (level := [item for item in level if isinstance(item, dict | list)]):
                return content
            level = list(chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level))
    raise UnreadableFile(
        Message("it is past the limit of {limit} levels of JSON nesting.", limit=limits.DEEPEST_NESTING)
    )


def _line_value(line: str) -> Any:
    """A broken line is passed on as damaged text, to be skipped and reported."""
    try:
        return _parse(line.rstrip().removesuffix(","))
    except ValueError:
        return f"{line}\ufffd"


def table_in(value: Any, shape: str, named: tuple[str, ...], report: FileReport) -> Table:
    """Open wrappers and groups, level by level, until what is left are the entries. `named` keys are preferred."""
    items: list[Any] = _flattened([value])
    opened: list[str] = []
    while True:
        is_keyed = set(map(type, items)) == {dict} and not _are_records(items)
        if is_keyed:
            whole = items[0] if len(items) == 1 else dict(chain.from_iterable(map(dict.items, items)))
            items = _records_in(whole, named) or [whole]
            is_keyed = items[0] is whole
        if keys := _groups(objects := [item for item in items[:SAMPLE] if isinstance(item, dict)], named):
            report.left += [quoted(key) for key in _keys(items) if key not in keys]
            if len(groups := dict.fromkeys(_groups(objects, ()) + keys)) > 1:
                report.columns |= {key: key in keys for key in groups}
            opened += keys
            items = _flattened(item[key] for item in items if isinstance(item, dict) for key in keys if key in item)
        elif items and all(isinstance(item, list) and item and isinstance(item[0], dict | list) for item in items):
            items = _flattened(items)
        else:
            shape += f" under {some_of(map(quoted, opened))}" if opened else ""
            table = rows_of(map(list, whole.items()) if is_keyed else items, shape)
            table.opened, table.keyed, table.header = opened, is_keyed, [] if is_keyed else table.header
            return table


def rows_of(values: Iterable[Any], shape: str) -> Table:
    """Make a table in which objects are rows under their keys, arrays are rows, and anything else is a row of one."""
    values = iter(values)
    head = list(islice(values, SAMPLE))
    keys = _keys(head)
    main = max(keys, key=lambda key: sureness(key, "surely_words", "words"), default="")

    def row(value: Any) -> Row:
        if keys:
            return _row(map((value if isinstance(value, dict) else {main: value}).get, keys))
        return _row(value if isinstance(value, list) else [value])

    header = None if not keys and any(isinstance(value, list) for value in head) else keys
    return Table(shape, in_blocks(map(row, chain(head, values))), header, literal=True)


def _groups(objects: list[dict[str, Any]], named: tuple[str, ...]) -> list[str]:
    """Return the keys under which these objects keep lists of entries, or none if they are entries themselves."""
    fields = {key: value for item in objects for key, value in islice(item.items(), SAMPLE) if value}
    inner = [key for key, value in fields.items() if isinstance(value, dict | list)]
    holding = [key for key in inner if _has_words(fields[key]) or (key == "words" and len(fields) <= FEW)]
    if fields.keys() & named:
        return [key for key in inner if key in named]
    if len(fields) > FEW:
        return list(objects[0]) if len(holding) > len(fields) / 2 and not mostly(fields, holds_word) else []
    if any(sureness(key, "surely_words") for key in fields if key not in inner):
        return []
    if any(sureness(key, "wrappers") for key in holding):
        return [key for key in holding if sureness(key, "wrappers") or mentions(key, "more_words")]
    if "term" in fields and fields.keys() & {"definition", "meaning"}:  # alone, a term may be a part of the year
        return []
    deep = [key for key in holding if _is_deep(fields[key])]
    likely = [key for key in holding if key in deep or not describes(key)]
    if len(objects) > 1:
        return deep if len(objects) > FEW else likely
    are_senses = len(inner) == len(fields) > 2 * len(holding)
    return [] if are_senses or any(map(str.isdecimal, named)) else likely or holding


def _has_words(value: Any) -> bool:
    """Say whether there are words in it, and not only sentences, figures or the names of fields."""
    if isinstance(value, list):
        return not mostly(some := sample(value, 20), lambda item: not _has_words(item)) or is_list(_cell(some))
    if isinstance(value, dict):
        fields = sample(list(islice(value.items(), SAMPLE)), 20)
        is_keyed = mostly(fields, lambda field: holds_word(field[0]) and not is_known(field[0]))
        if is_keyed or any(sureness(key, "surely_words", "words") and holds_entry(_cell(item)) for key, item in fields):
            return True
        return any(_has_words(item) for key, item in fields if not (describes(key) and type(item) is str))
    return isinstance(value, str) and (holds_word(value) or is_list(value)) and not (value.islower() and is_tag(value))


def _are_records(items: list[Any]) -> bool:
    """Say whether these are objects whose keys name fields: the keys come again, or one of them names a word."""
    fields = [field for item in items[:FEW] if isinstance(item, dict) for field in islice(item.items(), FEW)]
    named = (sureness(key, "surely_words") and isinstance(item, str) and _has_words(item) for key, item in fields)
    return len(dict(fields)) < len(fields) * 0.75 or (len(fields) < FEW and any(named))


def _records_in(whole: dict[str, Any], named: tuple[str, ...]) -> list[dict[str, Any]]:
    """Return the records of an object that is written column by column, as by pandas, or has one under each key."""
    values = list(whole.values())
    if len(whole) <= FEW and names_columns(list(whole)) and set(map(type, values)) <= {dict, list}:
        columns = [list(column.values()) if isinstance(column, dict) else column for column in values]
        if len(set(map(len, columns))) == 1 and not any(map(_is_deep, columns)):
            return [dict(zip(whole, row, strict=True)) for row in zip(*columns, strict=True)]
    are_records = set(map(type, values)) == {dict} and _are_records(values) and not whole.keys() & named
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
    """A list is written out, and an object gives its meanings. JSON's null and true are not the words null and true."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if sureness(key, "meanings")]
    if isinstance(value, list):
        return "; ".join(filter(None, _row(value)))
    return str(value) if type(value) in (str, int, float) else ""
