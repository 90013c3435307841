"""SQL functions added to a wcdb database. Each returns null for an unknown word or dictionary."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from datasette import hookimpl

from wordchain_db import BadRequest, Definition, Dictionary, UnknownDictionary, UnknownWord
from wordchain_db.maker.page_request import dictionary_in
from wordchain_db.web.access import database_on, is_wordchain, seconds_allowed
from wordchain_db.words import length_of

# After this many lookups of one word length, assume a table scan. Words are ten times cheaper to fetch together.
READ_AHEAD_THRESHOLD = 20
MAX_WORDS_READ_AHEAD = 20_000
MAX_WORDS_CACHED = 150_000


class Functions:
    """The SQL functions for one connection, and so for one thread. `seconds` limits a search."""

    def __init__(self, connection: sqlite3.Connection, seconds: float) -> None:
        self.connection = connection
        self.seconds = seconds
        self.version = None
        self.definitions: dict[tuple[object, str], Definition] = {}
        self.lookups: Counter[tuple[object, int]] = Counter()

    def wordchain(self, start: str, end: object, dictionary: object = None) -> str | None:
        with database_on(self.connection).time_limit(self.seconds):
            chain = isinstance(end, str) and self._words(dictionary).solve(start, end).chain
        return json.dumps(chain, ensure_ascii=False, separators=(",", ":")) if chain else None

    def word_level(self, word: str, dictionary: object = None) -> str | None:
        definition = self._definition(word, dictionary)
        return definition.level if definition else None

    def word_meaning(self, word: str, dictionary: object = None) -> str | None:
        definition = self._definition(word, dictionary)
        return definition.meaning if definition else None

    def word_spelling(self, text: str, dictionary: object = None) -> str:
        return self._words(dictionary).spelling(text)

    def dictionary_name(self, text: str) -> str:
        with suppress(UnknownDictionary):
            return self._words(text).name
        return text.strip()

    def _words(self, dictionary: object) -> Dictionary:
        return dictionary_in(database_on(self.connection), None if dictionary is None else str(dictionary))

    def _definition(self, word: str, dictionary: object) -> Definition | None:
        """Return a word's definition, or None. After many look-ups of one length, fetch all of that length at once."""
        self._clear_stale_cache()
        if known := self.definitions.get((dictionary, word)):
            return known
        words = self._words(dictionary)
        self.lookups[dictionary, length_of(word)] += 1
        if word and self.lookups[dictionary, length_of(word)] == READ_AHEAD_THRESHOLD:
            alike = words.words(length=length_of(word))
            if len(alike) <= MAX_WORDS_READ_AHEAD:
                self.definitions.update({(dictionary, each.word): each for each in words.define(*alike)})
        return words.define(word)[0] if word in words else None

    def _clear_stale_cache(self) -> None:
        (version,) = self.connection.execute("pragma data_version").fetchone()
        if version != self.version or len(self.definitions) + len(self.lookups) > MAX_WORDS_CACHED:
            self.version = version
            self.definitions.clear()
            self.lookups.clear()


@hookimpl
def prepare_connection(conn: sqlite3.Connection, datasette: Any) -> None:
    """Register the SQL functions on a connection to a wcdb database."""
    if not is_wordchain(conn):
        return
    functions = Functions(conn, seconds_allowed(datasette))
    arities = {
        "wordchain": (2, 3),
        "word_level": (1, 2),
        "word_meaning": (1, 2),
        "word_spelling": (1, 2),
        "dictionary_name": (1,),
    }
    for name, counts in arities.items():
        for count in counts:  # deterministic, so that SQLite calls it once for a parameter, not once for each row
            conn.create_function(name, count, _or_null(getattr(functions, name)), deterministic=True)


def _or_null(function: Callable[..., str | None]) -> Callable[..., str | None]:
    def call(text: object, *others: object) -> str | None:
        with suppress(BadRequest, UnknownDictionary, UnknownWord):
            return function(text, *others) if isinstance(text, str) else None
        return None

    return call
