"""Writing a whole dictionary at once. Call these inside a write transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordchain_db.store.connection import Store
from wordchain_db.store.patterns import add_patterns, remove_patterns
from wordchain_db.store.staging import Stage, better_rank

# Readers are locked out from the moment that a write spills to the file, so hold about 200 MB back.
SPILL_PAGES = 48_000
SORT_KILOBYTES = 16_000


def write(stage: Stage, name: str, *, append: bool = False) -> bool:
    """Make the dictionary hold the staged words, or add them to it. Say whether anything changed."""
    store, this = stage.store, {"name": name}
    store.execute("insert or ignore into dictionaries (name) values (:name)", this)
    rank = better_rank("words.rank", "excluded.rank") if append else "excluded.rank"
    with _in_bulk(store):
        unwanted = f"not exists (select 1 from {stage.table} listed where listed.word = words.word)"
        changes = 0 if append else _remove_words(store, name, unwanted)
        new = f"select word from {stage.table} listed where not {_held('listed.word')} order by word"
        add_patterns(store, new, {})
        changes += store.execute(
            f"""insert into words (dictionary, word, rank) select :name, word, rank from {stage.table} where true
            on conflict do update set rank = {rank} where words.rank is not {rank}""",
            this,
        ).rowcount
    if changes:
        revise(store, name)
    return changes > 0


def revise(store: Store, name: str) -> None:
    """Void all that is cached or remembered about the dictionary, in every process."""
    store.execute("update dictionaries set revision = hex(randomblob(8)) where name = ?", [name])


def describe(store: Store, name: str, source: str, origin: str | None, stamp: str | None = None) -> None:
    """Record where the words came from. A row that is right already is not written."""
    sql = """update dictionaries set (source, origin, stamp) = (?2, ?3, ?4)
        where name = ?1 and (source, origin, stamp) is not (?2, ?3, ?4)"""
    store.execute(sql, [name, source, origin, stamp])


def drop(store: Store, name: str) -> None:
    with _in_bulk(store):
        _remove_words(store, name, "true")
    store.execute("delete from dictionaries where name = ?", [name])


def _remove_words(store: Store, name: str, condition: str) -> int:
    leaving = f"from words where dictionary = :name and {condition}"
    held_elsewhere = _held("words.word", "d.name <> :name")
    remove_patterns(store, f"select word {leaving} and not {held_elsewhere} order by word", {"name": name})
    return store.execute(f"delete {leaving}", {"name": name}).rowcount


def _held(word: str, condition: str = "true") -> str:
    """SQL for whether any dictionary `d` that meets the condition has the word."""
    return f"""exists (select 1 from dictionaries d cross join words w
        where {condition} and w.dictionary = d.name and w.word = {word})"""


@contextmanager
def _in_bulk(store: Store) -> Iterator[None]:
    """Switch off the row-by-row triggers. On an error, the rollback switches them on again."""
    store.execute(f"pragma main.cache_size = -{SORT_KILOBYTES}")
    store.execute(f"pragma main.cache_spill = {SPILL_PAGES}")
    store.execute("insert into _bulk_write values (1)")
    yield
    store.execute("delete from _bulk_write")
