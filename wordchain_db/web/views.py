"""The pages and their JSON. Each does its work on one of Datasette's threads, within the time limit."""

import os
import sqlite3
from collections.abc import Callable
from datetime import date
from itertools import zip_longest
from time import monotonic
from typing import Any

from datasette import Forbidden, NotFound, Response
from datasette.utils import sqlite_timelimit
from datasette.views.base import DatasetteError

from wordchain_db import to_svg
from wordchain_db.api.database import WordDatabase
from wordchain_db.api.dictionary import Dictionary
from wordchain_db.errors import DatabaseError, WordchainError
from wordchain_db.messages import worded
from wordchain_db.web import access, forms
from wordchain_db.web.borrowing import database_on, dictionary_in
from wordchain_db.web.wording import LABELS, NO_OPTIONS, PAGE, QUERY
from wordchain_db.words import normalise_all

MOST_WORDS_DRAWN = 60
BUSY = "The words are being changed. Try again in a moment."
PRIVATE = {"Cache-Control": "private, no-cache"}  # what may be seen depends on who asks

Fields = dict[str, Any]
Work = Callable[[Dictionary, Any], Fields]


async def solve_json(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Fields:
        return words.solve(*forms.ends(args), count=forms.switch(args, "count"), **forms.chain_options(args)).as_dict()

    return await _json(datasette, request, solve)


async def check_json(datasette: Any, request: Any) -> Any:
    def check(words: Dictionary, args: Any) -> Fields:
        chain = [word for text in args.getlist("word") if (word := text.strip())]
        verdict = words.check(chain)
        problems = [worded(problem, NO_OPTIONS) for problem in verdict.problems]
        return vars(verdict) | {"problems": problems, "words": normalise_all(chain)}

    return await _json(datasette, request, check)


async def solve_page(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Fields:
        if not (args.get("start") or args.get("end")):
            return {}
        ends, options = forms.ends(args), forms.chain_options(args)
        shortest = not (options["easiest"] or options["via"])
        answer = words.solve(*ends, count=shortest, **options)
        if answer.chain is None:
            return {"reason": worded(answer.reason, PAGE)}
        picture = to_svg(words.chain_graph(*ends, most_words=MOST_WORDS_DRAWN, **options)) if shortest else None
        return {
            "answer": answer,
            "rows": list(map(_tiles, [answer.chain[0], *answer.chain], answer.chain)),
            "picture": picture,
        }

    given = [name for name in forms.FIELDS if forms.switch(request.args, name)]
    return await _page(datasette, request, "wordchain_solve.html", solve, given=given)


async def play_page(datasette: Any, request: Any) -> Any:
    def set_puzzle(words: Dictionary, args: Any) -> Fields:
        seed = args.get("seed") or date.today().isoformat()
        (puzzle,) = words.puzzles(length=forms.number(args, "length"), steps=forms.steps(args), seed=seed)
        return {"puzzle": puzzle}

    form = {"next_seed": os.urandom(4).hex(), "difficulties": forms.STEPS_OF_DIFFICULTY}
    return await _page(datasette, request, "wordchain_play.html", set_puzzle, **form)


def _tiles(previous: str, word: str) -> list[tuple[str, bool]]:
    """Each letter of the word, and whether this step put it there."""
    changed = [place for place, (old, new) in enumerate(zip_longest(previous, word)) if old != new]
    if len(word) != len(previous):
        changed = changed[:1] if len(word) > len(previous) else []
    return [(letter, place in changed) for place, letter in enumerate(word)]


async def _json(datasette: Any, request: Any, work: Work) -> Any:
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


async def _page(datasette: Any, request: Any, template: str, work: Work, **extra: object) -> Any:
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
