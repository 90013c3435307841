"""`wcdb serve`: Datasette over one database, in this process.

The limits on rows and time that suit a page would cut an export short. So a second Datasette over the same file, with
its own limits and threads, answers the exports.
"""

import asyncio
import os
import re
import socket
import sqlite3
from typing import Any
from urllib.parse import parse_qs, quote

import uvicorn
from datasette import Response
from datasette.app import Datasette
from datasette.database import Database, QueryInterrupted
from datasette.views.base import DatasetteError

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option
from wordchain_db.web.recipes import RECIPES

MAX_ROWS = 1_000_000  # limit for a query, whose rows are all held in memory; page size for a table
SECONDS = 30
EXPORT_SETTINGS = {
    "max_returned_rows": MAX_ROWS,
    "default_page_size": MAX_ROWS,
    "max_csv_mb": 2_000,
    "sql_time_limit_ms": SECONDS * 1000,
}
BARE_SHAPES = "array", "arrayfirst", "object"
CHUNK_BYTES = 65_536
EXPORT_ADVICE = 'Ask for fewer rows, or run the SQL with no limit: sqlite3 -csv -header "$(wcdb path)" "select ..."'

HOST = "127.0.0.1"
OWN_NAME = re.compile(rb"(127\.0\.0\.1|\[::1\]|localhost\.?)(:\d+)?", re.IGNORECASE)
SECONDS_TO_FINISH = 2  # at shutdown, which a long export must not delay
SETTINGS = {
    "suggest_facets": False,  # to suggest them, Datasette 0.65 counts the whole neighbours view
    "sql_time_limit_ms": 10_000,  # a year's game must fit on a slow laptop, and only this machine can ask
}


def beside(pages: Any, exports: Any) -> Any:
    """Return an ASGI application that routes export requests to `exports` and all others to `pages`."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http" or not _is_export(scope["path"], query := parse_qs(scope["query_string"].decode())):
            await pages(scope, receive, send)
        elif _asks_for_one_page(query):
            await exports(scope, receive, _in_chunks(send))
        else:
            whole = scope | {"query_string": scope["query_string"] + b"&_stream=on"}
            await exports(whole, receive, _in_chunks(_refusing_a_first_page(send)))

    return application


def _not_whole(cause: str) -> Exception:
    error: Exception = DatasetteError(f"This export is not whole: {cause}", title="Not exported", status=400)
    return error


def _is_export(path: str, query: dict[str, list[str]]) -> bool:
    """Return whether a request is for any CSV, a query's JSON, or a table's JSON in a shape with no next link."""
    name, _, ending = path.rpartition("/")[2].rpartition(".")
    if ending == "json" and (name in RECIPES or "sql" in query):
        return "/-/" not in path.removesuffix("/-/query.json")
    is_bare = query.get("_shape", [""])[0] in BARE_SHAPES and not _asks_for_one_page(query)
    return not path.startswith("/-/") and (ending == "csv" or (ending == "json" and is_bare))


def _asks_for_one_page(query: dict[str, list[str]]) -> bool:
    return "_next" in query or query.get("_size", ["max"]) != ["max"]


def _refusing_a_first_page(send: Any) -> Any:
    """Wrap `send` to replace a paginated response with an error.

    JSON is not streamed, so for a table past the limit Datasette would send one page and say so only in a header.
    """
    is_refused = False

    async def send_if_whole(message: dict[str, Any]) -> None:
        nonlocal is_refused
        if any(name == b"link" and b'rel="next"' in value for name, value in message.get("headers", ())):
            is_refused = True
            error = "This export is not whole: it has too many rows for JSON. Filter it, or take the CSV."
            await Response.json({"ok": False, "error": error}, status=400).asgi_send(send)
        if not is_refused:
            await send(message)

    return send_if_whole


def _in_chunks(send: Any) -> Any:
    """Wrap `send` to batch rows and yield to the event loop between batches.

    Datasette sends each row separately, and blocks other requests until the last.
    """
    waiting = bytearray()

    async def send_chunks(message: dict[str, Any]) -> None:
        if message["type"] != "http.response.body":
            await send(message)
            return
        waiting.extend(message.get("body", b""))
        if len(waiting) >= CHUNK_BYTES or not message.get("more_body"):
            await send(message | {"body": bytes(waiting)})
            waiting.clear()
            await asyncio.sleep(0)

    return send_chunks


class RecoveringDatabase(Database):
    """Database whose connections can roll back a killed writer's journal, but run no edits.

    Datasette's own read-only connections cannot roll it back.
    """

    has_whole_exports = True

    def connect(self, write: bool = False) -> sqlite3.Connection:
        # Every slash is escaped, or SQLite would take the server of a Windows network path for a host, and refuse it.
        address = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        connection = sqlite3.connect(address, uri=True, check_same_thread=False)
        connection.execute(f"pragma query_only = {not write}")
        return connection


class ExportedDatabase(RecoveringDatabase):
    """Database that raises an error instead of truncating an export.

    Datasette shows the error in place of the export or, if that has begun, as its last line.
    """

    async def execute(self, sql: str, params: Any = None, truncate: bool = False, **options: Any) -> Any:
        if not truncate:  # one of Datasette's schema queries
            return await super().execute(sql, params, **options)
        try:
            results = await super().execute(sql, params, truncate, **options)
        except QueryInterrupted as error:
            raise _not_whole(f"it reached the time limit. {EXPORT_ADVICE}") from error
        except sqlite3.DatabaseError as error:
            raise _not_whole(f"{error}.") from error
        if results.truncated:
            raise _not_whole(f"it has more than {self.ds.max_returned_rows:,} rows. {EXPORT_ADVICE}")
        return results


def run(path: str, listener: socket.socket) -> None:
    """Serve the database at `path` on a listening socket until interrupted."""
    pages = _app(RecoveringDatabase, path, SETTINGS)
    exports = _app(ExportedDatabase, path, SETTINGS | EXPORT_SETTINGS)
    app = for_this_machine(beside(pages, exports))
    config = uvicorn.Config(app, log_level="warning", lifespan="on", timeout_graceful_shutdown=SECONDS_TO_FINISH)
    uvicorn.Server(config).run([listener])


def for_this_machine(app: Any) -> Any:
    """Wrap an ASGI application to refuse requests for any other host.

    Otherwise a web page could point its own name at this machine and read the response (DNS rebinding).
    """

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        host = dict(scope.get("headers", ())).get(b"host", b"")
        if scope["type"] == "lifespan" or OWN_NAME.fullmatch(host):
            await app(scope, receive, send)
        else:
            await Response.text(f"wcdb serve answers only at {HOST} or localhost.", status=421).asgi_send(send)

    return guarded


def listening(port: int) -> socket.socket:
    """Return a socket listening on a local port, or raise BadRequest."""
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno or 0).lower() if isinstance(error, OSError) else "there is no such port"
        message = Message("Cannot serve on port {port}: {}.", reason, port=port)
        raise BadRequest(message.advise("Choose another with {}.", Option("port"))) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each answer waits for an acknowledgement
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/-/wordchain"


def _app(kind: type[Database], path: str, settings: dict[str, int]) -> Any:
    datasette = Datasette([path], settings=settings)
    name = datasette.get_database().name
    datasette.remove_database(name)
    datasette.add_database(kind(datasette, path, is_mutable=True), name)
    return datasette.app()
