"""A Datasette plugin: pages to solve and play on, over any wcdb database that Datasette has open.

Every Datasette in this environment loads this module, so each hook imports only what it needs.
"""

import sqlite3
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

from datasette import hookimpl

ROUTES = {
    r"^/-/wordchain/?$": "solving.solve_page",
    r"^/-/wordchain\.json$": "solving.solve_json",
    r"^/-/wordchain/play$": "views.play_page",
    r"^/-/wordchain/check\.json$": "solving.check_json",
}


@hookimpl
def register_routes() -> list[tuple[str, Callable[..., Awaitable[Any]]]]:
    def lazy_view(name: str) -> Callable[..., Awaitable[Any]]:
        async def view(datasette: Any, request: Any) -> Any:
            module, function = name.split(".")
            return await getattr(import_module(f"{__name__}.{module}"), function)(datasette, request)

        return view

    return [(route, lazy_view(name)) for route, name in ROUTES.items()]


@hookimpl
def prepare_connection(conn: sqlite3.Connection, datasette: Any) -> None:
    from wordchain_db.web import access, sql_function

    if access.is_wordchain(conn):
        sql_function.register(conn, access.seconds_allowed(datasette))


@hookimpl
def startup(datasette: Any) -> Awaitable[None]:
    from wordchain_db.web import browsing

    return browsing.describe_databases(datasette)


@hookimpl
def menu_links(datasette: Any, actor: Any) -> Awaitable[list[dict[str, str]]]:
    from wordchain_db.web import browsing

    return browsing.links(datasette, actor)


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def canned_queries(datasette: Any, database: str) -> Awaitable[dict[str, dict[str, str]]]:
    from wordchain_db.web import browsing

    return browsing.stored_queries(datasette, database)


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def permission_allowed(datasette: Any, actor: Any, action: str, resource: Any) -> Awaitable[bool | None] | None:
    from wordchain_db.web import browsing

    return browsing.refuse_recipe(datasette, actor, *resource) if action == "view-query" else None


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def get_metadata(datasette: Any) -> dict[str, Any]:
    from wordchain_db.web import browsing

    return browsing.metadata(datasette)
