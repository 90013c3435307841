"""Damage checks for a database, and rebuilding of the data derived from its words."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice

from wordchain_db.errors import DamagedDatabase
from wordchain_db.messages import Message, counted, quoted
from wordchain_db.store import bulk, catalog
from wordchain_db.store.bulk import PATTERN
from wordchain_db.store.connection import FORMAT_VERSION, REPAIR, Store, apply_migrations, migrations_applied
from wordchain_db.store.patterns import MAY_HAVE_MARKS
from wordchain_db.words import MAX_WORD_LENGTH, UNRANKED, Moves, is_word, normalise, patterns_of

# The only tables that a repair may empty or drop. Any other, a new one included, is assumed to hold user data.
DERIVED_TABLES = "patterns", "chains", "graph_results", "_positions", "_marks", "_bulk_write"
# An empty table in place of one of these would hide the loss.
IRREPLACEABLE_TABLES = "dictionaries", "words", "_sqlite_migrations"

SCHEMA = "select name, type, sql from sqlite_master where sql is not null and name not like 'sqlite%' order by rowid"
STATISTICS = "select tbl, idx, stat from sqlite_stat1"
UNLISTED_DICTIONARIES = "select distinct dictionary from words except select name from dictionaries"
UNUSED_PATTERNS = "select w.pattern, w.word from patterns w where w.word not in (select words.word from words)"
WRONG_PATTERNS = f"""
select w.pattern, w.word from patterns w left join _positions at on at.position = instr(w.pattern, '_')
where (at.position is null or at.position > length(w.word) or w.pattern <> {PATTERN}) and not {MAY_HAVE_MARKS}
"""

BY_REPAIR = Message("{} fixes this.", REPAIR)
BY_HAND = "Correct or delete those rows in SQL."
POSITIONS = list(range(1, MAX_WORD_LENGTH + 1))

MISSING_PATTERNS = f"""
select w.word from words w cross join _positions at
where at.position <= length(w.word) and not {MAY_HAVE_MARKS}
and not exists (select 1 from patterns p where p.pattern = {PATTERN} and p.word = w.word)
"""
STRAY_MEANINGS = """
select m.word from meanings m
where not exists (select 1 from words w where w.dictionary = m.dictionary and w.word = m.word)
"""
BAD_RANKS = f"""
select word from words
where rank is not null and (typeof(rank) <> 'integer' or rank not between 1 and {UNRANKED - 1})
"""
CACHED_CHAINS = "select dictionary, start_word, end_word, options, steps, chain from chains where chain is not null"


@contextmanager
def model_database(version: int = FORMAT_VERSION) -> Iterator[sqlite3.Connection]:
    """Create an empty in-memory database of this format, for comparison."""
    with closing(sqlite3.connect(":memory:")) as connection:
        apply_migrations(connection, version)
        yield connection


def schema_differences(store: Store, model: sqlite3.Connection) -> Iterator[tuple[str, str, str]]:
    """Yield the name, kind and correct SQL of each missing or altered object. Extra table columns are allowed."""
    actual = {name: sql for name, _, sql in store.execute(SCHEMA)}
    for name, kind, sql in model.execute(SCHEMA):
        if kind == "table":
            columns = "select name, pk from pragma_table_info(?)"
            if not set(model.execute(columns, [name])) <= set(store.execute(columns, [name])):
                yield name, kind, sql
        elif kind != "index" and actual.get(name) != sql:
            yield name, kind, sql


def can_rebuild(store: Store, name: str, kind: str) -> bool:
    """Return whether this schema object can be recreated without losing data."""
    if kind != "table" or name in DERIVED_TABLES:
        return True
    return name not in IRREPLACEABLE_TABLES and not _has_table(store, name)


def has_fixed_statistics(store: Store, model: sqlite3.Connection) -> bool:
    """Return whether the planner's statistics still have the values that the migrations set."""
    return _has_table(store, "sqlite_stat1") and set(model.execute(STATISTICS)) <= set(store.execute(STATISTICS))


def rebuild(store: Store) -> None:
    """Recreate damaged schema objects where that loses nothing, and all the data derived from the words."""
    with store.writing(), model_database() as model:
        for name, kind, sql in schema_differences(store, model):
            if can_rebuild(store, name, kind):
                store.execute(f"drop {kind} if exists {name}")
                store.execute(sql)
        for table in DERIVED_TABLES:
            if table != "patterns":  # its rows may hold data in user-added columns
                store.execute(f"delete from {table}")
        store.connection.executemany("insert into _positions (position) values (?)", zip(POSITIONS))
        store.execute(f"insert into dictionaries (name) {UNLISTED_DICTIONARIES}")
        store.connection.executemany("insert into _marks (code) values (?)", model.execute("select code from _marks"))
        store.connection.executemany("delete from patterns where pattern = ? and word = ?", _stray_patterns(store))
        bulk.add_patterns(store, "select distinct word from words order by word")
        _restore_statistics(store, model)
        for record in catalog.records(store):
            bulk.revise(store, record.name)


def _stray_patterns(store: Store) -> list[tuple[str, str]]:
    """Return the rows of `patterns` that belong to no word, or are not a pattern of theirs."""
    stray = store.execute(f"{UNUSED_PATTERNS} union {WRONG_PATTERNS}").fetchall()
    if store.has_format(3):
        marked = store.execute(f"select w.pattern, w.word from patterns w where {MAY_HAVE_MARKS}")
        stray += [(pattern, word) for pattern, word in marked if pattern not in patterns_of(word)]
    return stray


