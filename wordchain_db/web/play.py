"""View for the game. A dictionary's word packs are built once per revision and shared by all players."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from datasette import Response
from datasette.views.base import DatasetteError

from wordchain_db import Phrases, WordchainError, WordDatabase, normalise, worded
from wordchain_db.dictionary import source_of
from wordchain_db.game.packs import Pack, pack_of
from wordchain_db.game.site import Served, game_page
from wordchain_db.maker.page_request import dictionary_in, number_from
from wordchain_db.puzzles.request import PuzzleRequest
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.store.catalog import DEFAULT
from wordchain_db.web import access
from wordchain_db.web.access import PRIVATE, QUERY, borrowed, chosen_database, status_of, within_limit
from wordchain_db.words import length_of

DEFAULT_LENGTHS = 4, 5, 3  # the daily puzzle uses the first that is playable
MAX_CACHED = 64

Result = TypeVar("Result")


class GameKey(NamedTuple):
    """Cache key for one revision of a dictionary, as one kind of visitor may see it."""

    database: str
    dictionary: str
    revision: str
    language: str | None
    own_meanings: bool


async def play_page(datasette: Any, request: Any) -> Any:
    """Return the game's page for the dictionary that the request names."""

    def describe(db: WordDatabase) -> Visit:
        words = dictionary_in(db, request.args.get("dictionary"))
        game = GameKey(database, words.title, words.revision, words.language, own_meanings)
        dictionaries = db.dictionaries()
        original = next((source_of(each).record.original for each in dictionaries if each.name == DEFAULT), None)
        twins = {DEFAULT: original, original: DEFAULT} if original else {}
        names, usual = [each.title for each in dictionaries], dictionary_in(db, None).title
        return Visit(datasette, request, game, names, usual, twins.get(words.name))

    database = await chosen_database(datasette, request)
    own_meanings = await access.may_read(datasette, request.actor, database, "meanings")
    try:
        visit = await within_limit(datasette, request, database, describe)
        return Response.html(await visit.page(), headers=PRIVATE)
    except WordchainError as error:
        raise DatasetteError(worded(error, QUERY), title="No game to play", status=status_of(error)) from error


@dataclass
class Visit:
    """One request for the game's page."""

    datasette: Any
    request: Any
    game: GameKey
    names: list[str]  # of all the database's dictionaries
    usual: str  # the dictionary used when the URL names none
    twin: str | None  # its copy or its original, which shares its players' progress

    async def page(self) -> str:
        """Return the HTML, with the words of the usual lengths and of any that the address asks for."""
        packs = {length: await self._pack(length) for length in DEFAULT_LENGTHS}
        args = self.request.args
        asked = {length_of(normalise(args.get("start", ""))), number_from(args.get("length", ""), "length") or 0}
        if not any(packs.values()):
            packs = {length: await self._pack(length) for length in [await self._playable_length()]}
        packs |= {length: await self._pack(length) for length in sorted(asked) if length}
        names = filter(None, (self.game.dictionary, self.twin))
        sources = [{"database": self.game.database, "dictionary": name} for name in names]
        solver = self.datasette.urls.path("/-/wordchain") + self._query(self.game.dictionary)
        choices = {name: self._query(name) for name in self.names} if len(self.names) > 1 else None
        language, served = self.game.language, Served(sources, solver, choices)
        return game_page(filter(None, packs.values()), language, Phrases.of(None, language), served)

    def _query(self, dictionary: str) -> str:
        """Return a link's query string. It omits the default dictionary, which an edit may replace with a copy."""
        fields = {"database": self.game.database} | ({} if dictionary == self.usual else {"dictionary": dictionary})
        return f"?{urlencode(fields)}"

    async def _playable_length(self) -> int:
        """Return a word length that has puzzles, or raise the puzzle builder's error if none has."""

        def set_puzzle(db: WordDatabase) -> int:
            return length_of(dictionary_in(db, self.game.dictionary).puzzles(seed="")[0].start)

        work = partial(within_limit, self.datasette, self.request, self.game.database, set_puzzle)
        return await self._once("playable length", work)

    async def _pack(self, length: int) -> Pack | None:
        """Return the pack for a word length. There is no time limit, as it is one pass over the words, and cached."""

        def pack(connection: sqlite3.Connection) -> Pack | None:
            with borrowed(connection, own_meanings=self.game.own_meanings) as db:
                words = source_of(dictionary_in(db, self.game.dictionary))
                return pack_of(Vocabulary(words, PuzzleRequest()), length)

        run: Callable[..., Awaitable[Pack | None]] = self.datasette.get_database(self.game.database).execute_fn
        return await self._once(length, lambda: run(pack))

    async def _once(self, question: object, work: Callable[[], Awaitable[Result]]) -> Result:
        """Run `work` once and cache its result, but not a failure. Concurrent callers wait without using a thread."""
        cache: dict[object, asyncio.Future[Result]] = vars(self.datasette).setdefault("_wordchain_games", {})
        key = self.game, question
        task = cache.pop(key, None) or asyncio.ensure_future(work())
        cache[key] = task
        if len(cache) > MAX_CACHED:
            del cache[next(iter(cache))]  # least recently used
        try:
            return await asyncio.shield(task)
        except Exception:
            cache.pop(key, None)
            raise
