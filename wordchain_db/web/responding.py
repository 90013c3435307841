"""What every view needs: the database asked for, one of Datasette's threads, the time limit, and a response."""

import sqlite3
from collections.abc import Callable
from time import monotonic
from typing import Any

from datasette import Forbidden, NotFound, Response
from datasette.utils import add_cors_headers, sqlite_timelimit
from datasette.views.base import DatasetteError

from wordchain_db import DatabaseError, Dictionary, GaveUp, WordchainError, WordDatabase, worded
from wordchain_db.web import access, forms
from wordchain_db.web.borrowing import borrowed, dictionary_in
from wordchain_db.web.wording import CUT_SHORT, LABELS, LOCKED, OVERLOADED, PAGE, QUERY

PRIVATE = {"Cache-Control": "private, no-cache"}  # what may be seen depends on who asks
LEAST_SHARE = 0.1  # of the time limit, which a request gets however long it has waited

Fields = dict[str, Any]
Work = Callable[[Dictionary, Any], Fields]  # it may raise an error, or give it as the field "error" beside others


class Unavailable(WordchainError):
    """The question is not at fault, and may be asked again."""


async def json_response(datasette: Any, request: Any, work: Work) -> Any:
    return await data_response(datasette, request, work, Response.json)


async def data_response(datasette: Any, request: Any, work: Work, response_of: Callable[[Fields], Any]) -> Any:
    """An answer for a program, which may be on another site. Any error is in JSON."""
    response = (
        Response.text("ok") if request.method == "OPTIONS" else await _data(datasette, request, work, response_of)
    )
    if datasette.cors:
        add_cors_headers(response.headers)
    return _with_headers(response)


async def page_response(datasette: Any, request: Any, template: str, work: Work, **extra: object) -> Any:
    database = await chosen_database(datasette, request)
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

    context |= await within_limit(datasette, request, database, work_for_page)
    if error := context.get("error"):
        context |= {"error": worded(error, PAGE), "options_at_fault": error.options}
    html = await datasette.render_template(template, context, request=request)
    return _with_headers(Response.html(html, status=_status_of(error)))


def cut_short_response(request: Any) -> Any:
    """For one of Datasette's own pages, in place of "attempt to write a readonly database"."""
    if request.path.endswith(".json"):
        return _with_headers(Response.json({"ok": False, "error": CUT_SHORT}, status=503))
    return _with_headers(Response.text(CUT_SHORT, status=503))


async def _data(datasette: Any, request: Any, work: Work, response_of: Callable[[Fields], Any]) -> Any:
    try:
        database = await chosen_database(datasette, request)
    except (Forbidden, NotFound, DatasetteError) as refusal:
        return Response.json({"error": getattr(refusal, "message", str(refusal))}, status=refusal.status)
    fields = await within_limit(datasette, request, database, lambda db: work(_dictionary(db, request), request.args))
    if error := fields.get("error"):
        return Response.json({"error": worded(error, QUERY)}, status=_status_of(error))
    return response_of(fields)


def _with_headers(response: Any) -> Any:
    response.headers.update(PRIVATE | ({"Retry-After": "2"} if response.status == 503 else {}))
    return response


def _status_of(error: WordchainError | None) -> int:
    return 200 if error is None else 503 if isinstance(error, DatabaseError | Unavailable) else 400


def _dictionary(database: WordDatabase, request: Any) -> Dictionary:
    return dictionary_in(database, request.args.get("dictionary"))


async def chosen_database(datasette: Any, request: Any) -> str:
    """The wcdb database that the request names, or else the first that its actor may read."""
    wanted = request.args.get("database")
    try:
        names = await access.wordchain_databases(datasette)
        for name in names:
            if (not wanted or wanted == name) and await access.may_read(datasette, request.actor, name):
                return name
    except sqlite3.OperationalError as error:
        raise DatasetteError(_why_unreadable(error), status=503) from error
    if names:  # the same answer for a private database as for none of that name
        raise Forbidden("There is no such word database that you may read.")
    raise NotFound("This Datasette has no wcdb database open.")


async def within_limit(datasette: Any, request: Any, database: str, work: Callable[[WordDatabase], Fields]) -> Fields:
    """The work's fields, or an error. A long wait in the queue counts against the limit, so that a queue drains."""

    def run(connection: sqlite3.Connection) -> Fields:
        waited = monotonic() - queued
        allowed = limit if waited < limit * LEAST_SHARE else max(limit - waited, limit * LEAST_SHARE)
        try:
            with (
                borrowed(connection, own_meanings=own_meanings) as words,
                words.time_limit(allowed),
                sqlite_timelimit(connection, allowed * 1000),
            ):
                return work(words)
        except GaveUp as error:
            if allowed < limit and "seconds" in error.facts:
                raise Unavailable(OVERLOADED.format(waited=waited, limit=limit)) from error
            raise

    limit = access.seconds_allowed(datasette)
    try:
        own_meanings = await access.may_read(datasette, request.actor, database, "meanings")
        queued = monotonic()
        fields: Fields = await datasette.get_database(database).execute_fn(run)
    except sqlite3.OperationalError as error:  # while Datasette prepared a new connection
        return {"error": Unavailable(_why_unreadable(error))}
    except WordchainError as error:
        return {"error": Unavailable(CUT_SHORT) if access.was_cut_short(error.__cause__) else error}
    return fields


def _why_unreadable(error: sqlite3.OperationalError) -> str:
    return CUT_SHORT if access.was_cut_short(error) else LOCKED
