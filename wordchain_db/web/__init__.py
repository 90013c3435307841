"""Datasette plugin with solver, maker and game pages for any open wcdb database.

Every Datasette in this environment loads this module, so each hook imports only what it needs.
"""

import sqlite3
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any

from datasette import hookimpl

from wordchain_db.web import access, browsing, responding, sql_functions

ROUTES = {
    r"^/-/wordchain/?$": "routes.solve_page",
    r"^/-/wordchain\.json$": "routes.solve_json",
    r"^/-/wordchain\.csv$": "routes.solve_csv",
    r"^/-/wordchain\.svg$": "routes.solve_svg",
    r"^/-/wordchain/play$": "play.play_page",
    r"^/-/wordchain/make/?$": "routes.make_page",
    r"^/-/wordchain/make\.json$": "routes.make_json",
    r"^/-/wordchain/make/(?P<name>[^/]+)$": "routes.make_file",
    r"^/-/wordchain/check\.json$": "routes.check_json",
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

    if access.is_wordchain(conn):
        sql_functions.register(conn, access.seconds_allowed(datasette))


@hookimpl
def startup(datasette: Any) -> Awaitable[None]:

    return browsing.describe_databases(datasette)


@hookimpl
def menu_links(datasette: Any, actor: Any) -> Awaitable[list[dict[str, str]]]:

    return browsing.links(datasette, actor)


@hookimpl
def extra_template_vars(datasette: Any, request: Any, view_name: str, database: str, table: str) -> Any:

    if view_name == "index" and hasattr(datasette, "metadata"):  # Datasette 0.65 only
        return browsing.home_variables(datasette, request.actor)
    if browsing.shows_recipe(datasette, database, request):
        return browsing.recipe_variables(datasette, database, request)
    is_slow = view_name == "table" and browsing.is_slow_to_sort(datasette, database, table, request)
    return browsing.WITHOUT_SORTING if is_slow else None


@hookimpl
def extra_css_urls(datasette: Any, request: Any, database: str | None) -> list[str]:

    style = datasette.urls.static_plugins("wordchain-db", "recipes.css")
    return [style] if browsing.shows_recipe(datasette, database, request) else []


@hookimpl
def filters_from_request(datasette: Any, request: Any, database: str, table: str) -> Any:

    browsing.refuse_slow_sort(datasette, database, table, request)
    return browsing.filters(datasette, database, table, request)


@hookimpl
def handle_exception(datasette: Any, request: Any, exception: Exception) -> Any:

    is_ours = access.was_cut_short(exception) and any(access.found_databases(datasette).values())
    return responding.cut_short_response(request) if is_ours else None


@hookimpl(optionalhook=True)  # Datasette 1.0 only
def top_homepage(datasette: Any, request: Any) -> Awaitable[str]:

    return browsing.home_links(datasette, request.actor)


@hookimpl(optionalhook=True)  # Datasette 1.0 only
def permission_resources_sql(datasette: Any, actor: Any, action: str) -> Awaitable[Any] | None:

    return browsing.recipes_refused(datasette, actor) if action == "view-query" else None


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def canned_queries(datasette: Any, database: str) -> Awaitable[dict[str, dict[str, object]]]:

    return browsing.stored_queries(datasette, database)


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def permission_allowed(datasette: Any, actor: Any, action: str, resource: Any) -> Awaitable[bool | None] | None:

    return browsing.refuse_recipe(datasette, actor, *resource) if action == "view-query" else None


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def skip_csrf(scope: dict[str, Any]) -> bool:
    """Exempt the maker from CSRF checks. It posts only because a request may hold a file, and changes nothing."""
    return bool(scope["path"].endswith("/-/wordchain/make.json"))


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def get_metadata(datasette: Any) -> dict[str, Any]:

    return browsing.metadata(datasette)
