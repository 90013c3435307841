"""Adding and removing the patterns of many words at once, as the triggers do for one."""

from collections.abc import Iterator

from wordchain_db.store.connection import Store

PATTERN = "substr(w.word, 1, at.position - 1) || '_' || substr(w.word, at.position + 1)"
BLOCK = 10_000  # words to a statement: between statements the progress bar moves and Ctrl-C is heard


def add_patterns(store: Store, words_sql: str, parameters: dict[str, object]) -> None:
    """Add the patterns of the words that the query selects, in order."""
    for rows in _pattern_queries(store, words_sql, parameters, "Indexing"):
        store.execute(f"insert or ignore into patterns (pattern, word) {rows} order by 1, 2")


def remove_patterns(store: Store, words_sql: str, parameters: dict[str, object]) -> None:
    """Remove the patterns of the words that the query selects, in order."""
    for rows in _pattern_queries(store, words_sql, parameters, "Removing"):
        store.execute(f"delete from patterns where (pattern, word) in ({rows})")


def _pattern_queries(store: Store, words_sql: str, parameters: dict[str, object], label: str) -> Iterator[str]:
    """Queries for the pattern rows that sweep the table once, from one end to the other.

    Patterns that start with the wildcard sort together. The rest start as their word does.
    """
    store.execute(f"create temp table changed as {words_sql}", parameters)
    total = store.value("select count(*) from changed")
    yield "select '_' || substr(word, 2), word from changed"
    for done in range(0, total, BLOCK):
        store.reporter.progress(label, done, total)
        yield f"""select {PATTERN}, w.word from changed w cross join _positions at
            where w.rowid > {done} and w.rowid <= {done + BLOCK} and at.position between 2 and length(w.word)"""
    store.reporter.progress(label, total, total)
    store.execute("drop table changed")