def _words_missing_patterns(store: Store) -> list[str]:
    """Return a word for each row that `patterns` lacks."""
    missing = store.column(MISSING_PATTERNS)
    if store.has_format(3):
        exists = "select 1 from patterns where pattern = ? and word = ?"
        for word in store.column(f"select w.word from words w where {MAY_HAVE_MARKS}"):
            missing += [word for pattern in patterns_of(word) if not store.value(exists, [pattern, word])]
    return missing


def _restore_statistics(store: Store, model: sqlite3.Connection) -> None:
    store.execute("analyze sqlite_master")  # creates the statistics tables; the second call reloads them
    tables = model.execute("select name from sqlite_master where type = 'table'").fetchall()
    for statistics in "sqlite_stat1", "sqlite_stat4":
        if _has_table(store, statistics):
            store.connection.executemany(f"delete from {statistics} where tbl = ?", tables)
    store.connection.executemany("insert into sqlite_stat1 values (?, ?, ?)", model.execute(STATISTICS))
    store.execute("analyze sqlite_master")


def _has_table(store: Store, name: str) -> bool:
    return bool(store.value("select 1 from sqlite_master where type = 'table' and name = ?", [name]))


def problems(store: Store, *, repair: bool = False) -> list[str]:
    """Return a sentence for each kind of problem found. With `repair`, return those left after a rebuild."""
    if damage := _file_damage(store):  # writing to a damaged file could lose more of it
        return [f"The file is damaged ({damage}). Restore a copy, or try '.recover' in sqlite3."]
    if repair:
        rebuild(store)
    with store.reading(), model_database(migrations_applied(store.connection)) as model:
        return list(_schema_problems(store, model)) or list(_content_problems(store, model))


def _file_damage(store: Store) -> str | None:
    try:
        with store.reading():
            verdict: str = store.value("pragma main.integrity_check(1)")
    except DamagedDatabase as error:
        return str(error.__cause__)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _schema_problems(store: Store, model: sqlite3.Connection) -> Iterator[str]:
    for name, kind, _ in schema_differences(store, model):
        problem = Message("The {kind} {name} is missing or altered.", kind=kind, name=name)
        if not can_rebuild(store, name, kind):
            yield problem.advise("Restore a copy.")
        elif kind == "table" and name not in DERIVED_TABLES:
            yield problem.advise("Restore a copy, or {} makes an empty one.", REPAIR)
        else:
            yield problem.advise("{}", BY_REPAIR)


def _content_problems(store: Store, model: sqlite3.Connection) -> Iterator[str]:
    """Yield a message for each kind of wrong row."""
    if store.value("select count(*) from _bulk_write"):
        yield _repairable("A row in _bulk_write has switched the triggers off.")
    if store.column("select position from _positions order by 1") != POSITIONS:
        yield _repairable("The table _positions has been changed.")
    if store.has_format(3) and not store.value("select 1 from _marks"):
        yield _repairable("The table _marks has been emptied.")
    if not has_fixed_statistics(store, model):
        yield _repairable("The planner's statistics have been changed, which slows the views.")

    malformed = (text for (text,) in store.execute("select cast(word as blob) from words") if _is_malformed(text))
    yield from _summarise(malformed, "word", "not in the form that wcdb looks up", BY_HAND)
    yield from _summarise(store.column(BAD_RANKS), "word", "with an impossible rank", BY_HAND)
    yield from _summarise(store.column(UNLISTED_DICTIONARIES), "name", "in words but not in dictionaries")
    yield from _summarise(_words_missing_patterns(store), "row", "missing from patterns")
    strays = (pattern for pattern, _ in _stray_patterns(store))
    yield from _summarise(strays, "row", "in patterns that no word accounts for")
    if store.has_format(2):
        yield from _summarise(store.column(STRAY_MEANINGS), "meaning", "for a word that is not there", BY_HAND)
    wrong = (row[1] for row in store.execute(CACHED_CHAINS) if not _is_legal(store, *row))
    yield from _summarise(wrong, "cached answer", "at odds with the words")


def _repairable(problem: str) -> Message:
    return Message(problem).advise("{}", BY_REPAIR)


def _is_legal(store: Store, name: str, start: str, end: str, options: str, steps: int, stored: str) -> bool:
    """Return whether a cached chain is a legal one between its ends, in today's words."""
    try:
        chain, given = json.loads(stored), json.loads(options)
        moves = Moves(given.get("add_remove"), given.get("anagrams"))
        has_word = "select 1 from words where dictionary = ? and word = ?"
        return (
            (chain[0], chain[-1], len(chain) - 1) == (start, end, steps)
            and all(map(moves.allow, chain, chain[1:]))
            and all(is_word(word) and store.value(has_word, [name, word]) for word in chain[1:-1])
        )
    except (ValueError, TypeError, LookupError, AttributeError):  # the row may have been edited to hold anything
        return False


def _is_malformed(stored: bytes) -> bool:
    word = stored.decode(errors="replace")
    return not is_word(word) or normalise(word) != word


def _summarise(cases: Iterable[object], noun: str, problem: str, remedy: str = BY_REPAIR) -> list[str]:
    """Return one message with the number of cases and the first as an example, or none if there are no cases."""
    rest = iter(cases)
    if not (first := list(islice(rest, 1))):
        return []
    example = first[0].decode(errors="replace") if isinstance(first[0], bytes) else str(first[0])
    found = counted(1 + sum(1 for _ in rest), noun)
    return [Message("{} {}, for example {}.", found, problem, quoted(example)).advise("{}", remedy)]
