"""Answers kept between runs. Triggers void them when their dictionary changes."""

from collections.abc import Sequence
from typing import NamedTuple

from wordchain_db.store.connection import Store
from wordchain_db.store.lookups import Lookups, json_array

MOST_ANSWERS = 20_000

# Between the search and the write another process may have edited the words.
UNCHANGED = "where exists (select 1 from dictionaries where name = ?1 and revision = ?2)"

Key = tuple[str, str, str]  # start, end and options


class Outcome(NamedTuple):
    """A chain or the reason that there is none, and the number of shortest chains if that was asked."""

    chain: list[str] | None
    ways: int | None = None
    reason: str | None = None


def cached_outcome(lookups: Lookups, key: Key) -> Outcome | None:
    sql = """select chain, count, reason from chains
        where dictionary = ? and start_word = ? and end_word = ? and options = ? and revision = ?"""
    row = lookups.store.execute(sql, [lookups.dictionary, *key, lookups.revision]).fetchone()
    if row is None:
        return None
    chain, count, reason = row
    words = None if chain is None else str(chain).split('"')[1::2]
    return Outcome(words, int(count) if count and count.isdecimal() else None, reason)


def keep_outcomes(lookups: Lookups, outcomes: Sequence[tuple[Key, Outcome]]) -> None:
    """Add answers and let the oldest go, if the file is free."""
    state = lookups.dictionary, lookups.revision
    rows = [
        (*state, *key, chain and len(chain) - 1, chain and json_array(chain), ways and str(ways), reason)
        for key, (chain, ways, reason) in outcomes
    ]
    insert = f"""insert or replace into chains
        (dictionary, start_word, end_word, options, steps, chain, count, reason, revision)
        select ?1, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?2 {UNCHANGED}"""
    trim = "delete from chains where id <= (select max(id) from chains) - ?"
    if rows:
        lookups.store.write_if_free((insert, rows), (trim, [(MOST_ANSWERS,)]))


def cached_result(lookups: Lookups, kind: str, length: int) -> str | None:
    sql = "select result from graph_results where dictionary = ? and kind = ? and length = ? and revision = ?"
    result: str | None = lookups.store.value(sql, [lookups.dictionary, kind, min(length, 2**31), lookups.revision])
    return result


def keep_result(lookups: Lookups, kind: str, length: int, result: str) -> None:
    insert = f"insert or replace into graph_results select ?1, ?3, ?4, ?5, ?2 {UNCHANGED}"
    lookups.store.write_if_free((insert, [(lookups.dictionary, lookups.revision, kind, length, result)]))


def answer_counts(store: Store) -> dict[str, int]:
    return dict(store.execute("select dictionary, count(*) from chains group by dictionary order by 1"))


def clear(store: Store) -> int:
    """Forget every answer and graph result, and say how many answers there were."""
    store.execute("delete from graph_results")
    return store.execute("delete from chains").rowcount
