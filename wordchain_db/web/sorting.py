"""Datasette offers to sort by any column. A whole view has to be worked out before it can be sorted, which is slow."""

from typing import Any

from datasette.views.base import DatasetteError

from wordchain_db.web import access

VIEWS = "neighbours", "dictionary_patterns"
NARROWING = {"word", "word__exact", "word__in", "word__startswith", "pattern", "pattern__exact", "pattern__in"}
MOST_BYTES_SORTED_WHOLE = 2_000_000
WITHOUT_SORTING = {"is_sortable": False, "custom_table_templates": ["wordchain_unsorted.html"]}


def is_too_slow(datasette: Any, database: str, table: str, request: Any) -> bool:
    return (
        table in VIEWS
        and access.found_databases(datasette).get(database, False)
        and NARROWING.isdisjoint(request.args)
        and datasette.get_database(database).size > MOST_BYTES_SORTED_WHOLE
    )


def refuse_if_too_slow(datasette: Any, database: str, table: str, request: Any) -> None:
    is_sorted = request.args.get("_sort") or request.args.get("_sort_desc")
    if is_sorted and is_too_slow(datasette, database, table, request):
        raise DatasetteError("The whole view is too large to sort. Filter it by word first.", status=400)
