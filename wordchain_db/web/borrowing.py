"""The public API over one of Datasette's own read-only connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from wordchain_db import Dictionary, UnknownDictionary, WordDatabase


@lru_cache(maxsize=32)
def database_on(connection: sqlite3.Connection, own_meanings: bool = True) -> WordDatabase:
    """Kept from request to request with what it has looked up, and so apart for those who may see less."""
    return WordDatabase(connection)


@contextmanager
def borrowed(connection: sqlite3.Connection, *, own_meanings: bool) -> Iterator[WordDatabase]:
    """The database. Without `own_meanings`, SQLite itself reads that table as empty, whatever a view asks."""
    if own_meanings:
        yield database_on(connection)
        return
    connection.set_authorizer(_all_but_meanings)
    try:
        yield database_on(connection, own_meanings)
    finally:
        connection.set_authorizer(_all_but_meanings)  # setting one voids the compiled statements; removing it does not
        connection.set_authorizer(None)


def dictionary_in(database: WordDatabase, name: str | None) -> Dictionary:
    """The dictionary of this name, which is never taken for a file. With no name, the usual one or else any."""
    try:
        return database.dictionary(name or None, files=False)
    except UnknownDictionary:
        if name or not (others := database.dictionaries()):
            raise
        return others[0]


def _all_but_meanings(action: int, table: str | None, *_: str | None) -> int:
    return sqlite3.SQLITE_IGNORE if (action, table) == (sqlite3.SQLITE_READ, "meanings") else sqlite3.SQLITE_OK
