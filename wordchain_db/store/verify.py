"""Finding damage, and rebuilding whatever can be derived from `words`."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

from wordchain_db.errors import DamagedDatabase
from wordchain_db.reporting import counted, quoted
from wordchain_db.store import cache
from wordchain_db.store.connection import Store
from wordchain_db.store.patterns import PATTERN, add_patterns
from wordchain_db.store.schema import apply_migrations
from wordchain_db.words import LONGEST_WORD, UNRANKED, is_word, normalise

SOURCE_TABLES = {"dictionaries", "words", "_sqlite_migrations"}
ALL_WORDS = "select distinct word from words order by word"
SCHEMA = "select name, type, sql from sqlite_master where sql is not null and name not like 'sqlite%' order by rowid"
REPAIR = "'wcdb verify --repair' mends this."

MISSING_PATTERNS = f"""
select word from (select {PATTERN} as pattern, word from words cross join _positions where position <= length(word)) due
where not exists (select 1 from patterns p where p.pattern = due.pattern and p.word = due.word)
"""
STRAY_PATTERNS = f"""
select pattern from (select pattern, word, instr(pattern, '_') as position from patterns) p
where position not between 1 and length(word) or pattern <> {PATTERN}
or word not in (select word from words)
"""
BAD_RANKS = f"""
select word from words
where rank is not null and (typeof(rank) <> 'integer' or rank not between 1 and {UNRANKED - 1})
"""
UNLISTED_DICTIONARIES = "select distinct dictionary from words except select name from dictionaries"
STALE_CHAINS = """
select start_word from chains c
where dictionary not in (select name from dictionaries) or case
    when chain is null then steps is not null or reason is null
    when not json_valid(chain) then true
    else steps is not json_array_length(chain) - 1
        or json_extract(chain, '$[0]') is not start_word or json_extract(chain, '$[#-1]') is not end_word
        or exists (
            select 1 from json_each(chain) link where link.key between 1 and steps - 1
            and not exists (select 1 from words where dictionary = c.dictionary and word = link.value)
        )
end
"""


def problems(store: Store, *, repair: bool = False) -> list[str]:
    """A sentence for each kind of fault that there is, or that is left after a repair."""
    if damage := _file_damage(store):  # writing to a damaged file could lose more of it
        return [f"The file is damaged ({damage}). Restore a copy, or try '.recover' in sqlite3."]
    if repair:
        _rebuild(store)
    with store.reading():
        return list(_schema_faults(store)) or list(_content_faults(store))


def _rebuild(store: Store) -> None:
    """Rebuild all but `words` and `dictionaries`, from which nothing is ever removed."""
    with store.writing():
        derived = [row for row in _expected_schema() if row[0] not in SOURCE_TABLES and row[1] != "index"]
        actual = {name: sql for name, _, sql in store.execute(SCHEMA)}
        for name, kind, sql in derived:
            if actual.get(name) != sql:
                store.execute(f"drop {kind} if exists {name}")
                store.execute(sql)
        for table in ("_bulk_write", "_positions", "patterns"):
            store.execute(f"delete from {table}")
        store.connection.executemany("insert into _positions values (?)", zip(range(1, LONGEST_WORD + 1)))
        store.execute(f"insert into dictionaries (name) {UNLISTED_DICTIONARIES}")
        add_patterns(store, ALL_WORDS, {})
        cache.clear(store)
        store.execute("update dictionaries set revision = hex(randomblob(8))")


def _file_damage(store: Store) -> str | None:
    try:
        with store.reading():
            verdict: str = store.value("pragma main.integrity_check(1)")
    except DamagedDatabase as error:
        return str(error.__cause__)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _expected_schema() -> list[tuple[str, str, str]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        apply_migrations(connection)
        return connection.execute(SCHEMA).fetchall()


def _schema_faults(store: Store) -> Iterator[str]:
    actual = {name: sql for name, _, sql in store.execute(SCHEMA)}
    for name, kind, sql in _expected_schema():
        if name in SOURCE_TABLES:  # people may add columns of their own to these
            if name not in actual:
                yield f"The table {name} is missing. Restore a copy."
        elif kind != "index" and actual.get(name) != sql:
            yield f"The {kind} {name} is missing or altered. {REPAIR}"


def _content_faults(store: Store) -> Iterator[str]:
    if store.value("select count(*) from _bulk_write"):
        yield f"A row in _bulk_write has switched the triggers off. {REPAIR}"
    if store.column("select position from _positions") != list(range(1, LONGEST_WORD + 1)):
        yield f"The table _positions has been changed. {REPAIR}"
    by_hand = "Correct or delete the rows of words in SQL."
    stored = (text for (text,) in store.execute("select cast(word as blob) from words"))
    yield from _fault(
        (text for text in stored if _is_malformed(text)), "word", "not in the form that wcdb looks up", by_hand
    )
    for sql, noun, fault, remedy in [
        (BAD_RANKS, "word", "with an impossible rank", by_hand),
        (UNLISTED_DICTIONARIES, "name", "in words but not in dictionaries", REPAIR),
        (MISSING_PATTERNS, "row", "missing from patterns", REPAIR),
        (STRAY_PATTERNS, "row", "in patterns that no word accounts for", REPAIR),
        (STALE_CHAINS, "cached answer", "at odds with the words", REPAIR),
    ]:
        yield from _fault((row[0] for row in store.execute(sql)), noun, fault, remedy)


def _is_malformed(stored: bytes) -> bool:
    word = stored.decode(errors="replace")
    return not is_word(word) or normalise(word) != word


def _fault(cases: Iterator[object], noun: str, fault: str, remedy: str) -> Iterator[str]:
    for first in cases:
        example = first.decode(errors="replace") if isinstance(first, bytes) else str(first)
        yield f"{counted(1 + sum(1 for _ in cases), noun)} {fault}, as for {quoted(example)}. {remedy}"
