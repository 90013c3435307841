"""The plugin's addresses, and the views for the maker and for a chain as JSON, CSV or SVG."""

import itertools
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlencode

from datasette import Forbidden, NotFound, Response, hookimpl
from datasette.utils import add_cors_headers
from datasette.views.base import DatasetteError
from markupsafe import Markup

from wordchain_db import BadRequest, ChainOptions, Dictionary, Message, Subgraph, csv_lines, maker, to_svg, worded
from wordchain_db.chains.listing import unknown_word_notes
from wordchain_db.database import WordDatabase
from wordchain_db.dictionary import source_of
from wordchain_db.errors import WordchainError
from wordchain_db.maker.page_request import dictionary_in, is_on, option_from
from wordchain_db.messages import counted
from wordchain_db.web.access import (
    CHAIN_OPTIONS,
    PRIVATE,
    QUERY,
    QueryWording,
    chosen_database,
    status_of,
    with_headers,
    within_limit,
)
from wordchain_db.web.play import play_page

STATIC = Path(maker.__file__).with_name("static")
FILES = {path.name: path for path in STATIC.iterdir()} | {"engine.js": STATIC / "engine-server.js"}
LINKS = '<a href="{}">Play</a> <a href="{}">Browse</a>'
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}  # Windows guesses wrongly

MAX_WORDS_DRAWN = 120


@hookimpl
def register_routes() -> list[tuple[str, Callable[..., Awaitable[Any]]]]:
    return [
        (r"^/-/wordchain(?P<make>/make)?/?$", maker_page),
        (r"^/-/wordchain\.json$", _dictionary_view(solve_json)),
        (r"^/-/wordchain\.csv$", _dictionary_view(solve_csv)),
        (r"^/-/wordchain\.svg$", _dictionary_view(solve_svg)),
        (r"^/-/wordchain/check\.json$", _dictionary_view(check_json)),
        (r"^/-/wordchain/play$", play_page),
        (r"^/-/wordchain/make\.json$", make_json),
        (r"^/-/wordchain/make/(?P<name>[^/]+)$", make_file),
    ]


@hookimpl(optionalhook=True)  # Datasette 0.65 only
def skip_csrf(scope: dict[str, Any]) -> bool:
    """Exempt the maker from CSRF checks. It posts only because a request may hold a file, and changes nothing."""
    return bool(scope["path"].endswith("/-/wordchain/make.json"))


def _dictionary_view(respond: Callable[[Dictionary, Any], Any]) -> Callable[..., Awaitable[Any]]:
    """Return a view that calls `respond` with the chosen dictionary and the query's arguments, under the time limit."""

    async def view(datasette: Any, request: Any) -> Any:
        def work(db: WordDatabase) -> Any:
            return respond(dictionary_in(db, request.args.get("dictionary")), request.args)

        return await _data_response(datasette, request, lambda name: within_limit(datasette, request, name, work))

    return view


async def _data_response(datasette: Any, request: Any, respond: Callable[[str], Awaitable[Any]]) -> Any:
    """Return an API response from the chosen database, with CORS headers if enabled and any error as JSON."""
    try:
        is_preflight = request.method == "OPTIONS"
        response = Response.text("ok") if is_preflight else await respond(await chosen_database(datasette, request))
    except (Forbidden, NotFound, DatasetteError) as refusal:
        response = Response.json({"error": getattr(refusal, "message", str(refusal))}, status=refusal.status)
    except WordchainError as error:
        response = Response.json({"error": worded(error, QUERY)}, status=status_of(error))
    if datasette.cors:
        add_cors_headers(response.headers)
    return with_headers(response)


async def maker_page(datasette: Any, request: Any) -> Any:
    """Return the maker's page, opened at the part that the address names."""
    part = "puzzle" if request.url_vars["make"] else "chain"
    database, urls = await chosen_database(datasette, request), datasette.urls
    play = urls.path("/-/wordchain/play")
    if "database" in request.args:
        play += f"?{urlencode({'database': database})}"
    changes = {
        "<head>": Markup('<head>\n<base href="{}">').format(urls.path("/-/wordchain/make/")),
        '<body data-make="puzzle"': f'<body data-make="{part}"',
        "<!-- the server's pages -->": Markup(LINKS).format(play, urls.database(database)),
    }
    html = FILES["index.html"].read_text(encoding="utf-8")
    for old, new in changes.items():
        html = html.replace(old, new, 1)
    return Response.html(html, headers=PRIVATE)


