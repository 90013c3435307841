"""Under `serve`, an export is whole or says that it is not.

Datasette has one limit on rows and one on time, and those that suit a page cut an export short. So a second Datasette
over the same file, with limits and threads of its own, answers the exports.
"""

import asyncio
import sqlite3
from typing import Any
from urllib.parse import parse_qs

from datasette import Response
from datasette.database import Database, QueryInterrupted
from datasette.views.base import DatasetteError

from wordchain_db.web.recipes import RECIPES

MOST_ROWS = 1_000_000  # of a query, whose rows are all in memory at once; a table goes on in pages of this many
SECONDS = 30
SETTINGS = {
    "max_returned_rows": MOST_ROWS,
    "default_page_size": MOST_ROWS,
    "max_csv_mb": 2_000,
    "sql_time_limit_ms": SECONDS * 1000,
}
BARE_SHAPES = "array", "arrayfirst", "object"
CHUNK_BYTES = 65_536
WAY_OUT = 'Ask for fewer rows, or run the SQL with no limit: sqlite3 -csv -header "$(wcdb path)" "select ..."'


class WholeOrRefused(Database):
    """Datasette shows the error in place of the export or, if that has begun, as its last line."""

    async def execute(self, sql: str, params: Any = None, truncate: bool = False, **options: Any) -> Any:
        if not truncate:  # one of Datasette's questions about the schema
            return await super().execute(sql, params, **options)
        try:
            results = await super().execute(sql, params, truncate, **options)
        except QueryInterrupted as error:
            raise _not_whole(f"it reached the time limit. {WAY_OUT}") from error
        except sqlite3.DatabaseError as error:
            raise _not_whole(f"{error}.") from error
        if results.truncated:
            raise _not_whole(f"it has more than {self.ds.max_returned_rows:,} rows. {WAY_OUT}")
        return results


def beside(pages: Any, exports: Any) -> Any:
    """Return one ASGI application that gives each request to one of these two."""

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
    """An export is any CSV, a query's JSON, or a table's JSON in a shape that has no place to name a next page."""
    name, _, ending = path.rpartition("/")[2].rpartition(".")
    if ending == "json" and (name in RECIPES or "sql" in query):
        return "/-/" not in path.removesuffix("/-/query.json")
    is_bare = query.get("_shape", [""])[0] in BARE_SHAPES and not _asks_for_one_page(query)
    return not path.startswith("/-/") and (ending == "csv" or (ending == "json" and is_bare))


def _asks_for_one_page(query: dict[str, list[str]]) -> bool:
    return "_next" in query or query.get("_size", ["max"]) != ["max"]


def _refusing_a_first_page(send: Any) -> Any:
    """JSON is not streamed, so of a table past the limit Datasette would send one page, and say so only in a header."""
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
    """Datasette sends each row alone, and lets no other request in until the last."""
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
