"""Finding the list in a JSON document, under whatever wrapper or grouping it has."""

import re
from itertools import chain, islice
from typing import Any

from wordchain_db.readers.entries import holds_word, share
from wordchain_db.readers.header import names_words
from wordchain_db.reporting import quoted

WRAPPER_KEY = re.compile(r"words|word_?list|entries|data|items|results|answers|solutions|list", re.IGNORECASE)
FEW_KEYS = 50
DOUBT = "Warning: its keys, such as {}, and the lists under them could both be the words. The {} were read. {}"


def find_list(content: Any, column: str | None, notes: list[str]) -> tuple[Any, str | None]:
    """A list of entries or an object keyed by word, and `column` unless it was used up in naming a key."""
    while True:
        if isinstance(content, list) and _are_scraps(content):
            content = dict(chain.from_iterable(map(dict.items, content)))
        if not isinstance(content, dict) or (column or "").isdecimal():
            return content, column
        inner = {key: value for key, value in content.items() if isinstance(value, dict | list) and value}
        if rows := _transposed(inner):
            return rows, column
        if column in inner:
            content, column = inner[column], None
        elif (unwrapped := _unwrapped(content, inner, notes)) is None:
            return content, column
        else:
            content = unwrapped


def _unwrapped(content: dict[str, Any], inner: dict[str, Any], notes: list[str]) -> Any:
    """What an object holds if it is only a wrapper or a set of groups, or None if its keys are the words."""
    if not inner:
        return None
    few = len(content) <= FEW_KEYS
    labelled = share(islice(inner, 1000), _is_label) > 0.5
    word_lists = {key: value for key, value in inner.items() if _is_word_list(value)}
    if len(word_lists) >= len(inner if few else content) / 2:
        long = sum(map(len, word_lists.values())) > len(word_lists)
        as_groups = labelled or (few and long)
        if not labelled and not (as_groups and any(map(WRAPPER_KEY.fullmatch, word_lists))):
            way_out = "--column 1 takes the keys." if as_groups else "--format text takes both."
            notes.append(DOUBT.format(quoted(next(iter(word_lists))), "lists" if as_groups else "keys", way_out))
        return list(chain.from_iterable(word_lists.values())) if as_groups else None
    if labelled and all(isinstance(value, list) for value in inner.values()):
        return list(chain.from_iterable(inner.values()))
    if labelled and all(isinstance(value, dict) for value in inner.values()) and not _keys_recur([*inner.values()]):
        return dict(chain.from_iterable(map(dict.items, inner.values())))
    largest = max(inner.values(), key=len)
    rest = sum(map(len, inner.values())) - len(largest) + len(content)
    named = any(WRAPPER_KEY.fullmatch(key) and value is largest for key, value in inner.items())
    return largest if few and (len(largest) > 3 * rest or (named and len(inner) == 1)) else None


def _is_label(key: str) -> bool:
    return len(key) == 1 or not holds_word(key)


def _is_word_list(value: Any) -> bool:
    return isinstance(value, list) and share(value[:100], lambda item: isinstance(item, str) and holds_word(item)) > 0.5


def _keys_recur(objects: list[dict[str, Any]]) -> bool:
    """Whether these are records, whose keys name fields."""
    keys = [key for item in objects[:100] for key in islice(item, 100)]
    return len(set(keys)) < 0.9 * len(keys) or (len(keys) <= 20 and any(map(names_words, keys)))


def _are_scraps(items: list[Any]) -> bool:
    """[{"cat": ...}, {"dog": ...}] is one object in pieces."""
    return bool(items) and all(isinstance(item, dict) for item in items) and not _keys_recur(items)


def _transposed(inner: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that is written column by column, as pandas writes it."""
    if not 2 <= len(inner) <= FEW_KEYS or len(set(map(len, inner.values()))) > 1 or not any(map(names_words, inner)):
        return []
    if any(isinstance(column, dict) and not next(iter(column)).isdecimal() for column in inner.values()):
        return []
    columns = [column.values() if isinstance(column, dict) else column for column in inner.values()]
    return [dict(zip(inner, row, strict=True)) for row in zip(*columns, strict=True)]
