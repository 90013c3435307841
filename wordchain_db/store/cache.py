"""Answers kept between runs. Triggers void them when their dictionary changes."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from wordchain_db.store.connection import NULL, Store
from wordchain_db.store.contents import json_array
from wordchain_db.store.lookups import Lookups

MOST_ANSWERS = 20_000

# Between the search and the write another process may have edited the words.
UNCHANGED = "select 1 from dictionaries where name = ? and revision = ?"

Ends = tuple[str, str]


class Cause(NamedTuple):
    """Why there is no chain between two words: the kind of obstacle, the word it is at, and how many that reaches."""

    kind: str
    start: str
    end: str
    word: str = ""
    reached: int = 0


class Outcome(NamedTuple):
    """A chain or the cause of there being none, and the number of shortest chains if that was asked."""

    chain: list[str] | None
    ways: int | None = None
    cause: Cause | None = None


def options_key(options: Mapping[str, object]) -> str:
    return _as_json(options) if options else "{}"


def cached_outcomes(lookups: Lookups, pairs: Iterable[Ends], options: str) -> dict[Ends, Outcome]:
    """What is kept for any of these questions."""
    sql = """select c.start_word, c.end_word, c.chain, c.count, c.reason from json_each(?) asked cross join chains c
        where c.start_word = substr(asked.value, 1, instr(asked.value, ' ') - 1)
        and c.end_word = substr(asked.value, instr(asked.value, ' ') + 1)
        and c.options = ? and c.dictionary = ? and c.revision = ?"""
    rows = lookups.store.execute(sql, [json_array(map(" ".join, pairs)), options, *_state(lookups)])
    return {(start, end): outcome for start, end, *kept in rows if (outcome := _outcome(*kept))}


def _outcome(chain: str | None, count: str | None, cause: str) -> Outcome | None:
    ways = int(count) if count and count.isdecimal() else None
    if chain is not None:
        return Outcome(str(chain).split('"')[1::2], ways)
    import json

    try:
        return Outcome(None, ways, Cause(**json.loads(cause)))
    except (ValueError, TypeError):  # format 1 kept a sentence here
        return None


def keep_outcomes(lookups: Lookups, outcomes: Mapping[Ends, Outcome], options: str) -> None:
    """Add answers and let the oldest go, if the file is free."""
    shared = *_state(lookups), options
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
        lookups.store.write_if_free((insert, rows), (trim, [(MOST_ANSWERS,)]), provided=(UNCHANGED, _state(lookups)))


def cached_result(lookups: Lookups, kind: str, length: int) -> str | None:
    sql = "select result from graph_results where dictionary = ? and revision = ? and kind = ? and length = ?"
    result: str | None = lookups.store.value(sql, [*_state(lookups), kind, min(length, 2**31)])
    return result


def keep_result(lookups: Lookups, kind: str, length: int, result: str) -> None:
    insert = "insert or replace into graph_results (dictionary, revision, kind, length, result) values (?, ?, ?, ?, ?)"
    state = _state(lookups)
    lookups.store.write_if_free((insert, [(*state, kind, length, result)]), provided=(UNCHANGED, state))


def answer_counts(store: Store) -> dict[str, int]:
    return dict(store.execute("select dictionary, count(*) from chains group by dictionary order by 1"))


def clear(store: Store) -> int:
    """Forget every answer and graph result, and say how many answers there were."""
    store.execute("delete from graph_results")
    return store.execute("delete from chains").rowcount


def _state(lookups: Lookups) -> tuple[str, str]:
    return lookups.dictionary, lookups.record.revision


def _as_json(value: object) -> str:
    import json

    return json.dumps(value, sort_keys=True)
