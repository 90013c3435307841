"""Telling a wcdb database from any other file, and bringing it up to date."""

import os
import sqlite3
from contextlib import suppress
from importlib import import_module

from wordchain_db.errors import DatabaseError, ReadOnlyDatabase
from wordchain_db.reporting import Reporter
from wordchain_db.store.connection import FORMAT_VERSION, Store

APPLICATION_ID = 0x57434442  # "WCDB"


def open_store(path: str, reporter: Reporter) -> Store:
    """The database at this path, ready for use. An empty path gives a temporary one."""
    store = Store.connect(path, reporter)
    try:
        prepare(store)
    except BaseException:
        store.close()
        raise
    return store


def prepare(store: Store) -> None:
    """Create or migrate the schema if that is due. Refuse, untouched, a file that is not ours to change."""
    with store.reading():
        marks = store.value("pragma application_id"), store.value("pragma user_version")
        if marks == (APPLICATION_ID, FORMAT_VERSION):
            return
        version = _version_of_own_file(store, *marks)
    if version == FORMAT_VERSION:
        # A copy restored from a dump has lost its marks. It works without them, but opens faster with them.
        with suppress(ReadOnlyDatabase), store.writing():
            _mark(store)
        return
    with store.writing():  # taken first, so that of several first runs one migrates and the rest wait
        created = not migrations_applied(store.connection)
        apply_migrations(store.connection)
        _mark(store)
    if created and os.path.isabs(store.path):
        store.reporter.note(f"Created the database {store.path}")


def migrations_applied(connection: sqlite3.Connection) -> int:
    """The format version by the record of migrations: 0 unless this is a wcdb database."""
    columns = {row[1] for row in connection.execute("pragma table_info(_sqlite_migrations)")}
    if "migration_set" not in columns:
        return 0
    sql = "select count(*) from _sqlite_migrations where migration_set = 'wordchain_db'"
    return int(connection.execute(sql).fetchone()[0])


def apply_migrations(connection: sqlite3.Connection) -> None:
    import sqlite_utils  # slow to load, so only when a migration is due

    migrations: sqlite_utils.Migrations = import_module("wordchain_db.migrations.migrations").migrations
    migrations.apply(sqlite_utils.Database(connection, recursive_triggers=False, execute_plugins=False))


def _version_of_own_file(store: Store, application_id: int, user_version: int) -> int:
    applied = migrations_applied(store.connection)
    if application_id == APPLICATION_ID or (applied and not application_id):
        store.refuse_newer(max(applied, user_version))
        return applied
    tables = store.value("select count(*) from sqlite_master where tbl_name <> '_sqlite_migrations'")
    one_byte = os.path.isfile(store.path) and os.path.getsize(store.path) == 1  # SQLite takes it for empty
    if application_id or user_version or tables or one_byte:
        raise DatabaseError(f"{store.path} is not a wcdb database, so it was left alone. Name another with --db.")
    return 0


def _mark(store: Store) -> None:
    store.execute(f"pragma application_id = {APPLICATION_ID}")
    store.execute(f"pragma user_version = {FORMAT_VERSION}")
