"""A list on its way in. It is sorted and ranked in temporary tables, where it holds up nobody."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from wordchain_db.errors import DatabaseError
from wordchain_db.store.connection import Store

# A word; its standing, where lower is commoner; and whether it was written with a capital.
Row = tuple[str, float | None, bool]


class Totals(NamedTuple):
    words: int
    ranked: int
    capitalised: int  # words that occur only with a capital


class Stage:
    """The temporary table `table(word, rank, capital)`."""

    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = f"temp.{table}"
        self._ranked_lists = 0

    def add(self, rows: Iterable[Row]) -> None:
        """Take in one list. Its standings become ranks, and a word that comes twice keeps the better."""
        with self.store.staging():
            self.store.execute("create temp table raw (word text, standing real, capital integer)")
            self.store.connection.executemany("insert into raw values (?, ?, ?)", rows)
            # A column in which every word has the same figure says nothing about commonness.
            ranked = self.store.value("select min(standing) < max(standing) or count(standing) = 1 from raw")
            self.store.execute(f"""
                insert into {self.table}
                select word, {_place("standing") if ranked else "null"}, capital
                from (select word, min(standing) as standing, min(capital) as capital from raw group by word)
                where true order by word
                on conflict do update set
                    rank = {better_rank("rank", "excluded.rank")}, capital = min(capital, excluded.capital)
            """)
            self.store.execute("drop table raw")
            self._ranked_lists += bool(ranked)

    def add_dictionary(self, name: str) -> None:
        with self.store.reading():
            sql = f"insert into {self.table} select word, rank, 0 from main.words where dictionary = ?"
            self.store.execute(sql, [name])

    def settle(self, *, skip_names: bool = False) -> None:
        """Leave out names if asked, and number the ranks again if that or a merger has upset them."""
        with self.store.staging():
            if skip_names:
                self.store.execute(f"delete from {self.table} where capital")
            if self._ranked_lists > (0 if skip_names else 1):
                self.store.execute(f"""
                    update {self.table} as listed set rank = settled.place
                    from (select word, {_place("rank")} as place from {self.table}) as settled
                    where settled.word = listed.word
                """)

    def take_ranks(self, other: "Stage") -> None:
        with self.store.staging():
            self.store.execute(f"""
                update {self.table} as listed
                set rank = (select rank from {other.table} theirs where theirs.word = listed.word)
            """)

    def totals(self) -> Totals:
        with self.store.staging():
            sql = f"select count(*), count(rank), ifnull(sum(capital), 0) from {self.table}"
            return Totals(*self.store.execute(sql).fetchone())


@contextmanager
def new_stage(store: Store, table: str = "staged") -> Iterator[Stage]:
    """An empty stage, which has the connection to itself until it is cleared away."""
    with store.lock:
        with store.reading():
            store.execute(f"drop table if exists temp.{table}")
            store.execute(f"""create temp table {table}
                (word text primary key, rank integer, capital integer) without rowid""")
        try:
            yield Stage(store, table)
        finally:
            with suppress(DatabaseError), store.staging():  # on a full disk, the first error is the one to tell
                store.execute(f"drop table temp.{table}")


def better_rank(one: str, other: str) -> str:
    """SQL for the lower of two ranks, either of which may be null."""
    return f"coalesce(min({one}, {other}), {one}, {other})"


def _place(column: str) -> str:
    """SQL for a row's place by this column, where rows that tie share the last place of their group."""
    return f"iif({column} is null, null, count({column}) over (order by {column}))"
