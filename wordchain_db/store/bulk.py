"""Bulk writes: a list is sorted and ranked in a temporary table, then written with the triggers switched off."""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from wordchain_db.errors import DatabaseError
from wordchain_db.store.connection import NULL, Store
from wordchain_db.store.patterns import MAY_HAVE_MARKS
from wordchain_db.words import UNRANKED, WordRow, patterns_of, without_accents

ROWS_PER_STATEMENT = 200

# Readers are locked out once a write spills to the file, so buffer about 150 MB in memory first.
SPILL_PAGES = 36_000
SORT_KILOBYTES = 16_000

PATTERN = "substr(w.word, 1, at.position - 1) || '_' || substr(w.word, at.position + 1)"
BLOCK = 10_000  # words per statement; progress and Ctrl-C are handled only between statements

# Whether any dictionary has `listed.word`. One look-up in `patterns` covers all the dictionaries.
HAS_PATTERNS = """exists (select 1 from patterns p
    where p.pattern = substr(listed.word, 1, length(listed.word) - 1) || '_' and p.word = listed.word)"""


class Totals(NamedTuple):
    """Counts of the words in a stage."""

    words: int
    ranked: int
    capitalised: int  # words that occur only with a capital
    meanings: int


class Stage:
    """Temporary table `table(word, rank, capital, meaning)` in which an import is assembled."""

    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = f"temp.{table}"
        self._numbered_lists = 0
        self._has_gaps = False

    def add(self, rows: Iterable[WordRow], *, as_ranks: bool = False) -> None:
        """Add one list. Rarities are converted to ranks by their order, or used unchanged with `as_ranks`."""
        with self.store.staging():
            self._fill_raw(iter(rows))
            # A column in which every word has the same figure says nothing about commonness.
            if not as_ranks and self.store.value("select min(rarity) < max(rarity) or count(rarity) = 1 from raw"):
                self._numbered_lists += 1
                with self._places("select min(rarity) as figure from raw group by word"):
                    self._merge_raw("(select place from places where figure = rarity)")
            else:
                self._merge_raw(f"iif(rarity between 1 and {UNRANKED - 1}, rarity, null)" if as_ranks else "null")

    def add_dictionary(self, name: str) -> None:
        """Add the words, ranks and meanings of a stored dictionary."""
        with self.store.reading():
            meaning = "select m.meaning from main.meanings m where m.dictionary = w.dictionary and m.word = w.word"
            columns = f"w.word, w.rank, 0, ({meaning if self.store.has_format(2) else 'null'})"
            self.store.execute(
                f"insert into {self.table} select {columns} from main.words w where w.dictionary = ?", [name]
            )

    def words(self) -> list[str]:
        with self.store.staging():
            return self.store.column(f"select word from {self.table}")

    def drop_accents(self, kept: str) -> None:
        """Remove accents from all letters except those in `kept`, and merge words that become equal."""
        self.store.connection.create_function("unaccented", 1, lambda word: without_accents(word, kept))
        with self.store.staging():
            self._merge(f"""select unaccented(word) as plain, rank, capital, meaning from {self.table}
                where plain <> word order by plain, rank nulls last""")
            self._has_gaps = True
            self.store.execute(f"delete from {self.table} where unaccented(word) <> word")

    def drop_names(self, keep: Container[str] = ()) -> int:
        """Remove the words that occur only with a capital, except those in `keep`. Return the number removed."""
        self.store.connection.create_function("is_kept", 1, keep.__contains__)
        with self.store.staging():
            self._has_gaps = True
            return self.store.execute(f"delete from {self.table} where capital and not is_kept(word)").rowcount

    def set_ranks(self, rank_of: Callable[[str], int | None]) -> None:
        self.store.connection.create_function("rank_of", 1, rank_of)
        with self.store.staging():
            self.store.execute(f"update {self.table} set rank = rank_of(word)")

    def settle(self) -> None:
        """Renumber ranks that came from an order, if lists were merged or words were removed. Exact ranks stay."""
        if self._numbered_lists > 1 or (self._numbered_lists and self._has_gaps):
            with self.store.staging(), self._places(f"select rank as figure from {self.table}"):
                self.store.execute(f"update {self.table} set rank = (select place from places where figure = rank)")

    def take_ranks(self, other: "Stage") -> None:
        """Replace each word's rank with its rank in `other`, or with null if it is not there."""
        with self.store.staging():
            self.store.execute(f"""
                update {self.table} as listed
                set rank = (select rank from {other.table} theirs where theirs.word = listed.word)
            """)

    def totals(self) -> Totals:
        with self.store.staging():
            sql = f"select count(*), count(rank), ifnull(sum(capital), 0), count(meaning) from {self.table}"
            return Totals(*self.store.execute(sql).fetchone())

    def _fill_raw(self, rows: Iterator[WordRow]) -> None:
        self.store.execute("create temp table raw (word text, rarity real, capital integer, meaning text)")
        while batch := list(islice(rows, ROWS_PER_STATEMENT)):
            values: list[object] = []
            for word, rarity, capital, meaning in batch:
                values += word, NULL if rarity is None else rarity, int(capital), meaning or NULL
            self.store.execute("insert into raw values " + ", ".join(["(?, ?, ?, ?)"] * len(batch)), values)

    def _merge_raw(self, rank_sql: str) -> None:
        self._merge(f"select word, {rank_sql}, capital, meaning from raw order by word, rowid")
        self.store.execute("drop table raw")

    @contextmanager
    def _places(self, figures_sql: str) -> Iterator[None]:
        """Create the table `places`, which maps each figure to its position. Ties share their group's last position."""
        self.store.execute("create temp table places (figure real primary key, place integer) without rowid")
        self.store.execute(f"""insert into places select figure, sum(count(*)) over (order by figure)
            from ({figures_sql}) where figure is not null group by figure""")
        yield
        self.store.execute("drop table places")

    def _merge(self, rows_sql: str) -> None:
        """Insert the rows of a query. A duplicate word keeps its better rank and its first meaning."""
        self.store.execute(f"""
            insert into {self.table} {rows_sql}
            on conflict do update set rank = {better_rank("rank", "excluded.rank")},
                capital = min(capital, excluded.capital), meaning = ifnull(meaning, excluded.meaning)
        """)