async def make_file(datasette: Any, request: Any) -> Any:
    """Return one of the maker's static files."""
    path = FILES.get(request.url_vars["name"])
    if not path or path.suffix not in MEDIA_TYPES:
        raise NotFound("The maker has no such file.")
    return Response(path.read_bytes(), content_type=f"{MEDIA_TYPES[path.suffix]}; charset=utf-8")


async def make_json(datasette: Any, request: Any) -> Any:
    """Answer a JSON message posted by the maker's page."""

    async def answer(database: str) -> Any:
        message = await _message(request)
        return Response.json(await within_limit(datasette, request, database, lambda db: maker.respond(db, message)))

    return await _data_response(datasette, request, answer)


async def _message(request: Any) -> Any:
    """Parse the JSON body, reading no more than the size limit.

    Datasette 0.65 has no limit of its own, and that of 1.0 is too low for a file.
    """
    body, event = bytearray(), {"more_body": True}
    while event.get("more_body"):
        event = await request.receive()
        body += event.get("body", b"")
        if len(body) > maker.MAX_MESSAGE_BYTES:
            limit = Message("This server takes up to {most:g} MB at a time.", most=maker.MAX_MESSAGE_BYTES / 1e6)
            raise BadRequest(limit.advise("Use a shorter list."))
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise BadRequest("The maker takes a message in JSON, by POST.") from None


def solve_json(words: Dictionary, args: Any) -> Any:
    count, meanings = is_on(args.get("count", "")), is_on(args.get("meanings", ""))
    answer = words.solve(*_ends(args), count=count, meanings=meanings, **_options(args))
    fields = answer.as_dict() | {"dictionary": words.title}
    if notes := unknown_word_notes(source_of(words), "avoid", args.getlist("avoid")):
        fields["notes"] = [worded(note, QUERY) for note in notes]
    return Response.json(fields)


def solve_csv(words: Dictionary, args: Any) -> Any:
    answer = words.solve(*_ends(args), meanings=True, **_options(args))
    chain = answer.require_chain()
    rows = zip(range(len(chain)), chain, answer.meanings or [], strict=True)
    return Response("".join(csv_lines([("step", "word", "meaning"), *rows])), content_type="text/csv; charset=utf-8")


def solve_svg(words: Dictionary, args: Any) -> Any:
    ends, options = _ends(args), _options(args)
    if options.get("easiest") or options.get("via"):
        chain = words.chain(*ends, **options)
        title = f"{chain[0]} to {chain[-1]}: {counted(len(chain) - 1, 'step')}"
        graph = Subgraph(title, [[word] for word in chain], list(itertools.pairwise(chain)), chain)
    else:
        graph = words.chain_graph(*ends, most_words=MAX_WORDS_DRAWN, **options)
    return Response(to_svg(graph), content_type="image/svg+xml; charset=utf-8")


def check_json(words: Dictionary, args: Any) -> Any:
    chain = [word for text in args.getlist("word") if (word := text.strip())]
    verdict = words.check(chain, start=args.get("start") or None, end=args.get("end") or None)
    return Response.json(verdict.as_dict(QueryWording(())) | {"words": list(map(words.spelling, chain))})


def _ends(args: Any) -> tuple[str, str]:
    if not (args.get("start") and args.get("end")):
        raise BadRequest("Give two words, start and end.")
    return args["start"], args["end"]


def _options(args: Any) -> ChainOptions:
    """Return the chain options in a query. Only options that take words accumulate when a key is repeated."""
    options = {}
    for name, spec in CHAIN_OPTIONS.items():
        text = " ".join(args.getlist(name)) if spec.kind in ("word set", "word list") else args.get(name, "")
        options[name] = option_from(text, name, spec)
    return cast(ChainOptions, options)
