"""What every view needs: the database asked for, one of Datasette's threads, the time limit, and a response."""

import sqlite3
from collections.abc import Callable
from time import monotonic
from typing import Any

from datasette import Forbidden, NotFound, Response
from datasette.utils import sqlite_timelimit
from datasette.views.base import DatasetteError

from wordchain_db.api.database import WordDatabase
from wordchain_db.api.dictionary import Dictionary
from wordchain_db.errors import DatabaseError, WordchainError
from wordchain_db.messages import worded
from wordchain_db.web import access, forms
from wordchain_db.web.borrowing import database_on, dictionary_in
from wordchain_db.web.wording import LABELS, PAGE, QUERY

BUSY = "The words are being changed. Try again in a moment."
PRIVATE = {"Cache-Control": "private, no-cache"}  # what may be seen depends on who asks

Fields = dict[str, Any]
Work = Callable[[Dictionary, Any], Fields]


async def json_response(datasette: Any, request: Any, work: Work) -> Any:
    try:
        database = await _chosen_database(datasette, request)
    except (Forbidden, NotFound, DatasetteError) as refusal:
        return Response.json(
            {"error": getattr(refusal, "message", str(refusal))}, status=refusal.status, headers=PRIVATE
        )
    fields, status = await _within_limit(datasette, database, lambda db: work(_dictionary(db, request), request.args))
    if "error" in fields:
        fields["error"] = worded(fields["error"], QUERY)
    return Response.json(fields, status=status, headers=PRIVATE)


async def page_response(datasette: Any, request: Any, template: str, work: Work, **extra: object) -> Any:
    database = await _chosen_database(datasette, request)
    context: Fields = {
        "args": request.args,
        "form_fields": forms.FIELDS,
        "labels": LABELS,
        "database_name": database,
        **extra,
    }

    def work_for_page(db: WordDatabase) -> Fields:
        context["dictionaries"] = list(db)  # first, so that the form has them even after an error
        words = _dictionary(db, request)
        context["dictionary"] = words.name
        return work(words, request.args)

    fields, status = await _within_limit(datasette, database, work_for_page)
    if "error" in fields:
        fields["error"] = worded(fields["error"], PAGE)
    html = await datasette.render_template(template, context | fields, request=request)
    return Response.html(html, status=status, headers=PRIVATE)


def _dictionary(database: WordDatabase, request: Any) -> Dictionary:
    return dictionary_in(database, request.args.get("dictionary"))


async def _chosen_database(datasette: Any, request: Any) -> str:
    """The wcdb database that the request names, or else the first that its actor may read."""
    wanted = request.args.get("database")
    try:
        names = await access.wordchain_databases(datasette)
        for name in names:
            if (not wanted or wanted == name) and await access.may_read(datasette, request.actor, name):
                return name
    except sqlite3.OperationalError as error:
        raise DatasetteError(BUSY, status=503) from error
    if names:  # the same answer for a private database as for none of that name
        raise Forbidden("There is no such word database that you may read.")
    raise NotFound("This Datasette has no wcdb database open.")


async def _within_limit(datasette: Any, database: str, work: Callable[[WordDatabase], Fields]) -> tuple[Fields, int]:
    """The work's fields or an error, and the HTTP status. Time spent in the queue counts, so a queue drains."""
    seconds = access.seconds_allowed(datasette)
    ends = monotonic() + seconds

    def run(connection: sqlite3.Connection) -> Fields:
        words, left = database_on(connection), max(ends - monotonic(), seconds / 10)
        with words.time_limit(left), sqlite_timelimit(connection, left * 1000):
            return work(words)

    try:
        return await datasette.get_database(database).execute_fn(run), 200
    except sqlite3.OperationalError:  # while Datasette prepared a new connection
        return {"error": BUSY}, 503
    except WordchainError as error:
        return {"error": error}, 503 if isinstance(error, DatabaseError) else 400
