"""How a request reaches a wcdb database: which one, with what permission, in what time, and what if it cannot."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from datasette import Forbidden, NotFound
from datasette.utils import sqlite_timelimit
from datasette.views.base import DatasetteError

from wordchain_db import (
    Call,
    ChainOptions,
    DatabaseError,
    GaveUp,
    Message,
    Option,
    WordchainError,
    WordDatabase,
    Wording,
    specs_of,
)
from wordchain_db.maker import REPORTER

PRIVATE = {"Cache-Control": "private, no-cache"}  # what may be seen depends on who asks
MIN_SHARE = 0.1  # of the time limit, which a request gets however long it has waited
BUSY = "The server is busy: this question waited {waited:.2g} s behind others, and the time limit is {seconds:g} s."
TRY_AGAIN = "Try again in a moment."
CUT_SHORT = Message("A write to the database was cut short, and this server may only read.").advise(
    "To roll it back, its owner must open the file once with write access: any wcdb command on it does that."
)

CHAIN_OPTIONS = {name: spec for name, spec in specs_of(ChainOptions).items() if spec.label}

Result = TypeVar("Result")


class QueryWording(Wording):
    """Wording that names options as query keys and omits advice that a visitor cannot follow."""

    def __init__(self, keys: Collection[str]) -> None:
        self.keys = keys

    def option(self, option: Option) -> str | None:
        if option.name not in self.keys:
            return None
        return option.name if option.value is None else f"{option.name}={option.value}"

    def call(self, call: Call) -> None:
        return None


QUERY = QueryWording({*CHAIN_OPTIONS, "dictionary", "length", "count", "meanings"})


class Unavailable(WordchainError):
    """Temporary failure of a valid request, which may be retried."""


def with_headers(response: Any) -> Any:
    """Return the response marked as private and, if the server is only busy, as worth asking for again."""
    response.headers.update(PRIVATE | ({"Retry-After": "2"} if response.status == 503 else {}))
    return response


def status_of(error: WordchainError) -> int:
    return 503 if isinstance(error, DatabaseError | Unavailable) else 400


async def chosen_database(datasette: Any, request: Any) -> str:
    """Return the wcdb database that the request names, or else the first that its actor may read."""
    wanted = request.args.get("database")
    try:
        names = await wordchain_databases(datasette)
        if name := await first_readable(datasette, request.actor, wanted):
            return name
    except sqlite3.OperationalError as error:
        raise DatasetteError(_why_unreadable(error), status=503) from error
    if names:  # do not reveal whether a private database has that name
        raise Forbidden("There is no such word database that you may read.")
    raise NotFound("This Datasette has no wcdb database open.")


async def within_limit(datasette: Any, request: Any, database: str, work: Callable[[WordDatabase], Result]) -> Result:
    """Run `work` in one of Datasette's threads, under the time limit.

    A long wait for a thread counts against the limit, so that a queue drains.
    """

    def run(connection: sqlite3.Connection) -> Result:
        waited = monotonic() - queued
        allowed = limit if waited < limit * MIN_SHARE else max(limit - waited, limit * MIN_SHARE)
        try:
            with (
                borrowed(connection, own_meanings=own_meanings) as words,
                words.time_limit(allowed),
                sqlite_timelimit(connection, allowed * 1000),
            ):
                return work(words)
        except GaveUp as error:
            if allowed < limit and "seconds" in error.facts:
                raise Unavailable(Message(BUSY, waited=waited, seconds=limit).advise(TRY_AGAIN)) from error
            raise

    limit = seconds_allowed(datasette)
    try:
        own_meanings = await may_read(datasette, request.actor, database, "meanings")
        queued = monotonic()
        result: Result = await datasette.get_database(database).execute_fn(run)
    except sqlite3.OperationalError as error:  # while Datasette prepared a new connection
        raise Unavailable(_why_unreadable(error)) from error
    except WordchainError as error:
        if was_cut_short(error.__cause__):
            raise Unavailable(CUT_SHORT) from error
        raise
    return result


def _why_unreadable(error: sqlite3.OperationalError) -> Message:
    return CUT_SHORT if was_cut_short(error) else Message("The words are being changed.").advise(TRY_AGAIN)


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
        from datasette.resources import TableResource  # Datasette 1.0 only

        resource = TableResource(database=database, table=table)
        return bool(await datasette.allowed(action="view-table", resource=resource, actor=actor))
    try:
        needed = [("view-table", (database, table)), ("view-database", database), "view-instance"]
        await datasette.ensure_permissions(actor, needed)
    except Forbidden:
        return False
    return True


async def first_readable(datasette: Any, actor: Any, wanted: str | None = None) -> str | None:
    """Return the first wcdb database that the actor may read, and that has the name `wanted` if one is given."""
    for name in await wordchain_databases(datasette):
        if (not wanted or wanted == name) and await may_read(datasette, actor, name):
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
