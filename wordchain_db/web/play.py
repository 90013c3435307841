"""The game. A dictionary's words are made ready once for each revision, and shared by all who come for them."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from datasette import Response

from wordchain_db import BadRequest, DatabaseError, Phrases, WordchainError, WordDatabase, normalise
from wordchain_db.api.games import Pack, game_page, word_pack
from wordchain_db.reporting import quoted
from wordchain_db.web import forms
from wordchain_db.web.borrowing import database_on, dictionary_in
from wordchain_db.web.responding import PRIVATE, Fields, _chosen_database, _within_limit, page_response

USUAL_LENGTHS = 4, 5, 3
STEPS_OF_DIFFICULTY = {"easy": 3, "medium": 5, "hard": 7}
MOST_KEPT = 64

Result = TypeVar("Result")


class Source(NamedTuple):
    """One state of one dictionary."""

    database: str
    dictionary: str
    revision: str
    language: str | None


async def play_page(datasette: Any, request: Any) -> Any:
    database = await _chosen_database(datasette, request)

    def look(db: WordDatabase) -> Fields:
        words = dictionary_in(db, request.args.get("dictionary"))
        return {"source": Source(database, words.name, words.revision, words.language), "names": list(db)}

    try:
        found = await _in_time(datasette, database, look)
        return Response.html(await _game(datasette, request.args, **found), headers=PRIVATE)
    except WordchainError as error:
        return await _refusal(datasette, request, error)


async def _game(datasette: Any, args: Any, source: Source, names: list[str]) -> str:
    packs = {length: await _pack(datasette, source, length) for length in USUAL_LENGTHS}
    asked = None
    if any(map(args.get, ("length", "difficulty", "seed"))) and not any(map(args.get, ("start", "end", "day"))):
        seed = args.get("seed") or date.today().isoformat()
        asked = await _solution(datasette, source, length=forms.number(args, "length"), steps=_steps(args), seed=seed)
    words = [asked[0] if asked else normalise(args.get("start", ""))]
    if not any(packs.values()):  # the setter knows which length has puzzles, or why none has
        words[:0] = (await _solution(datasette, source, seed=""))[:1]
    packs |= {len(word): await _pack(datasette, source, len(word)) for word in words if word}
    query = {"database": source.database, "dictionary": source.dictionary}
    links = [("Solve", f"{datasette.urls.path('/-/wordchain')}?{urlencode(query)}")]
    links += [(name, f"?{urlencode(query | {'dictionary': name})}") for name in names if name != source.dictionary]
    return game_page(filter(None, packs.values()), source.language, Phrases(), source=query, asked=asked, links=links)


def _steps(args: Any) -> int | None:
    difficulty = args.get("difficulty")
    if difficulty and difficulty not in STEPS_OF_DIFFICULTY:
        raise BadRequest(f"The difficulty is easy, medium or hard, not {quoted(difficulty)}.")
    return STEPS_OF_DIFFICULTY.get(difficulty)


async def _pack(datasette: Any, source: Source, length: int) -> Pack | None:
    """This has no time limit, since it is one pass over the words and is not repeated."""

    def pack(connection: Any) -> Pack | None:
        return word_pack(dictionary_in(database_on(connection), source.dictionary), length)

    run: Callable[..., Awaitable[Pack | None]] = datasette.get_database(source.database).execute_fn
    return await _once(datasette, (source, length), lambda: run(pack))


async def _solution(datasette: Any, source: Source, **options: Any) -> list[str]:
    def set_puzzle(db: WordDatabase) -> Fields:
        return dictionary_in(db, source.dictionary).puzzles(**options)[0].as_dict()

    key = source, *options.items()
    return list((await _once(datasette, key, lambda: _in_time(datasette, source.database, set_puzzle)))["solution"])


async def _once(datasette: Any, key: object, work: Callable[[], Awaitable[Result]]) -> Result:
    """Whoever asks while the work is under way waits for it, and holds no thread. A failure is not kept."""
    kept: dict[object, asyncio.Future[Result]] = vars(datasette).setdefault("_wordchain_games", {})
    kept[key] = task = kept.pop(key, None) or asyncio.ensure_future(work())
    if len(kept) > MOST_KEPT:
        del kept[next(iter(kept))]  # the one longest unasked for
    try:
        return await asyncio.shield(task)
    except Exception:
        kept.pop(key, None)
        raise


async def _in_time(datasette: Any, database: str, work: Callable[[WordDatabase], Fields]) -> Fields:
    fields, _ = await _within_limit(datasette, database, work)
    if error := fields.get("error"):
        raise error if isinstance(error, WordchainError) else DatabaseError(error)
    return fields


async def _refusal(datasette: Any, request: Any, error: WordchainError) -> Any:
    def refuse(*_: object) -> Fields:
        raise error

    return await page_response(datasette, request, "wordchain_play.html", refuse)
