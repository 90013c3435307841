"""The public API over one of Datasette's own read-only connections."""

import sqlite3
from functools import lru_cache

from wordchain_db.api.database import WordDatabase
from wordchain_db.api.dictionary import Dictionary
from wordchain_db.errors import UnknownDictionary


@lru_cache(maxsize=16)
def database_on(connection: sqlite3.Connection) -> WordDatabase:
    """Kept from request to request, with the neighbours that it has looked up."""
    return WordDatabase(connection)


def dictionary_in(database: WordDatabase, name: str | None) -> Dictionary:
    """The dictionary of this name, which is never taken for a file. With no name, the usual one or else any."""
    try:
        return database.dictionary(name or None, files=False)
    except UnknownDictionary:
        if name or not (others := database.dictionaries()):
            raise
        return others[0]