@contextmanager
def new_stage(store: Store, table: str = "staged") -> Iterator[Stage]:
    """Create an empty stage, and hold the connection's lock until it is dropped."""
    with store.lock:
        with store.reading():
            store.execute(f"drop table if exists temp.{table}")
            store.execute(f"""create temp table {table}
                (word text primary key, rank integer, capital integer, meaning text) without rowid""")
        try:
            yield Stage(store, table)
        finally:
            with suppress(DatabaseError), store.staging():  # on a full disk, report the original error
                store.execute(f"drop table temp.{table}")


def better_rank(one: str, other: str) -> str:
    """Return SQL for the lower of two ranks, either of which may be null."""
    return f"coalesce(min({one}, {other}), {one}, {other})"


def write(stage: Stage, name: str, *, append: bool = False) -> bool:
    """Replace a dictionary's words with the staged ones, or append them. Return whether anything changed."""
    store, parameters = stage.store, {"name": name}
    store.execute("insert or ignore into dictionaries (name) values (:name)", parameters)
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
            parameters,
        ).rowcount
        changes += _write_meanings(stage, name, append)
    if changes:
        revise(store, name)
    return changes > 0


def _write_meanings(stage: Stage, name: str, append: bool) -> int:
    """Write the staged meanings and return the number of changes. An append never overwrites a meaning."""
    store = stage.store
    unwanted = f"""delete from meanings where dictionary = ? and not exists
        (select 1 from {stage.table} listed where listed.word = meanings.word and listed.meaning = meanings.meaning)"""
    removed = 0 if append else store.execute(unwanted, [name]).rowcount
    wanted = f"""insert or ignore into meanings (dictionary, word, meaning)
        select ?, word, meaning from {stage.table} where meaning is not null"""
    return removed + store.execute(wanted, [name]).rowcount


def revise(store: Store, name: str) -> None:
    """Give the dictionary a new revision, which invalidates its caches in every process."""
    store.execute("update dictionaries set revision = hex(randomblob(8)) where name = ?", [name])


def drop(store: Store, name: str) -> int:
    """Remove a dictionary and return the number of words it had."""
    with _in_bulk(store):
        removed = _remove_words(store, name, "true")
    store.execute("delete from dictionaries where name = ?", [name])
    return removed


def _remove_words(store: Store, name: str, condition: str) -> int:
    """Remove the words that meet an SQL condition, and any patterns that no other dictionary needs."""
    store.execute("create temp table leaving (word text primary key) without rowid")
    chosen = f"insert into leaving select word from words where dictionary = ? and {condition}"
    if count := store.execute(chosen, [name]).rowcount:
        for table in "meanings", "words":
            store.execute(f"delete from {table} where dictionary = ? and word in leaving", [name])
        for other in store.column("select name from dictionaries where name <> ?", [name]):
            _exclude_shared_words(store, other, count)
        delete = "delete from patterns where (pattern, word) in ({})"
        _change_patterns(store, "select word from leaving order by word", delete, "Removing")
    store.execute("drop table leaving")
    return count


def _exclude_shared_words(store: Store, name: str, leaving: int) -> None:
    """Remove another dictionary's words from the table `leaving`, so that their patterns are kept.

    Only the shorter of the two lists is scanned, because there may be hundreds of dictionaries.
    """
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
    _change_patterns(store, words_sql, "insert or ignore into patterns (pattern, word) {} order by 1, 2", "Indexing")


def _change_patterns(store: Store, words_sql: str, statement: str, label: str) -> None:
    """Run a statement on the pattern rows of the words that the query selects, in the table's key order.

    Patterns that start with the wildcard sort together. The rest start as their word does.
    """
    store.execute(f"create temp table changed as {words_sql}")
    marked = store.column(f"delete from changed as w where {MAY_HAVE_MARKS} returning word")
    total = store.value("select ifnull(max(rowid), 0) from changed")
    store.execute(statement.format("select '_' || substr(word, 2), word from changed"))
    for done in range(0, total, BLOCK):
        store.reporter.progress(label, done, total)
        rows = f"""select {PATTERN}, w.word from changed w cross join _positions at
            where w.rowid > {done} and w.rowid <= {done + BLOCK} and at.position between 2 and length(w.word)"""
        store.execute(statement.format(rows))
    rows = "select pattern.value, word.key from json_each(?) word, json_each(word.value) pattern"
    for done in range(0, len(marked), BLOCK):
        patterns = json.dumps({word: patterns_of(word) for word in marked[done : done + BLOCK]})
        store.execute(statement.format(rows), [patterns])
    store.reporter.progress(label, total, total)
    store.execute("drop table changed")
