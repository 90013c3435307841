"""Persistent cache of answers. Triggers invalidate them when their dictionary changes."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wordchain_db.store.catalog import Record
from wordchain_db.store.connection import NULL, Store, json_array
from wordchain_db.words import Ends

MAX_ANSWERS = 20_000

# Between the search and the write another process may have edited the words.
UNCHANGED = "select 1 from dictionaries where name = ? and revision = ?"


class Cause(NamedTuple):
    """Reason for there being no chain: the kind of obstacle, the word it is at and how many words that reaches."""

    kind: str
    start: str
    end: str
    word: str = ""
    reached: int = 0


class Outcome(NamedTuple):
    """Result of a search: a chain or the cause of there being none, and the number of shortest chains if requested."""

    chain: list[str] | None
    ways: int | None = None
    cause: Cause | None = None


class Cache:
    """Cached answers for one revision of one dictionary. The oldest are evicted first."""

    def __init__(self, store: Store, record: Record) -> None:
        self.store = store
        self.state = record.name, record.revision

    def outcomes(self, pairs: Iterable[Ends], options: Mapping[str, object]) -> dict[Ends, Outcome]:
        """Return the cached outcomes of those pairs that have one for these options."""
        sql = """select c.start_word, c.end_word, c.chain, c.count, c.reason from json_each(?) asked cross join chains c
            where c.start_word = substr(asked.value, 1, instr(asked.value, ' ') - 1)
            and c.end_word = substr(asked.value, instr(asked.value, ' ') + 1)
            and c.options = ? and c.dictionary = ? and c.revision = ?"""
        rows = self.store.execute(sql, [json_array(map(" ".join, pairs)), _as_json(options), *self.state])
        outcomes = {(start, end): _outcome(*columns) for start, end, *columns in rows}
        return {ends: outcome for ends, outcome in outcomes.items() if outcome}

    def keep_outcomes(self, outcomes: Mapping[Ends, Outcome], options: Mapping[str, object]) -> None:
        """Cache the outcomes, unless the file is busy or read-only, or the dictionary has changed."""
        shared = *self.state, _as_json(options)
        rows = [
            (
                *shared,
                *ends,
                len(chain) - 1 if chain else NULL,
                json_array(chain) if chain else NULL,
                NULL if ways is None else str(ways),
                _as_json(cause._asdict()) if cause else NULL,
            )
            for ends, (chain, ways, cause) in outcomes.items()
        ]
        insert = """insert or replace into chains
            (dictionary, revision, options, start_word, end_word, steps, chain, count, reason)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
        trim = "delete from chains where id <= (select max(id) from chains) - ?"
        if rows:
            self.store.write_if_free((insert, rows), (trim, [(MAX_ANSWERS,)]), provided=(UNCHANGED, self.state))

    def result(self, kind: str, length: int) -> str | None:
        """Return the cached JSON of a whole-graph result, such as statistics, or None."""
        sql = "select result from graph_results where dictionary = ? and revision = ? and kind = ? and length = ?"
        result: str | None = self.store.value(sql, [*self.state, kind, min(length, 2**31)])
        return result

    def keep_result(self, kind: str, length: int, result: str) -> None:
        """Cache a whole-graph result, under the same conditions as `keep_outcomes`."""
        insert = (
            "insert or replace into graph_results (dictionary, revision, kind, length, result) values (?, ?, ?, ?, ?)"
        )
        self.store.write_if_free((insert, [(*self.state, kind, length, result)]), provided=(UNCHANGED, self.state))


def answer_counts(store: Store) -> dict[str, int]:
    """Return the number of cached answers for each dictionary that has any."""
    return dict(store.rows("select dictionary, count(*) from chains group by dictionary order by 1"))


def clear(store: Store) -> int:
    """Delete every cached answer and graph result, and return the number of answers."""
    store.execute("delete from graph_results")
    return store.execute("delete from chains").rowcount


def _outcome(chain: str | None, count: str | None, cause: str) -> Outcome | None:
    ways = int(count) if count and count.isdecimal() else None
    try:
        return Outcome(None, ways, Cause(**json.loads(cause))) if chain is None else Outcome(json.loads(chain), ways)
    except (ValueError, TypeError):  # format 1 stored the cause as a sentence, not as JSON
        return None


def _as_json(value: Mapping[str, object]) -> str:
    return json.dumps(value, sort_keys=True)
