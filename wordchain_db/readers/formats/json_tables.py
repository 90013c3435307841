"""From a JSON value to rows, through whatever wrappers and groups it has."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from wordchain_db.readers.cells import holds_word, holds_words, is_tag, mostly, sample
from wordchain_db.readers.headings import describes, is_known, mentions, names_columns, sureness
from wordchain_db.readers.table import WIDEST, FileReport, Row, Table, in_blocks
from wordchain_db.reporting import quoted, some_of

FEW = 50  # more keys than this, if they are words, are not the names of groups
SAMPLE = 1_000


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
        if keys := _groups([item for item in items[:SAMPLE] if isinstance(item, dict)], named):
            report.left += [quoted(key) for key in _keys(items) if key not in keys]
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
    """Objects are rows under their keys, arrays are rows as they stand, and anything else is a row of one."""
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
    """The keys under which these objects keep lists of entries, or none if they are entries themselves."""
    fields = {key: value for item in objects for key, value in islice(item.items(), SAMPLE) if value}
    inner = [key for key, value in fields.items() if isinstance(value, dict | list)]
    holding = [key for key in inner if _has_words(fields[key])]
    if fields.keys() & named:
        return [key for key in inner if key in named]
    if len(fields) > FEW:
        return list(objects[0]) if len(holding) > len(fields) / 2 and not mostly(fields, holds_word) else []
    if any(sureness(key, "surely_words") for key in fields if key not in inner):
        return []
    if any(sureness(key, "wrappers") for key in holding):
        return [key for key in holding if sureness(key, "wrappers") or mentions(key, "more_words")]
    deep = [key for key in holding if _is_deep(fields[key])]
    likely = [key for key in holding if key in deep or not describes(key)]
    if len(objects) > 1:
        return deep if len(objects) > FEW else likely
    are_senses = len(inner) == len(fields) > 2 * len(holding)
    return [] if are_senses or any(map(str.isdecimal, named)) else likely or holding


def _has_words(value: Any) -> bool:
    """Whether there are words in it, and not only sentences, figures or the names of fields."""
    if isinstance(value, list):
        return not mostly(sample(value, 20), lambda item: not _has_words(item))
    if isinstance(value, dict):
        fields = sample(list(islice(value.items(), SAMPLE)), 20)
        is_keyed = mostly(fields, lambda field: holds_word(field[0]) and not is_known(field[0]))
        return is_keyed or any(_has_words(item) for key, item in fields if not (describes(key) and type(item) is str))
    return isinstance(value, str) and holds_words(value) and not (value.islower() and is_tag(value))


def _are_records(items: list[Any]) -> bool:
    """Whether these are objects whose keys name fields: the keys come again, or one of them names a word."""
    fields = [field for item in items[:FEW] if isinstance(item, dict) for field in islice(item.items(), FEW)]
    named = (sureness(key, "surely_words") and isinstance(item, str) and _has_words(item) for key, item in fields)
    return len(dict(fields)) < len(fields) * 0.75 or (len(fields) < FEW and any(named))


def _records_in(whole: dict[str, Any], named: tuple[str, ...]) -> list[dict[str, Any]]:
    """The records of an object that is written column by column, as pandas does, or that has one under each key."""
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
    return repr(value) if type(value) in (int, float) else ""
