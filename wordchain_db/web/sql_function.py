"""wordchain(start, end[, dictionary]): the best chain as a JSON array, or null."""

import sqlite3


def register(connection: sqlite3.Connection, seconds: float) -> None:
    def wordchain(start: object, end: object, dictionary: object = None) -> str | None:
        from wordchain_db.errors import BadRequest, UnknownDictionary, UnknownWord
        from wordchain_db.store.contents import json_array
        from wordchain_db.web.borrowing import database_on, dictionary_in

        if not (isinstance(start, str) and isinstance(end, str)):
            return None
        database = database_on(connection)
        try:
            with database.time_limit(seconds):
                chain = dictionary_in(database, None if dictionary is None else str(dictionary)).solve(start, end).chain
        except (BadRequest, UnknownDictionary, UnknownWord):
            return None
        return json_array(chain) if chain else None

    for arguments in 2, 3:
        connection.create_function("wordchain", arguments, wordchain)
