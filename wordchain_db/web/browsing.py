"""Additions to Datasette's own pages: descriptions, links and a guard against slow sorts."""

from typing import Any

from datasette import Response, hookimpl
from datasette.filters import FilterArguments
from datasette.views.base import DatasetteError
from markupsafe import Markup, escape

from wordchain_db.web import access, recipes

DESCRIPTIONS = {
    "dictionaries": "The word lists in this file, and where each came from.",
    "words": "Each dictionary's words. Rank 1 is the commonest.",
    "meanings": "What a dictionary's own words mean. These win over the built-in English meanings.",
    "patterns": "Every word with each letter in turn replaced by _. Words that share a pattern are one step apart.",
    "chains": "The cache of answers. It empties when a dictionary's words change.",
    "graph_results": "The cached results of wcdb stats and wcdb longest.",
    "dictionary_patterns": "The patterns of each dictionary's words. Filter it by pattern or by word.",
    "neighbours": "Each pair of words one step apart, in both directions. Filter it by word.",
    "shortest_chains": "The best chain from one word to every word that it reaches. Filter it by start_word.",
}
HELPER_TABLES = "_bulk_write", "_marks", "_positions", "_sqlite_migrations", "sqlite_stat1", "sqlite_stat4"

# Datasette offers to sort by any column, but a whole view must be computed before it can be sorted.
VIEWS = "neighbours", "dictionary_patterns"
NARROWING = {"word", "word__exact", "word__in", "word__startswith", "pattern", "pattern__exact", "pattern__in"}
MAX_BYTES_SORTED_WHOLE = 2_000_000
WITHOUT_SORTING = {"is_sortable": False, "custom_table_templates": ["wordchain_unsorted.html"]}


@hookimpl
async def startup(datasette: Any) -> None:
    """Find the wcdb databases at start-up, and register their descriptions and recipes with Datasette 1.0.

    Datasette 0.65 asks for those later, for the databases found here.
    """
    for database in await access.wordchain_databases(datasette):
        if not hasattr(datasette, "add_query"):
            continue
        for table, description in DESCRIPTIONS.items():
            if "description" not in await datasette.get_resource_metadata(database, table):
                await datasette.set_resource_metadata(database, table, "description", description)
        for name, recipe in recipes.recipes_for(datasette, database).items():
            stored = await datasette.get_query(database, name)  # it may be left from an older wcdb
            if not stored or (stored.source, stored.title) == ("plugin", recipe["title"]):
                await datasette.add_query(database, name, parameters=recipe.pop("params"), **recipe)


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def get_metadata(datasette: Any) -> dict[str, Any]:
    """Return table metadata for the wcdb databases. Each gets its own copy, as Datasette merges more into it."""
    databases = {}
    for name, is_ours in access.found_databases(datasette).items():
        if is_ours:
            hidden = {table: {"hidden": True} for table in HELPER_TABLES}
            described = {table: {"description": text} for table, text in DESCRIPTIONS.items()}
            databases[name] = {"tables": {**hidden, **described}}
    return {"databases": databases} if databases else {}


@hookimpl
def extra_template_vars(datasette: Any, request: Any, view_name: str, database: str, table: str) -> Any:
    if view_name == "index" and hasattr(datasette, "metadata"):  # Datasette 0.65 only
        return _home_variables(datasette, request)
    if recipes.shows_recipe(datasette, database, request):
        return recipes.recipe_variables(datasette, database, request)
    is_slow = view_name == "table" and _is_slow_to_sort(datasette, database, table, request)
    return WITHOUT_SORTING if is_slow else None


@hookimpl
def handle_exception(datasette: Any, request: Any, exception: Exception) -> Any:
    """Explain a killed writer's journal, which Datasette would report as "attempt to write a readonly database"."""
    if not (access.was_cut_short(exception) and any(access.found_databases(datasette).values())):
        return None
    if request.path.endswith(".json"):
        return access.with_headers(Response.json({"ok": False, "error": access.CUT_SHORT}, status=503))
    return access.with_headers(Response.text(access.CUT_SHORT, status=503))


@hookimpl
async def menu_links(datasette: Any, actor: Any) -> list[dict[str, str]]:
    """Return menu links to the plugin's pages, or none if the actor may read no wcdb database."""
    if not await access.first_readable(datasette, actor):
        return []
    pages = {
        "Make a worksheet or a game": "/-/wordchain/make",
        "Solve a word chain": "/-/wordchain",
        "Play word chains": "/-/wordchain/play",
    }
    return [{"href": datasette.urls.path(path), "label": label} for label, path in pages.items()]


@hookimpl(optionalhook=True)  # Datasette 1.0 only
async def top_homepage(datasette: Any, request: Any) -> Markup:
    links = await menu_links(datasette, request.actor)
    anchors = [Markup('<a href="{href}">{label}</a>').format(**link) for link in links]
    return Markup("<p>{}</p>").format(Markup(" · ").join(anchors)) if anchors else Markup()


async def _home_variables(datasette: Any, request: Any) -> dict[str, Any]:
    """Return home-page variables that append the links to the owner's description.

    Datasette 0.65 has no slot for plugins on its home page.
    """
    if not (html := await top_homepage(datasette, request)):
        return {}
    own = datasette.metadata()
    description = Markup(own.get("description_html") or escape(own.get("description") or ""))
    return {"metadata": own | {"description_html": description + html}}


def _is_slow_to_sort(datasette: Any, database: str, table: str, request: Any) -> bool:
    """Return whether a request is for an unfiltered view in a large wcdb database."""
    return (
        table in VIEWS
        and access.found_databases(datasette).get(database, False)
        and NARROWING.isdisjoint(request.args)
        and datasette.get_database(database).size > MAX_BYTES_SORTED_WHOLE
    )


@hookimpl
def filters_from_request(datasette: Any, database: str, table: str, request: Any) -> FilterArguments | None:
    """Refuse a slow sort, and hide all rows of `shortest_chains` until a word is given, as that view is endless."""
    is_sorted = request.args.get("_sort") or request.args.get("_sort_desc")
    if is_sorted and _is_slow_to_sort(datasette, database, table, request):
        raise DatasetteError("The whole view is too large to sort. Filter it by word first.", status=400)
    is_ours = table == "shortest_chains" and access.found_databases(datasette).get(database)
    if is_ours and not any(map(request.args.get, ("start_word", "start_word__exact", "start_word__in"))):
        hint = "no start_word is given. Add a filter such as start_word = duck"
        return FilterArguments(["0"], human_descriptions=[hint])
    return None
