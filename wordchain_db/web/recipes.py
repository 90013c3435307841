"""The SQL recipes of docs/sql.md as Datasette's stored queries, with parameters in place of the example words."""

import json
import re
from typing import Any

from datasette import hookimpl

from wordchain_db import WordchainError, WordDatabase, worded
from wordchain_db.maker.page_request import dictionary_in
from wordchain_db.web import access

PARAMETERS = "pattern", "word", "start", "end", "dictionary", "other"  # in the order that a form asks for them

CROSSWORD = """\
select word from words
where dictionary = :dictionary and word like :pattern
order by rank nulls last, word"""

NEIGHBOURS = """\
select neighbour from neighbours
where dictionary = :dictionary and word = :word
order by neighbour"""

SHARED = """\
select word from words where dictionary = :dictionary
intersect
select word from words where dictionary = :other"""

SHORTEST_CHAIN = """\
select key as step, value as word from shortest_chains, json_each(chain)
where dictionary = :dictionary and start_word = :start and end_word = :end"""

BEST_CHAIN = """\
select key as step, value as word
from json_each(wordchain(:start, :end, :dictionary))"""


def _with_normalised_parameters(sql: str) -> str:
    """Normalise each parameter as the solver does: `Duck ` is duck, and a blank dictionary is the default."""
    sql = re.sub(r":(pattern|word|start|end)\b", r"word_spelling(\g<0>, :dictionary)", sql)
    return re.sub(r":(dictionary|other)\b", r"dictionary_name(\g<0>)", sql)


def _recipe(title: str, description: str, sql: str) -> dict[str, object]:
    return {
        "title": title,
        "description": f"{description} Leave the dictionary blank for the default.",
        "sql": _with_normalised_parameters(sql),
        "params": [name for name in PARAMETERS if f":{name}" in sql],
        "hide_sql": True,  # or it would push the form off the screen
    }


RECIPES = {
    "crossword": _recipe("Crossword matches", "Give a pattern such as d__k.", CROSSWORD),
    "neighbours_of": _recipe("Neighbours of a word", "Give a word such as duck.", NEIGHBOURS),
    "shared_words": _recipe("Words that two dictionaries share", "Name two dictionaries.", SHARED),
    "shortest_chain": _recipe("A shortest chain in pure SQL", "Give two words.", SHORTEST_CHAIN),
    "best_chain": _recipe("The best chain, by wordchain()", "Give two words.", BEST_CHAIN),
}


REFUSED_RECIPES = """
select database_name as parent, name as child, 0 as allow, 'the words table is denied' as reason from queries
where source = 'plugin' and database_name in (select value from json_each(:wordchain_databases))
    and name in (select value from json_each(:wordchain_recipes))
"""


def recipes_for(datasette: Any, database: str) -> dict[str, dict[str, object]]:
    """Return the recipes, with a warning about the row limit where it applies.

    Only `serve` gives complete exports. Elsewhere Datasette silently truncates a CSV.
    """
    is_whole = getattr(datasette.get_database(database), "has_whole_exports", False)
    limit = "" if is_whole else f" An export here stops at {datasette.max_returned_rows:,} rows."
    return {name: recipe | {"description": f"{recipe['description']}{limit}"} for name, recipe in RECIPES.items()}


@hookimpl(optionalhook=True)  # Datasette 0.65 only
async def canned_queries(datasette: Any, database: str) -> dict[str, dict[str, object]]:
    """Return the recipes, except any whose name the owner uses for a query of their own."""
    if database not in await access.wordchain_databases(datasette):
        return {}
    recipes = recipes_for(datasette, database)
    return {name: recipe for name, recipe in recipes.items() if _is_recipe(datasette, database, name)}


@hookimpl(optionalhook=True)  # Datasette 0.65 only
async def permission_allowed(datasette: Any, actor: Any, action: str, resource: Any) -> bool | None:
    """Return False for a recipe over words that the actor may not read, or else None for no opinion."""
    if action != "view-query":
        return None
    database, name = resource
    is_ours = database in await access.wordchain_databases(datasette) and _is_recipe(datasette, database, name)
    return False if is_ours and not await access.may_read(datasette, actor, database) else None


@hookimpl(optionalhook=True)  # Datasette 1.0 only
async def permission_resources_sql(datasette: Any, actor: Any, action: str) -> Any:
    """Return the equivalent of `permission_allowed`, as SQL over Datasette's table of queries."""
    from datasette.permissions import PermissionSQL

    if action != "view-query":
        return None
    databases = await access.wordchain_databases(datasette)
    private = [database for database in databases if not await access.may_read(datasette, actor, database)]
    names = {"wordchain_databases": json.dumps(private), "wordchain_recipes": json.dumps(list(RECIPES))}
    return PermissionSQL(REFUSED_RECIPES, names) if private else None


@hookimpl
def extra_css_urls(datasette: Any, request: Any, database: str | None) -> list[str]:
    style = datasette.urls.static_plugins("wordchain-db", "recipes.css")
    return [style] if shows_recipe(datasette, database, request) else []


def _is_recipe(datasette: Any, database: str, name: str) -> bool:
    # Datasette copies our queries into the owner's metadata, so a name alone does not tell whose it is.
    own = (datasette.metadata("queries", database=database, fallback=False) or {}).get(name)
    return name in RECIPES and (own is None or (isinstance(own, dict) and own.get("sql") == RECIPES[name]["sql"]))


def shows_recipe(datasette: Any, database: str | None, request: Any) -> bool:
    """Return whether a request is for a recipe's page."""
    is_ours = database and request and access.found_databases(datasette).get(database)
    return bool(is_ours) and request.url_vars.get("table") in RECIPES


async def recipe_variables(datasette: Any, database: str, request: Any) -> dict[str, str]:
    """Return template variables that explain why a recipe has no rows, which SQL cannot do."""

    def ask_the_solver(db: WordDatabase) -> None:
        args = request.args
        words = dictionary_in(db, args.get("dictionary"))
        dictionary_in(db, args.get("other"))
        if args.get("word"):
            words.require(args["word"])
        if args.get("start") and args.get("end"):
            words.chain(args["start"], args["end"])

    if await access.may_read(datasette, request.actor, database):
        try:
            await access.within_limit(datasette, request, database, ask_the_solver)
        except WordchainError as error:
            return {"error": worded(error, access.QueryWording(["dictionary"]))}
    return {}
