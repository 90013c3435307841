"""Views for the maker, and for a chain as JSON, CSV or SVG."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlencode

from datasette import NotFound, Response
from markupsafe import Markup

from wordchain_db import BadRequest, ChainOptions, Dictionary, Message, Subgraph, csv_lines, maker, to_svg, worded
from wordchain_db.chains.listing import unknown_word_notes
from wordchain_db.dictionary import source_of
from wordchain_db.maker.request import is_on, option_from
from wordchain_db.messages import counted
from wordchain_db.web.responding import (
    CHAIN_OPTIONS,
    PRIVATE,
    QUERY,
    QueryWording,
    chosen_database,
    data_response,
    dictionary_response,
    within_limit,
)

STATIC = Path(maker.__file__).with_name("static")
FILES = {path.name: path for path in STATIC.iterdir()} | {"engine.js": STATIC / "engine-server.js"}
LINKS = '<a href="{}">Play</a> <a href="{}">Browse</a>'
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}  # Windows guesses wrongly

MAX_WORDS_DRAWN = 120


async def make_page(datasette: Any, request: Any, part: str = "puzzle") -> Any:
    """Return the maker's page, opened at `part`."""
    database, urls = await chosen_database(datasette, request), datasette.urls
    play = urls.path("/-/wordchain/play") + (
        f"?{urlencode({'database': database})}" if "database" in request.args else ""
    )
    changes = {
        "<head>": Markup('<head>\n<base href="{}">').format(urls.path("/-/wordchain/make/")),
        '<body data-make="puzzle"': f'<body data-make="{part}"',
        "<!-- the server's pages -->": Markup(LINKS).format(play, urls.database(database)),
    }
    html = FILES["index.html"].read_text(encoding="utf-8")
    for old, new in changes.items():
        html = html.replace(old, new, 1)
    return Response.html(html, headers=PRIVATE)


async def solve_page(datasette: Any, request: Any) -> Any:
    return await make_page(datasette, request, "chain")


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

    return await data_response(datasette, request, answer)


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


async def solve_json(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Any:
        wanted: Any = {name: is_on(args.get(name, "")) for name in ("count", "meanings")}
        answer = words.solve(*_ends(args), **wanted, **_options(args)).as_dict() | {"dictionary": words.title}
        notes = [worded(note, QUERY) for note in unknown_word_notes(source_of(words), "avoid", args.getlist("avoid"))]
        return Response.json(answer | ({"notes": notes} if notes else {}))

    return await dictionary_response(datasette, request, solve)


async def solve_csv(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Any:
        answer = words.solve(*_ends(args), meanings=True, **_options(args))
        links = zip(answer.require_chain(), answer.meanings or [], strict=True)
        rows = [("step", "word", "meaning"), *((step, *link) for step, link in enumerate(links))]
        return Response("".join(csv_lines(rows)), content_type="text/csv; charset=utf-8")

    return await dictionary_response(datasette, request, solve)


async def solve_svg(datasette: Any, request: Any) -> Any:
    def draw(words: Dictionary, args: Any) -> Any:
        ends, options = _ends(args), _options(args)
        if options.get("easiest") or options.get("via"):
            chain = words.chain(*ends, **options)
            title = f"{chain[0]} to {chain[-1]}: {counted(len(chain) - 1, 'step')}"
            graph = Subgraph(title, [[word] for word in chain], list(pairwise(chain)), chain)
        else:
            graph = words.chain_graph(*ends, most_words=MAX_WORDS_DRAWN, **options)
        return Response(to_svg(graph), content_type="image/svg+xml; charset=utf-8")

    return await dictionary_response(datasette, request, draw)


async def check_json(datasette: Any, request: Any) -> Any:
    def check(words: Dictionary, args: Any) -> Any:
        chain = [word for text in args.getlist("word") if (word := text.strip())]
        verdict = words.check(chain, start=args.get("start") or None, end=args.get("end") or None).as_dict(
            QueryWording(())
        )
        return Response.json(verdict | {"words": list(map(words.spelling, chain))})

    return await dictionary_response(datasette, request, check)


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
