"""Detection of wcdb databases in Datasette, permission checks and connection borrowing."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from datasette import Forbidden

from wordchain_db import Message, WordDatabase
from wordchain_db.maker import REPORTER

CUT_SHORT = Message("A write to the database was cut short, and this server may only read.").advise(
    "To roll it back, its owner must open the file once with write access: any wcdb command on it does that."
)


def is_wordchain(connection: sqlite3.Connection) -> bool:
    """Return whether a connection is to a wcdb database."""
    try:
        return WordDatabase.recognises(connection)
    except sqlite3.OperationalError as error:  # a locked file may still be a wcdb database
        if was_cut_short(error):
            error.add_note(CUT_SHORT)  # for the traceback of a Datasette that cannot start
        raise
    except sqlite3.DatabaseError:
        return False


def was_cut_short(error: BaseException | None) -> bool:
    """Return whether a killed writer left a journal, which a read-only connection cannot roll back."""
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY_ROLLBACK


def seconds_allowed(datasette: Any) -> float:
    return float(datasette.setting("sql_time_limit_ms")) / 1000


def found_databases(datasette: Any) -> dict[str, bool]:
    """Return, for each database checked so far, whether it is a wcdb database."""
    found: dict[str, bool] = vars(datasette).setdefault("_wordchain_databases", {})
    return found


async def wordchain_databases(datasette: Any) -> list[str]:
    found = found_databases(datasette)
    for name, database in list(datasette.databases.items()):
        if name not in found:
            found[name] = name != "_internal" and await database.execute_fn(is_wordchain)
    return [name for name in datasette.databases if found.get(name)]


async def may_read(datasette: Any, actor: Any, database: str, table: str = "words") -> bool:
    """Return whether the actor may view a table, whose content the plugin's pages expose."""
    if hasattr(datasette, "allowed"):
        from datasette.resources import TableResource

        resource = TableResource(database=database, table=table)
        return bool(await datasette.allowed(action="view-table", resource=resource, actor=actor))
    try:
        needed = [("view-table", (database, table)), ("view-database", database), "view-instance"]
        await datasette.ensure_permissions(actor, needed)
    except Forbidden:
        return False
    return True


async def first_readable(datasette: Any, actor: Any) -> str | None:
    """Return the name of the first wcdb database that the actor may read, or None."""
    for name in await wordchain_databases(datasette):
        if await may_read(datasette, actor, name):
            return name
    return None


@lru_cache(maxsize=32)
def database_on(connection: sqlite3.Connection, own_meanings: bool = True) -> WordDatabase:
    """Return the WordDatabase for a connection, cached between requests along with its lookups.

    `own_meanings` is only part of the cache key, so that actors who may see less get a separate instance.
    """
    return WordDatabase(connection, reporter=REPORTER)


@contextmanager
def borrowed(connection: sqlite3.Connection, *, own_meanings: bool) -> Iterator[WordDatabase]:
    """Yield the connection's WordDatabase.

    Without `own_meanings`, SQLite itself reads the meanings table as empty, whatever a view asks for.
    """
    if own_meanings:
        yield database_on(connection)
        return
    connection.set_authorizer(_all_but_meanings)
    try:
        yield database_on(connection, own_meanings)
    finally:
        # Setting an authorizer invalidates the prepared statements, but removing one does not.
        connection.set_authorizer(_all_but_meanings)
        connection.set_authorizer(None)


def _all_but_meanings(action: int, table: str | None, *_: str | None) -> int:
    return sqlite3.SQLITE_IGNORE if (action, table) == (sqlite3.SQLITE_READ, "meanings") else sqlite3.SQLITE_OK
