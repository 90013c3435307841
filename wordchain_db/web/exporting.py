"""Whole exports under `serve`.

Datasette has one limit on rows and one on time, and those that suit a page cut an export short. So a second Datasette
over the same file, with limits and threads of its own, answers the exports.
"""

import asyncio
import sqlite3
from typing import Any
from urllib.parse import parse_qs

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
    """One ASGI application that gives each request to one of these two."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "http" and _is_export(scope["path"], query := parse_qs(scope["query_string"].decode())):
            await exports(_to_the_last_page(scope, query), receive, _in_chunks(send))
        else:
            await pages(scope, receive, send)

    return application


def _not_whole(cause: str) -> Exception:
    error: Exception = DatasetteError(f"This export is not whole: {cause}", title="Not exported", status=400)
    return error


def _is_export(path: str, query: dict[str, list[str]]) -> bool:
    """Any CSV, and a query's JSON in a shape that has no place to say that it was cut short."""
    name, _, ending = path.rpartition("/")[2].rpartition(".")
    is_bare_json = ending == "json" and query.get("_shape", [""])[0] in ("array", "arrayfirst")
    return not path.startswith("/-/") and (ending == "csv" or (is_bare_json and (name in RECIPES or "sql" in query)))


def _to_the_last_page(scope: dict[str, Any], query: dict[str, list[str]]) -> dict[str, Any]:
    asks_for_one_page = "_next" in query or query.get("_size", ["max"]) != ["max"]
    return scope if asks_for_one_page else scope | {"query_string": scope["query_string"] + b"&_stream=on"}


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
