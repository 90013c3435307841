"""Rebuilding all but `words` and `dictionaries`, from which nothing is ever removed."""

import sqlite3
from contextlib import closing

from wordchain_db.store import bulk, cache, catalog
from wordchain_db.store.connection import Store
from wordchain_db.store.patterns import add_patterns
from wordchain_db.store.schema import apply_migrations
from wordchain_db.words import LONGEST_WORD

SOURCE_TABLES = {"dictionaries", "words", "_sqlite_migrations"}
SCHEMA = "select name, type, sql from sqlite_master where sql is not null and name not like 'sqlite%' order by rowid"
UNLISTED_DICTIONARIES = "select distinct dictionary from words except select name from dictionaries"


def expected_schema() -> list[tuple[str, str, str]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        apply_migrations(connection)
        return connection.execute(SCHEMA).fetchall()


def rebuild(store: Store) -> None:
    with store.writing():
        for name, kind, sql in expected_schema():
            actual = store.value("select sql from sqlite_master where name = ?", [name])
            if actual != sql and name not in SOURCE_TABLES and kind != "index":
                store.execute(f"drop {kind} if exists {name}")
                store.execute(sql)
        for table in "_bulk_write", "_positions", "patterns":
            store.execute(f"delete from {table}")
        store.connection.executemany("insert into _positions values (?)", zip(range(1, LONGEST_WORD + 1)))
        store.execute(f"insert into dictionaries (name) {UNLISTED_DICTIONARIES}")
        add_patterns(store, "select distinct word from words order by word", {})
        cache.clear(store)
        for record in catalog.records(store):
            bulk.revise(store, record.name)
