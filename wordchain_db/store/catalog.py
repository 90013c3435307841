"""Which dictionaries there are. Call these inside a transaction."""

from typing import NamedTuple

from wordchain_db.errors import UnknownDictionary
from wordchain_db.reporting import listed, quoted
from wordchain_db.store.connection import Store

DEFAULT = "default"
BUILT_IN = "english"
RECORDS = "select name, source, origin, stamp, revision from dictionaries"


class Record(NamedTuple):
    """A row of `dictionaries`."""

    name: str
    source: str | None
    origin: str | None
    stamp: str | None
    revision: str


def storable(text: str) -> str:
    """A path or a name with any bytes that are not UTF-8 spelled out, since SQLite cannot hold them."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def find(store: Store, name: str) -> Record | None:
    row = store.execute(f"{RECORDS} where name = ?", [storable(name)]).fetchone()
    return Record(*row) if row else None


def require(store: Store, name: str) -> Record:
    record = find(store, name)
    if record is None:
        raise unknown(store, name)
    return record


def records(store: Store) -> list[Record]:
    return [Record(*row) for row in store.execute(f"{RECORDS} order by name")]


def holding(store: Store, word: str) -> str | None:
    """The first dictionary that has the word."""
    sql = "select min(name) from dictionaries cross join words where dictionary = name and word = ?"
    name: str | None = store.value(sql, [word])
    return name


def unknown(store: Store, name: str, kind: str = "dictionary") -> UnknownDictionary:
    """The error for a name that is not there, which lists those that are."""
    known = {record.name for record in records(store)} | (set() if store.read_only else {BUILT_IN})
    choices = listed(map(repr, sorted(known)), "or") if known else "another database"
    return UnknownDictionary(f"There is no {kind} called {quoted(name, 200)}. Choose {choices}.")
