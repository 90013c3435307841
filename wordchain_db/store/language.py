"""These tell an English dictionary by its words. Call these inside a transaction."""

from wordchain_db.store import built_in, catalog
from wordchain_db.store.catalog import Record
from wordchain_db.store.connection import Store
from wordchain_db.store.contents import json_array
from wordchain_db.store.staging import Stage

ENGLISH = "en"
# The larger share was 0.81 or more on four English lists, and 0.27 or less on French, German and Spanish.
PLAINLY = 0.7
SHORT = 5


def language_of(store: Store, record: Record) -> str | None:
    return apparent_language(store, record.name) if record.language_due else record.language


def apparent_language(store: Store, name: str) -> str | None:
    return _judged(store, "select word from words where dictionary = :name", name)


def staged_language(stage: Stage, earlier: Record | None) -> str | None:
    """Return the language of a list on its way in.

    Only a person can have set one other than English, so that one stays.
    """
    if earlier and earlier.language not in (None, ENGLISH):
        return earlier.language
    return _judged(stage.store, f"select word from {stage.table} where true")


def _judged(store: Store, words_sql: str, name: str = "") -> str | None:
    """Return English if the words have most of the commonest short English ones, or most of them are English."""
    commonest = [word for word in built_in.commonest() if len(word) <= SHORT]
    among = f"{words_sql} and word in (select value from json_each(:words))"
    held = store.column(among, {"name": name, "words": json_array(commonest)})
    lengths = set(map(len, held))  # a game's list may have words of one length only
    if len(held) > 100 and len(held) >= PLAINLY * sum(len(word) in lengths for word in commonest):
        return ENGLISH
    english = built_in.words()
    enough_to_tell = int(len(english) / PLAINLY) + 1
    own = store.column(f"{words_sql} limit {enough_to_tell}", {"name": name})
    return ENGLISH if own and len(english.intersection(own)) >= PLAINLY * len(own) else None


def settle_languages(store: Store) -> None:
    """Write down the language of each dictionary that is older than the column."""
    for record in catalog.records(store):
        if record.language_due:
            catalog.update(store, record.name, language=language_of(store, record), language_due=False)
