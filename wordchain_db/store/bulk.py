"""These write many words and their patterns at once, as the triggers do for one, inside a write transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordchain_db.store.connection import Store
from wordchain_db.store.staging import Stage, better_rank

# Readers are locked out from the moment that a write spills to the file, so hold about 150 MB back.
SPILL_PAGES = 36_000
SORT_KILOBYTES = 16_000

PATTERN = "substr(w.word, 1, at.position - 1) || '_' || substr(w.word, at.position + 1)"
BLOCK = 10_000  # words to a statement: between statements the progress bar moves and Ctrl-C is heard

# Whether any dictionary has the word `listed`, by one look-up however many there are.
HAS_PATTERNS = """exists (select 1 from patterns p
    where p.pattern = substr(listed.word, 1, length(listed.word) - 1) || '_' and p.word = listed.word)"""


def write(stage: Stage, name: str, *, append: bool = False) -> bool:
    """Make the dictionary hold the staged words, or add them to it. Say whether anything changed."""
    store, this = stage.store, {"name": name}
    store.execute("insert or ignore into dictionaries (name) values (:name)", this)
    rank = better_rank("words.rank", "excluded.rank") if append else "excluded.rank"
    with _in_bulk(store):
        unwanted = f"not exists (select 1 from {stage.table} listed where listed.word = words.word)"
        changes = 0 if append else _remove_words(store, name, unwanted)
        is_new = f"not {HAS_PATTERNS}" if store.value("select 1 from patterns") else "true"
        new = f"select word from {stage.table} listed where {is_new} order by word"
        add_patterns(store, new)
        changes += store.execute(
            f"""insert into words (dictionary, word, rank) select :name, word, rank from {stage.table} where true
            on conflict do update set rank = {rank} where words.rank is not {rank}""",
            this,
        ).rowcount
        changes += _write_meanings(stage, name, append)
    if changes:
        revise(store, name)
    return changes > 0


def _write_meanings(stage: Stage, name: str, append: bool) -> int:
    """An append only adds meanings to words that have none."""
    store = stage.store
    unwanted = f"""delete from meanings where dictionary = ? and not exists
        (select 1 from {stage.table} listed where listed.word = meanings.word and listed.meaning = meanings.meaning)"""
    removed = 0 if append else store.execute(unwanted, [name]).rowcount
    wanted = f"""insert or ignore into meanings (dictionary, word, meaning)
        select ?, word, meaning from {stage.table} where meaning is not null"""
    return removed + store.execute(wanted, [name]).rowcount


def revise(store: Store, name: str) -> None:
    """Void all that is cached or remembered about the dictionary, in every process."""
    store.execute("update dictionaries set revision = hex(randomblob(8)) where name = ?", [name])


def drop(store: Store, name: str) -> int:
    """Remove a dictionary, and say how many words it had."""
    with _in_bulk(store):
        removed = _remove_words(store, name, "true")
    store.execute("delete from dictionaries where name = ?", [name])
    return removed


def _remove_words(store: Store, name: str, condition: str) -> int:
    store.execute("create temp table leaving (word text primary key) without rowid")
    chosen = f"insert into leaving select word from words where dictionary = ? and {condition}"
    if count := store.execute(chosen, [name]).rowcount:
        for table in "meanings", "words":
            store.execute(f"delete from {table} where dictionary = ? and word in leaving", [name])
        for other in store.column("select name from dictionaries where name <> ?", [name]):
            _spare_words_of(store, other, count)
        _remove_patterns(store, "select word from leaving order by word")
    store.execute("drop table leaving")
    return count


def _spare_words_of(store: Store, name: str, leaving: int) -> None:
    """Keep the patterns that another dictionary needs. It walks the shorter list, as there may be hundreds."""
    theirs = "select 1 from words where dictionary = ?"
    if store.value(f"{theirs} limit 1 offset ?", [name, leaving]):
        store.execute(f"delete from leaving where exists ({theirs} and words.word = leaving.word)", [name])
    else:
        store.execute("delete from leaving where word in (select word from words where dictionary = ?)", [name])


@contextmanager
def _in_bulk(store: Store) -> Iterator[None]:
    """Switch off the row-by-row triggers. On an error, the rollback switches them on again."""
    store.execute(f"pragma main.cache_size = -{SORT_KILOBYTES}")
    store.execute(f"pragma main.cache_spill = {SPILL_PAGES}")
    store.execute("insert into _bulk_write (active) values (1)")
    yield
    store.execute("delete from _bulk_write")


def add_patterns(store: Store, words_sql: str) -> None:
    """Add the patterns of the words that the query selects, in order."""
    for rows in _pattern_queries(store, words_sql, "Indexing"):
        store.execute(f"insert or ignore into patterns (pattern, word) {rows} order by 1, 2")


def _remove_patterns(store: Store, words_sql: str) -> None:
    """Remove the patterns of the words that the query selects, in order."""
    for rows in _pattern_queries(store, words_sql, "Removing"):
        store.execute(f"delete from patterns where (pattern, word) in ({rows})")


def _pattern_queries(store: Store, words_sql: str, label: str) -> Iterator[str]:
    """Yield queries for the pattern rows that sweep the table once, from one end to the other.

    Patterns that start with the wildcard sort together. The rest start as their word does.
    """
    store.execute(f"create temp table changed as {words_sql}")
    total = store.value("select count(*) from changed")
    yield "select '_' || substr(word, 2), word from changed"
    for done in range(0, total, BLOCK):
        store.reporter.progress(label, done, total)
        yield f"""select {PATTERN}, w.word from changed w cross join _positions at
            where w.rowid > {done} and w.rowid <= {done + BLOCK} and at.position between 2 and length(w.word)"""
    store.reporter.progress(label, total, total)
    store.execute("drop table changed")
